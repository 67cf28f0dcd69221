/** Everything saved or built in: open, rename, delete, download and upload. */
import { useQuery } from "@tanstack/react-query";
import { gamesQuery } from "../api/queries";
import { useState } from "react";
import { addressOf, type Changes, type GraphAddress } from "../address/address";
import { amend, currentRoute, go } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import { accessQuery } from "../api/access";
import { capital } from "../text/words";
import { stopOf, writingOf } from "../tours/stops";
import { TourWriter } from "../tours/TourWriter";
import type { Kind } from "./documents";
import { LateInput, reveal, useAttempt } from "./fields";
import { gameOf, labelOf, originOf } from "./labels";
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
  kind,
  onOpen,
  onEdit,
}: {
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
    const rivals = works.filter((each) => gameOf(each) === gameOf({ document }));
    const name = freeName(
      document.name,
      rivals.map((each) => each.name),
    );
    await save(kind, { ...document, name });
    return `Saved as “${name}”.`;
  }
  /** What is open in the editor follows its renaming, so that the next save meets no conflict. */
  async function rename(entry: Entry<K>, name: string) {
    const revision = await save(kind, { ...entry.document, name }, revisionOf(entry));
    const route = currentRoute();
    if (route.kind !== "game") return;
    const { address } = route;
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
        <p key={deleted.revision} ref={reveal} role="status">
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
          const label = labelOf(entry, works);
          const marks = [gameOf(entry), !changeable && originOf(entry)].filter(Boolean).join(", ");
          return (
            <li key={`${name}@${revision}`}>
              {changeable ? (
                <LateInput
                  aria-label={`Rename ${label}`}
                  value={name}
                  onChange={(next) => attempt(() => rename(entry, next))}
                />
              ) : (
                <span>{name}</span>
              )}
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
              <button
                className="quiet"
                aria-label={`Download the ${kind} ${label}`}
                title="Download"
                onClick={() => attempt(() => download(kind, document))}
              >
                ↓
              </button>
              {changeable && (
                <button
                  className="quiet"
                  aria-label={`Delete the ${kind} ${label}`}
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

export function LibraryPanel({
  address,
  commit,
}: {
  address: GraphAddress;
  commit(changes: Changes<GraphAddress>): void;
}) {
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
      <Shelf kind="recipe" onOpen={(entry) => commit(using(entry))} />
      <Shelf kind="pattern" onOpen={(entry) => commit(opening(entry.document, { kept: revisionOf(entry) }))} />
      <Shelf
        kind="tour"
        onOpen={(entry) => go(stopOf(referenceTo(entry), entry.document, 0, address))}
        onEdit={(entry) => go({ ...address, writing: pack(entry.document), written: revisionOf(entry) })}
      />
      <Shelf
        kind="concept"
        onOpen={({ document: { name, signs, game } }) =>
          go({
            ...addressOf(games?.games.find((each) => each.name === game)?.id ?? address.game, "gallery"),
            ...writingOf(address),
            scope: "positions",
            has: pack({ name, signs }),
          })
        }
      />
      <Shelf kind="tactic" />
    </>
  );
}
