import { useEffect, useEffectEvent, useState } from "react";
import { problemOf } from "../api/client";
import { store, stored } from "../shell/storage";
import type { Kind, Works } from "./documents";
import { read } from "./queries";

interface Props<K extends Kind> {
  kind: K;
  /** The document as it stands. */
  yaml: string;
  /** Whether it starts unfolded. */
  open?: boolean;
  onChange(document: Works[K]): void;
}

const keyOf = (kind: Kind): string => `unread-${kind}`;

export const forgetUnread = (kind: Kind): void => void store(keyOf(kind), undefined, "sessionStorage");

/** The same document as text. Text that does not read yet is kept, through a reload too, until it does. */
export function YamlBox<K extends Kind>({ kind, yaml, open, onChange }: Props<K>) {
  const [typed, setTyped] = useState(() => stored(keyOf(kind), "sessionStorage"));
  const [fault, setFault] = useState<string>();
  const [taken, setTaken] = useState<string>();
  const accept = useEffectEvent(onChange);
  useEffect(() => {
    store(keyOf(kind), typed, "sessionStorage");
    if (typed === undefined) return;
    const stop = new AbortController();
    const timer = setTimeout(async () => {
      try {
        accept((await read(kind, typed, undefined, stop.signal)).document);
        setFault(undefined);
        setTaken(typed);
        forgetUnread(kind);
      } catch (error) {
        if (!stop.signal.aborted) setFault(problemOf(error as Error).message.replace(/^The \w+, l/, "L"));
      }
    }, 120);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [kind, typed]);

  // Once the text has been taken, a change made elsewhere replaces it.
  const [focused, setFocused] = useState(false);
  const [seen, setSeen] = useState(yaml);
  if (seen !== yaml) {
    setSeen(yaml);
    if (!focused && taken === typed) setTyped(undefined);
  }
  const text = typed ?? yaml;
  function discard() {
    setTyped(undefined);
    setFault(undefined);
  }
  return (
    <details className="yaml" open={open || typed !== undefined || undefined}>
      <summary>YAML</summary>
      <textarea
        aria-label={`The ${kind} as YAML`}
        aria-invalid={!!fault}
        rows={Math.min(text.split("\n").length + 1, 22)}
        wrap="off"
        spellCheck={false}
        value={text}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      />
      {fault && (
        <p role="alert" className="fault">
          {fault}{" "}
          <button className="quiet" onClick={discard}>
            Discard this text
          </button>
        </p>
      )}
    </details>
  );
}
