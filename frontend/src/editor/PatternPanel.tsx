import { useEffect, useMemo, useRef, useState } from "react";
import type { Changes, GraphAddress } from "../address/address";
import { amend } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import { problemOf } from "../api/client";
import { item } from "../api/types";
import { useOpened } from "../shell/context";
import { Boundary } from "../shell/notices";
import { CollapseForm } from "./CollapseForm";
import { Diagram } from "./Diagram";
import type { NamedPattern, Recipe } from "./documents";
import { Field, reveal } from "./fields";
import { Roots, Tally } from "./Matches";
import { NodeForm } from "./NodeForm";
import { branchAt, kindOf, type Path } from "./patterns";
import { useReading, useTrial } from "./queries";
import { withPattern, withPatternReplaced } from "./recipes";
import { Saving } from "./Saving";
import { Starters } from "./Starters";
import { useUnread } from "./unread";
import { YamlBox } from "./YamlBox";

export interface Editing {
  /** `typing` names a field whose keystrokes should undo as one. */
  commit(changes: Changes<GraphAddress>, typing?: string): void;
  changeRecipe(recipe: Recipe, more?: Changes<GraphAddress>, note?: string): void;
  recipe?: Recipe;
}

/** The root, before the person has chosen any node. */
const UNCHOSEN: Path = [];

interface LabelProps {
  pattern: NamedPattern;
  /** The field that the server has refused. */
  faulty?: string;
  onChange(pattern: NamedPattern, field: string): void;
}

function LabelFields({ pattern, faulty, onChange }: LabelProps) {
  const text = (field: "name" | "label" | "caption") => (
    <input
      value={pattern[field] ?? ""}
      aria-invalid={faulty === field}
      onChange={({ target }) =>
        onChange({ ...pattern, [field]: target.value || (field === "caption" ? undefined : "") }, field)
      }
    />
  );
  return (
    <>
      <Field name="Label">{text("label")}</Field>
      <Field name="Caption">{text("caption")}</Field>
      <Field name="Name">{text("name")}</Field>
      <p className="muted hint">
        Labels may use {"{winner}, {mover}, {opponent}, {depth} and {label}"}.
        {["merge", "contract"].includes(kindOf(pattern.collapse)) &&
          " {shared} says what the members' boards share, and {briefly} says it in fewer words."}
        {pattern.variants && ` The variants (${Object.keys(pattern.variants).join(", ")}) are in the YAML.`}
      </p>
    </>
  );
}

/** Puts the pattern into the recipe. `pattern` is undefined until the server has accepted what is on screen. */
function FoldButtons({ pattern, recipe, changeRecipe }: Omit<Editing, "commit"> & { pattern?: NamedPattern }) {
  const { address, space, folding } = useOpened("graph");
  const { slot, step } = address;
  const trial = useTrial(space, address, []);
  const refused = !!trial.error && !["too-large", "needs-smaller-space"].includes(problemOf(trial.error).code);
  const note = trial.data?.groups === 0 ? "It is in the recipe, but matches nothing in this view." : undefined;
  const ready = recipe && !refused ? pattern : undefined;
  const done = { draft: undefined, slot: undefined, kept: undefined, step: step + 1 };
  return (
    <div className="row folding">
      {slot && recipe?.patterns?.[slot] && (
        <button
          className="primary"
          disabled={!ready}
          onClick={() => ready && changeRecipe(withPatternReplaced(recipe, slot, ready), done)}
        >
          Update “{slot}” in the recipe
        </button>
      )}
      <button
        className={slot ? undefined : "primary"}
        disabled={!ready}
        onClick={() =>
          ready &&
          recipe &&
          changeRecipe(withPattern(recipe, ready, item(folding.steps, step).place, "next"), done, note)
        }
      >
        Fold as step {step + 1}
      </button>
    </div>
  );
}

function Draft({ draft, commit, changeRecipe, recipe }: Editing & { draft: string }) {
  const { address, game } = useOpened("graph");
  const pattern = useMemo(() => unpack(draft) as NamedPattern, [draft]);
  const { data: reading, error, isPlaceholderData } = useReading("pattern", draft, game.id);
  const [chosen, setChosen] = useState(UNCHOSEN);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (chosen !== UNCHOSEN) reveal(form.current);
  }, [chosen]);
  const path = branchAt(pattern, chosen) ? chosen : [];
  const faulty = error ? problemOf(error).field?.split(".")[0] : undefined;

  function change(next: NamedPattern, choose?: Path) {
    commit({ draft: pack(next) });
    if (choose) setChosen(choose);
  }
  const checked = useUnread("pattern") === undefined && !isPlaceholderData;
  return (
    <>
      <Tally />
      <Diagram pattern={pattern} chosen={path} onChoose={setChosen} />
      <div ref={form}>
        <NodeForm pattern={pattern} path={path} onChange={change} />
      </div>
      <CollapseForm pattern={pattern} onChange={change} />
      <LabelFields pattern={pattern} faulty={faulty} onChange={(next, field) => commit({ draft: pack(next) }, field)} />
      {reading && <p className="sentence">{reading.sentence}</p>}
      <FoldButtons pattern={checked ? reading?.document : undefined} recipe={recipe} changeRecipe={changeRecipe} />
      <Saving
        kind="pattern"
        document={pattern}
        revision={address.kept}
        onSaved={(kept) => amend({ kept })}
        onRenamed={(named) => amend({ draft: pack(named) })}
      />
      <YamlBox
        kind="pattern"
        yaml={reading?.yaml ?? JSON.stringify(pattern, null, 2)}
        onChange={(next) => commit({ draft: pack(next) }, "yaml")}
      />
      <Roots />
    </>
  );
}

export function PatternPanel(editing: Editing) {
  const { address } = useOpened("graph");
  const [begun, setBegun] = useState(0);
  function begin(changes: Changes<GraphAddress>) {
    setBegun(begun + 1);
    editing.commit(changes);
  }
  return (
    <>
      <Starters commit={begin} />
      {address.draft ? (
        <Boundary
          about={address.draft}
          fallback={
            <p role="alert" className="fault">
              The pattern in this link is damaged. Begin another above.
            </p>
          }
        >
          <Draft key={begun} draft={address.draft} {...editing} />
        </Boundary>
      ) : (
        <p className="muted">
          Notice a shape in the graph, describe it, fold every instance, and look again. Begin from nothing, from nodes
          that you select, from a suggestion, or from a built-in pattern.
        </p>
      )}
    </>
  );
}
