/** The saved and built-in documents of one kind: open, rename, delete, download and upload. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { amend, currentRoute } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import { capital } from "../text/words";
import type { Kind } from "./documents";
import { LateInput, reveal, useAttempt } from "./fields";
import { gameOf, labelOf, originOf } from "./labels";
import { freeName } from "./patterns";
import { type Entry, read, remove, revisionOf, save, useMayChange, documentsQuery } from "./queries";
import { download } from "./Saving";

/** For each kind, the parameters that hold the open document and its revision. */
const OPEN: Partial<
  Record<Kind, ["recipe" | "draft" | "writing" | "own", "saved" | "kept" | "written" | "own_saved"]>
> = {
  recipe: ["recipe", "saved"],
  pattern: ["draft", "kept"],
  tour: ["writing", "written"],
  strategy: ["own", "own_saved"],
};

/** What is open in the editor follows its renaming, so that the next save meets no conflict. */
async function rename(kind: Kind, entry: Entry<Kind>, name: string) {
  const revision = await save(kind, { ...entry.document, name }, revisionOf(entry));
  const route = currentRoute();
  if (route.kind !== "game") return;
  const { address } = route;
  const [document, saved] = OPEN[kind] ?? [];
  const open = document && address[document];
  if (open && saved && address[saved] === revisionOf(entry))
    amend({ [document]: pack({ ...unpack(open), name }), [saved]: revision });
}

interface ListProps<K extends Kind> {
  kind: K;
  onOpen?(entry: Entry<K>): void;
  onEdit?(entry: Entry<K>): void;
}

interface RowProps<K extends Kind> extends ListProps<K> {
  entry: Entry<K>;
  label: string;
  onRename(name: string): void;
  onDownload(): void;
  onDelete(): void;
}

function SavedRow<K extends Kind>({ kind, entry, label, onOpen, onEdit, onRename, onDownload, onDelete }: RowProps<K>) {
  const { name } = entry;
  const changeable = useMayChange()(entry);
  const marks = [gameOf(entry), !changeable && originOf(entry)].filter(Boolean).join(", ");
  return (
    <li>
      {changeable ? <LateInput aria-label={`Rename ${label}`} value={name} onChange={onRename} /> : <span>{name}</span>}
      {marks && <small className="muted">{marks}</small>}
      {onOpen && (
        <button className="quiet" aria-label={`Open the ${kind} ${label}`} onClick={() => onOpen(entry)}>
          Open
        </button>
      )}
      {onEdit && (
        <button className="quiet" aria-label={`Edit the ${kind} ${label}`} onClick={() => onEdit(entry)}>
          Edit
        </button>
      )}
      <button className="quiet" aria-label={`Download the ${kind} ${label}`} title="Download" onClick={onDownload}>
        ↓
      </button>
      {changeable && (
        <button className="quiet" aria-label={`Delete the ${kind} ${label}`} title="Delete" onClick={onDelete}>
          ✕
        </button>
      )}
    </li>
  );
}

/** With a `game`, it leaves out what was saved for other games. */
export function SavedList<K extends Kind>({ kind, game, ...actions }: ListProps<K> & { game?: string }) {
  const { data = [] } = useQuery(documentsQuery(kind));
  const works = data.filter((each) => !game || (gameOf(each) ?? game) === game);
  const [news, attempt] = useAttempt();
  const [deleted, setDeleted] = useState<Entry<K>>();
  const plural = `${kind.replace(/y$/, "ie")}s`;

  async function upload(file: File) {
    const { document } = await read(kind, file);
    const rivals = works.filter((each) => gameOf(each) === gameOf({ document }));
    const name = freeName(
      document.name,
      rivals.map((each) => each.name),
    );
    await save(kind, { ...document, name });
    return `Saved as “${name}”.`;
  }
  async function discard(entry: Entry<K>) {
    await remove(kind, entry.name, entry.revision ?? "");
    setDeleted(entry);
  }
  async function restore(entry: Entry<K>) {
    await save(kind, entry.document);
    setDeleted(undefined);
  }
  return (
    <section className="part saved-list" aria-label={capital(plural)}>
      <div className="part-head">
        <h3>{plural}</h3>
        <label className="button quiet">
          Upload
          <input
            className="unseen"
            type="file"
            accept=".yaml,.yml,.json"
            aria-label={`Upload a ${kind}`}
            onChange={({ target }) => {
              const file = target.files?.[0];
              if (file) void attempt(() => upload(file)).then(() => (target.value = ""));
            }}
          />
        </label>
      </div>
      {news}
      {deleted && (
        <p key={deleted.revision} ref={reveal} role="status">
          Deleted “{deleted.name}”.{" "}
          <button className="linkish" onClick={() => attempt(() => restore(deleted))}>
            Bring it back
          </button>
        </p>
      )}
      <ul>
        {works.map((entry) => (
          <SavedRow
            key={`${entry.name}@${entry.revision}`}
            {...actions}
            kind={kind}
            entry={entry}
            label={labelOf(entry, works)}
            onRename={(name) => attempt(() => rename(kind, entry, name))}
            onDownload={() => attempt(() => download(kind, entry.document))}
            onDelete={() => attempt(() => discard(entry))}
          />
        ))}
      </ul>
    </section>
  );
}
