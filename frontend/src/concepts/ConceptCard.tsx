import { type ReactNode, useState } from "react";
import { fresh } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { REFILLED } from "../address/transitions";
import { NEW_PATTERN } from "../editor/documents";
import { remove, revisionOf, save, useMayChange, useSaved } from "../editor/queries";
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
  children?: ReactNode;
}

export function ConceptCard({ told, mover, scored, children }: Props) {
  const { address, game } = useOpened();
  const [naming, setNaming] = useState(false);
  const saved = useSaved("concept", game.name).find(({ name }) => name === told.name);
  const mayChange = useMayChange();
  const concept = conceptOf(told);
  const titled = { ...concept, name: concept.name ?? clipped(told.text, 60) };
  const pattern = { ...NEW_PATTERN, root: { concept: titled } };
  return (
    <div className="concept">
      <Sketches sketches={told.sketches} player={mover} />
      <Words {...told} />
      {scored && <Scores {...told} />}
      <div className="row small">
        {children}
        <button onClick={() => setNaming(true)}>{saved ? "Rename" : "Name"}</button>
        <Link
          className="button"
          title="Keep only the boards that show it"
          to={{ ...address, ...REFILLED, has: pack(titled) }}
        >
          Filter
        </Link>
        <Link
          className="button"
          title="Start a pattern that tests for it"
          to={{ ...fresh(address), step: 0, edit: "pattern", draft: pack(pattern), slot: undefined, kept: undefined }}
        >
          Pattern
        </Link>
      </div>
      {naming && (
        <Naming
          title="Name this concept"
          about={`${told.text}.`}
          names={[{ label: "Name", value: told.name ?? "" }]}
          note={told.note}
          onSave={([name], note) =>
            save("concept", { ...concept, name, note, game: game.name }, saved && revisionOf(saved))
          }
          onForget={saved && mayChange(saved) ? () => remove("concept", saved.name, saved.revision ?? "") : undefined}
          onClose={() => setNaming(false)}
        />
      )}
    </div>
  );
}
