import { type ReactNode, useState } from "react";
import { openPage } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { GALLERY_RESET } from "../address/transitions";
import { NEW_PATTERN } from "../editor/documents";
import { remove, revisionOf, save, useMayChange, useSaved } from "../editor/queries";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { clipped } from "../text/words";
import { Naming } from "./Naming";
import { Scores, Sketches, Words } from "./parts";
import { conceptOf, type Told } from "./queries";

interface Props {
  told: Told;
  mover: number | null;
  /** Whether it needs scores of its own, beside the panel's. */
  scored?: boolean;
  /** The named concept that this is a changed copy of. */
  refines?: string;
  children?: ReactNode;
}

export function ConceptCard({ told, mover, scored, refines, children }: Props) {
  const { address, game, folding } = useOpened("gallery");
  const [naming, setNaming] = useState(false);
  const named = useSaved("concept", game.name);
  const saved = named.find(({ name }) => name === told.name);
  const original = saved ? undefined : named.find(({ name }) => name === refines);
  const mayChange = useMayChange();
  const concept = conceptOf(told);
  const titled = { ...concept, name: concept.name ?? clipped(told.text, 60) };
  const pattern = { ...NEW_PATTERN, root: { concept: titled } };
  function saveAs(name: string | undefined, note: string) {
    const replaced = saved ?? (original?.name === name ? original : undefined);
    const scope = replaced ? replaced.document.game : game.name;
    return save("concept", { ...concept, name, note, game: scope }, replaced && revisionOf(replaced));
  }
  return (
    <div className="concept">
      <Sketches sketches={told.sketches} player={mover} />
      <Words {...told} />
      {scored && <Scores {...told} />}
      <div className="row small">
        {children}
        {!published && (
          <>
            <button onClick={() => setNaming(true)}>
              {saved ? "Rename" : original ? `Update “${clipped(original.name, 24)}”` : "Name"}
            </button>
            {folding.fits_in_memory && (
              <Link
                className="button"
                title="Keep only the boards that show it"
                to={{ ...address, ...GALLERY_RESET, has: pack(titled) }}
              >
                Filter
              </Link>
            )}
            <Link
              className="button"
              title="Start a pattern that tests for it"
              to={{
                ...openPage(address, "graph"),
                step: 0,
                edit: "pattern",
                draft: pack(pattern),
                slot: undefined,
                kept: undefined,
              }}
            >
              Pattern
            </Link>
          </>
        )}
      </div>
      {naming && (
        <Naming
          title={original ? "Update this concept" : "Name this concept"}
          about={`${told.text}.${original ? ` This replaces “${original.name}”. Give it another name to keep both.` : ""}`}
          names={[{ label: "Name", value: original?.name ?? told.name ?? "" }]}
          note={original?.document.note ?? told.note}
          onSave={([name], note) => saveAs(name, note)}
          onForget={saved && mayChange(saved) ? () => remove("concept", saved.name, saved.revision ?? "") : undefined}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
