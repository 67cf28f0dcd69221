import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef, useState } from "react";
import { saveFile } from "../shell/downloads";
import type { Kind, Named } from "./documents";
import { finishTyping, plainly, reveal, useAttempt } from "./fields";
import { isOwn } from "./browserDocuments";
import { freeName } from "./patterns";
import { read, save, documentsQuery } from "./queries";
import { unreadText } from "./unread";

export async function download(kind: Kind, document: Named): Promise<void> {
  saveFile(new Blob([(await read(kind, JSON.stringify(document))).yaml], { type: "text/yaml" }), document.name, "yaml");
}

interface Props<D extends Named> {
  kind: Kind;
  document: D;
  /** The `name@revision` that it was opened from or last saved as. */
  revision?: string;
  /** The name to save it under, where that may differ from its own. */
  nameFor?(document: D): Promise<string>;
  onSaved(revision: string): void;
  /** Given the document as it stands, if it was saved under a name other than its own. */
  onRenamed(document: D): void;
}

/** Saves what is on screen. Under a new name, that makes a copy. Nothing that another tab has saved is overwritten. */
export function Saving<D extends Named>(props: Props<D>) {
  const { kind, document, revision, nameFor } = props;
  const [news, attempt, trouble] = useAttempt();
  const [busy, setBusy] = useState(false);
  const { data: works = [] } = useQuery(documentsQuery(kind));
  const taken = works.map(({ name }) => name);
  // Editing may go on while the server answers.
  const latest = useRef(props);
  useLayoutEffect(() => void (latest.current = props));

  async function onScreen(): Promise<D> {
    const text = unreadText(kind);
    return text === undefined ? document : ((await read(kind, text)).document as Named as D);
  }
  async function put(asCopy: boolean): Promise<string> {
    const shown = await onScreen();
    const name = asCopy ? freeName(shown.name, taken) : ((await nameFor?.(shown)) ?? shown.name);
    const replaces = !asCopy && revision?.startsWith(`${name}@`);
    const saved = await plainly(save(kind, { ...shown, name }, replaces ? revision : undefined));
    const now = latest.current;
    if (name !== shown.name && now.document.name === shown.name) now.onRenamed({ ...now.document, name });
    now.onSaved(saved);
    return `Saved as “${name}”${isOwn(saved.split("@").at(-1)) ? ", in this browser" : ""}.`;
  }
  async function run(asCopy: boolean) {
    if (busy) return;
    setBusy(true);
    await attempt(() => put(asCopy));
    setBusy(false);
  }
  return (
    <>
      <div className="row" aria-busy={busy} onPointerDown={finishTyping}>
        <button onClick={() => run(false)}>Save the {kind}</button>
        <button className="quiet" onClick={() => attempt(async () => download(kind, await onScreen()))}>
          Download YAML
        </button>
      </div>
      {news}
      {trouble === "conflict" && (
        <button ref={reveal} className="primary" onPointerDown={finishTyping} onClick={() => run(true)}>
          Save mine as “{freeName(document.name, taken)}”
        </button>
      )}
    </>
  );
}
