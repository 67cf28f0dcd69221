/** Everything saved or built in: open, rename, delete, download and upload. */
import { useQuery } from "@tanstack/react-query";
import { gamesQuery } from "../api/queries";
import { useState } from "react";
import { type Address, addressOf } from "../address/address";
import { amend, go } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import { accessQuery } from "../api/access";
import { capital } from "../text/words";
import { stopOf } from "../tours/stops";
import { TourWriter } from "../tours/TourWriter";
import type { Kind } from "./documents";
import { LateInput, useAttempt } from "./fields";
import { freeName } from "./patterns";
import { type Entry, read, referenceTo, remove, revisionOf, save, useMayChange, worksQuery } from "./queries";
import { using } from "./RecipePanel";
import { download } from "./Saving";
import { opening } from "./Starters";

/** For each kind, the parameters that hold the open document and its revision. */
const OPEN: Partial<Record<Kind, ["recipe" | "draft" | "writing", "saved" | "kept" | "written"]>> = {
  recipe: ["recipe", "saved"],
  pattern: ["draft", "kept"],
  tour: ["writing", "written"],
};

function Shelf<K extends Kind>({
  address,
  kind,
  onOpen,
  onEdit,
}: {
  address: Address;
  kind: K;
  onOpen?(entry: Entry<K>): void;
  onEdit?(entry: Entry<K>): void;
}) {
  const { data: works = [] } = useQuery(worksQuery(kind));
  const [news, attempt] = useAttempt();
  const mayChange = useMayChange();
  const [deleted, setDeleted] = useState<Entry<K>>();

  async function upload(file: File) {
    const { document } = await read(kind, file);
    const name = freeName(
      document.name,
      works.map((each) => each.name),
    );
    await save(kind, { ...document, name });
    return `Saved as “${name}”.`;
  }
  /** What is open in the editor follows its renaming, so that the next save meets no conflict. */
  async function rename(entry: Entry<K>, name: string) {
    const revision = await save(kind, { ...entry.document, name }, revisionOf(entry));
    const [document, saved] = OPEN[kind] ?? [];
    const open = document && address[document];
    if (open && saved && address[saved] === revisionOf(entry))
      amend({ [document]: pack({ ...unpack(open), name }), [saved]: revision });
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
    <section className="part shelf" aria-label={`${capital(kind)}s`}>
      <div className="part-head">
        <h3>{kind}s</h3>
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
        <p role="status">
          Deleted “{deleted.name}”.{" "}
          <button className="linkish" onClick={() => attempt(() => restore(deleted))}>
            Bring it back
          </button>
        </p>
      )}
      <ul>
        {works.map((entry) => {
          const { name, revision, document } = entry;
          const changeable = mayChange(entry);
          return (
            <li key={`${name}@${revision}`}>
              {changeable ? (
                <LateInput
                  aria-label={`Rename ${name}`}
                  value={name}
                  onChange={(next) => attempt(() => rename(entry, next))}
                />
              ) : (
                <span>
                  {name} <span className="muted">{revision ? "on the server" : "built in"}</span>
                </span>
              )}
              {onOpen && (
                <button className="quiet" aria-label={`Open the ${kind} ${name}`} onClick={() => onOpen(entry)}>
                  Open
                </button>
              )}
              {onEdit && (
                <button className="quiet" aria-label={`Edit the ${kind} ${name}`} onClick={() => onEdit(entry)}>
                  Edit
                </button>
              )}
              <button
                className="quiet"
                aria-label={`Download the ${kind} ${name}`}
                title="Download"
                onClick={() => attempt(() => download(kind, document))}
              >
                ↓
              </button>
              {changeable && (
                <button
                  className="quiet"
                  aria-label={`Delete the ${kind} ${name}`}
                  title="Delete"
                  onClick={() => attempt(() => discard(entry))}
                >
                  ✕
                </button>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function LibraryPanel({ address, commit }: { address: Address; commit(changes: Partial<Address>): void }) {
  const { data: games } = useQuery(gamesQuery);
  const { data: access } = useQuery(accessQuery);
  return (
    <>
      {access?.guarded && (
        <p className="muted">
          {access.may_save
            ? "You are signed in, so what you save is on the server, for everybody."
            : "What you save stays in this browser. Send a link, or download it, to take it elsewhere."}
        </p>
      )}
      <TourWriter address={address} />
      <Shelf address={address} kind="recipe" onOpen={(entry) => commit(using(entry))} />
      <Shelf
        address={address}
        kind="pattern"
        onOpen={(entry) => commit(opening(entry.document, { kept: revisionOf(entry) }))}
      />
      <Shelf
        address={address}
        kind="tour"
        onOpen={(entry) => go(stopOf(referenceTo(entry), entry.document, 0))}
        onEdit={(entry) => go({ ...address, writing: pack(entry.document), written: revisionOf(entry) })}
      />
      <Shelf
        address={address}
        kind="concept"
        onOpen={({ document: { name, signs, game } }) =>
          go({
            ...addressOf(games?.games.find((each) => each.name === game)?.id ?? address.game),
            page: "gallery",
            scope: "positions",
            has: pack({ name, signs }),
          })
        }
      />
      <Shelf address={address} kind="tactic" />
    </>
  );
}
