import { useEffect, useEffectEvent, useState } from "react";
import { problemOf } from "../api/client";
import type { Kind, Documents } from "./documents";
import { reveal } from "./fields";
import { read } from "./queries";
import { forgetUnread, setUnread, useUnread } from "./unread";

interface Props<K extends Kind> {
  kind: K;
  /** The document as it stands. */
  yaml: string;
  /** Whether it starts unfolded. */
  open?: boolean;
  onChange(document: Documents[K]): void;
}

/** The same document as text. Text that does not read yet is kept until it does. */
export function YamlBox<K extends Kind>({ kind, yaml, open, onChange }: Props<K>) {
  const unread = useUnread(kind);
  const [fault, setFault] = useState<string>();
  const [taken, setTaken] = useState<string>();
  const accept = useEffectEvent(onChange);
  useEffect(() => {
    if (unread === undefined) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      try {
        accept((await read(kind, unread, undefined, stop.signal)).document);
        setFault(undefined);
        setTaken(unread);
        forgetUnread(kind);
      } catch (error) {
        if (!stop.signal.aborted) setFault(problemOf(error as Error).message.replace(/^The \w+, l/, "L"));
      }
    }, 120);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [kind, unread]);

  // Once the text has been taken, a change made elsewhere replaces it.
  const [focused, setFocused] = useState(false);
  const [seen, setSeen] = useState(yaml);
  if (seen !== yaml) {
    setSeen(yaml);
    if (!focused) setTaken(undefined);
  }
  const typed = unread ?? taken;
  const text = typed ?? yaml;
  const faulty = !!fault && unread !== undefined;
  function discard() {
    forgetUnread(kind);
    setFault(undefined);
  }
  return (
    <details className="yaml" open={open || typed !== undefined || undefined}>
      <summary>YAML</summary>
      <textarea
        aria-label={`The ${kind} as YAML`}
        aria-invalid={faulty}
        rows={Math.min(text.split("\n").length + 1, 22)}
        wrap="off"
        spellCheck={false}
        value={text}
        onChange={(event) => setUnread(kind, event.target.value)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      />
      {faulty && (
        <p ref={reveal} role="alert" className="fault">
          {fault}{" "}
          <button className="quiet" onClick={discard}>
            Discard this text
          </button>
        </p>
      )}
    </details>
  );
}
