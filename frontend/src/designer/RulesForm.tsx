/** Every rule that is not drawn on the board. An option shows while it applies, or is set. */
import { Field, LateInput, Tick } from "../editor/fields";
import { count } from "../text/words";
import { amounts, Group, Menu, TitleField } from "./controls";
import { type Condition, type Design, type Ending, type Player } from "./design";
import { withBoard, withPlayer } from "./edits";
import type { Editing } from "./useEdits";
import { useReversible } from "./useReversible";

const SHAPES: [Player["shape"], string][] = [
  ["dark-disc", "dark disc"],
  ["light-disc", "light disc"],
  ["cross", "cross"],
  ["ring", "ring"],
];
const BESIDE: [Condition["beside"], string][] = [
  ["enemy", "beside an enemy"],
  ["friend", "beside a friend"],
  ["no-enemy", "beside no enemy"],
  ["no-friend", "beside no friend"],
];
const RESULTS: [Ending["result"] | undefined, string][] = [
  [undefined, "no ending"],
  ["win", "wins"],
  ["loss", "loses"],
  ["draw", "draws"],
];
const ENDINGS: [keyof Design["endings"], string][] = [
  ["line_made", "Making a line"],
  ["point_reached", "Reaching a goal"],
  ["too_few_pieces", "Too few pieces"],
  ["board_full", "Filling the board"],
  ["no_move", "Having no move"],
];

/** Counted pieces can run out, so the game needs an ending for that. */
function withPieces(design: Design, pieces?: number): Design {
  const no_move = design.endings.no_move ?? (pieces ? { result: "loss" } : undefined);
  return { ...design, pieces, endings: { ...design.endings, no_move } };
}

/** With a number of pieces, if a rule needs one. */
function counted(design: Design): Design {
  const needed = design.phases.includes("slide") || design.capture || design.endings.too_few_pieces;
  return needed ? withPieces(design, design.pieces ?? 3) : design;
}

function Names({ design, edit }: Editing) {
  return (
    <Group name="Game">
      <TitleField design={design} edit={edit} />
      {design.players.map(({ name, letter, shape }, i) => {
        const who = i ? "Second" : "First";
        return (
          <div key={who} className="field player">
            <span>{who}</span>
            <LateInput
              aria-label={`${who} player's name`}
              value={name}
              onChange={(to) => to && edit(withPlayer(design, i, { name: to }))}
            />
            <LateInput
              aria-label={`${who} player's letter`}
              value={letter}
              onChange={(to) => to && edit(withPlayer(design, i, { letter: to.charAt(0).toUpperCase() }))}
            />
            <Menu
              name={`${who} player's shape`}
              value={shape}
              choices={SHAPES}
              onChange={(to) => edit(withPlayer(design, i, { shape: to }))}
            />
          </div>
        );
      })}
      <Field name="Drawn as">
        <Menu
          value={design.board.style === "cells"}
          choices={[
            [false, "points and links"],
            [true, "square cells"],
          ]}
          onChange={(cells) => edit(withBoard(design, { style: cells ? "cells" : undefined }))}
        />
      </Field>
    </Group>
  );
}

function Conditions({ design, edit }: Editing) {
  const conditions = design.conditions ?? [];
  const names = (text: string) =>
    text
      .split(text.includes(",") ? /\s*,\s*/ : Object.hasOwn(design.board.points, text) ? "\n" : /\s+/)
      .filter(Boolean);
  return (
    <>
      {conditions.map((condition, i) => {
        const set = (changes: Partial<Condition>) =>
          edit({ ...design, conditions: conditions.with(i, { ...condition, ...changes }) });
        return (
          <div key={i} className="condition" role="group" aria-label={`Condition ${i + 1}`}>
            <Field name="Only a piece">
              <Menu value={condition.beside} choices={BESIDE} onChange={(beside) => set({ beside })} />
            </Field>
            {(["from", "to"] as const).map((end) => (
              <Field key={end} name={end === "from" ? "moves from" : "to"}>
                <LateInput
                  placeholder="any point"
                  value={condition[end]?.join(", ") ?? ""}
                  onChange={(text) => set({ [end]: names(text) })}
                />
              </Field>
            ))}
            <button className="quiet" onClick={() => edit({ ...design, conditions: conditions.toSpliced(i, 1) })}>
              Remove this condition
            </button>
          </div>
        );
      })}
      {design.phases.includes("slide") && (
        <button onClick={() => edit({ ...design, conditions: [...conditions, { beside: "enemy" }] })}>
          Add a condition on a move
        </button>
      )}
    </>
  );
}

function Moves({ design, edit }: Editing) {
  const changePhases = useReversible({ design, edit });
  const changePieces = useReversible({ design, edit });
  const slides = design.phases.includes("slide");
  const flag = (field: "gravity" | "blocked_while_placing", name: string, applies: boolean) =>
    (applies || design[field]) && (
      <Tick name={name} on={design[field]} onChange={(on) => edit({ ...design, [field]: on || undefined })} />
    );
  return (
    <Group name="Moves">
      <Field name="Phases">
        <Menu
          value={design.phases.join()}
          choices={[
            ["place", "place"],
            ["place,slide", "place, then slide"],
            ["slide", "slide"],
          ]}
          onChange={(to) => changePhases((base) => counted({ ...base, phases: to.split(",") as Design["phases"] }))}
        />
      </Field>
      <Field name="Pieces">
        <Menu
          value={design.pieces}
          choices={[[undefined, "never run out"], ...amounts(1, (amount) => `${amount} each`)]}
          onChange={(pieces) => changePieces((base) => withPieces(base, pieces))}
        />
      </Field>
      <Field name="Start">
        <LateInput
          placeholder="an empty board"
          value={design.start ?? ""}
          onChange={(start) => edit({ ...design, start: start || undefined })}
        />
      </Field>
      {(slides || design.flying) && (
        <Field name="Flying">
          <Menu
            value={design.flying}
            choices={[[undefined, "never"], ...amounts(1, (amount) => `down to ${count(amount, "piece")}`)]}
            onChange={(flying) => edit({ ...design, flying })}
          />
        </Field>
      )}
      {flag("gravity", "Gravity: pieces drop down their column", !slides)}
      {flag("blocked_while_placing", "A player can be blocked while placing", design.phases.length > 1)}
      <Conditions design={design} edit={edit} />
    </Group>
  );
}

function Captures({ design, edit }: Editing) {
  const { capture, mills } = design;
  const changeCapture = useReversible({ design, edit });
  const set = (changes: Design["mills"]) => edit({ ...design, mills: { ...mills, ...changes } });
  return (
    <Group name="Captures">
      <Field name="Capture">
        <Menu<Design["capture"]>
          value={capture}
          choices={[
            [undefined, "never"],
            ["line", "by closing a mill"],
            ["displacement", "by displacement"],
          ]}
          onChange={(to) =>
            changeCapture((base) => counted({ ...base, capture: to, mills: to === "line" ? base.mills : undefined }))
          }
        />
      </Field>
      {capture === "line" && (
        <>
          <Field name="From a mill">
            <Menu<"always" | "never" | undefined>
              value={mills?.take_from_mill}
              choices={[
                [undefined, "if there is no other"],
                ["always", "always"],
                ["never", "never"],
              ]}
              onChange={(take_from_mill) => set({ take_from_mill })}
            />
          </Field>
          <Tick
            name="A double mill takes two"
            on={mills?.double_takes === 2}
            onChange={(on) => set({ double_takes: on ? 2 : undefined })}
          />
          <Tick
            name="A mill on the last placement takes"
            on={mills?.on_last_placement !== false}
            onChange={(on) => set({ on_last_placement: on && undefined })}
          />
        </>
      )}
    </Group>
  );
}

function EndingRow({ design, edit, field, name }: Editing & { field: keyof Design["endings"]; name: string }) {
  const change = useReversible({ design, edit });
  const ending = design.endings[field];
  const few = field === "too_few_pieces";
  const withEnding = (base: Design, to?: Ending): Design => ({ ...base, endings: { ...base.endings, [field]: to } });
  const set = (to: Ending) => edit(withEnding(design, to));
  function withResult(base: Design, result?: Ending["result"]): Design {
    const changed = withEnding(base, result && { pieces: few ? 2 : undefined, ...base.endings[field], result });
    return few ? counted(changed) : changed;
  }
  return (
    <div className="ending">
      <span>{name}</span>
      <Menu
        name={name}
        value={ending?.result}
        choices={RESULTS}
        onChange={(result) => change((base) => withResult(base, result))}
      />
      {ending && ending.result !== "draw" && (
        <LateInput
          aria-label={`${name}: what labels call it`}
          placeholder="label"
          value={ending.kind ?? ""}
          onChange={(kind) => set({ ...ending, kind: kind || undefined })}
        />
      )}
      {ending && few && (
        <Menu
          name="How few"
          value={ending.pieces}
          choices={amounts(0, (amount) => `${amount} left`)}
          onChange={(pieces) => set({ ...ending, pieces })}
        />
      )}
    </div>
  );
}

function Endings({ design, edit }: Editing) {
  return (
    <Group name="Endings">
      {ENDINGS.map(([field, name]) => (
        <EndingRow key={field} {...{ design, edit, field, name }} />
      ))}
      <Tick
        name="Misère: wins and losses swap"
        on={design.misere}
        onChange={(on) => edit({ ...design, misere: on || undefined })}
      />
    </Group>
  );
}

export const RulesForm = (editing: Editing) => (
  <>
    <Names {...editing} />
    <Moves {...editing} />
    <Captures {...editing} />
    <Endings {...editing} />
  </>
);
