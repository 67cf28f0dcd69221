import type { Drawing } from "../api/types";
import type { Recipe, Repeat, Step } from "./documents";
import { LateInput } from "./fields";
import { without } from "./patterns";
import { isRepeat, moved, type Slot, withItems, withStep } from "./recipes";

interface Props {
  recipe: Recipe;
  drawing: Drawing;
  onChange(recipe: Recipe): void;
  onOpen(pattern: string, slot: Slot): void;
}

export function StepList({ recipe, drawing, onChange, onOpen }: Props) {
  const items = recipe.steps ?? [];
  const replace = (index: number, ...others: (Step | Repeat)[]) =>
    onChange(withItems(recipe, items.toSpliced(index, 1, ...others)));

  const movers = (slot: Slot, name: string) =>
    (
      [
        [-1, "↑", "earlier"],
        [1, "↓", "later"],
      ] as const
    ).map(([by, sign, words]) => (
      <button
        key={by}
        className="quiet"
        aria-label={`Move ${name} ${words}`}
        title={`Move ${words}`}
        disabled={slot[1] === undefined && !items[slot[0] + by]}
        onClick={() => onChange(moved(recipe, slot, by))}
      >
        {sign}
      </button>
    ));

  function row(step: Step, slot: Slot) {
    const change = (changes: Partial<Step>) => onChange(withStep(recipe, slot, { ...step, ...changes }));
    return (
      <li key={String(slot)} className={step.skip ? "step off" : "step"}>
        <input
          type="checkbox"
          aria-label={`Take ${step.name}`}
          checked={!step.skip}
          onChange={(event) => change({ skip: !event.target.checked })}
        />
        <LateInput aria-label="Name of the step" value={step.name} onChange={(name) => change({ name })} />
        {movers(slot, step.name)}
        <button
          className="quiet"
          aria-label={`Remove ${step.name}`}
          title="Remove"
          onClick={() => onChange(withStep(recipe, slot))}
        >
          ✕
        </button>
        <div className="row">
          {step.patterns.map((name) => (
            <button key={name} className="linkish" title="Open this pattern" onClick={() => onOpen(name, slot)}>
              {name}
            </button>
          ))}
          <select
            aria-label={`Whose roots ${step.name} takes`}
            value={step.player ?? ""}
            onChange={(event) => change({ player: (event.target.value || undefined) as Step["player"] })}
          >
            <option value="">both players</option>
            {(["first", "second"] as const).map((side, i) => (
              <option key={side} value={side}>
                {drawing.pieces[i]?.player} only
              </option>
            ))}
          </select>
          {slot[1] === undefined && (
            <button
              className="quiet"
              aria-label={`Repeat ${step.name}`}
              onClick={() => replace(slot[0], { repeat: [without(step, "round")], first_round: step.round ?? 0 })}
            >
              Repeat
            </button>
          )}
        </div>
        {step.when?.includes("losing-moves") && (
          <p className="row muted hint">Only in games where a move can lose at once</p>
        )}
        {step.when?.includes("puzzle") && <p className="row muted hint">Only in puzzles</p>}
        {step.unless?.includes("puzzle") && <p className="row muted hint">Not in puzzles</p>}
      </li>
    );
  }

  return (
    <ol className="steps" aria-label="The recipe's steps">
      {items.map((item, index) =>
        isRepeat(item) ? (
          <li key={index} className="repeat">
            <div className="repeat-head">
              <b>Repeat</b>
              <LateInput
                aria-label="Rounds"
                inputMode="numeric"
                placeholder="until nothing matches"
                value={item.rounds ? `${item.rounds} times` : ""}
                onChange={(text) =>
                  replace(index, { ...item, rounds: parseInt(text) > 0 ? parseInt(text) : undefined })
                }
              />
              {movers([index], "the repeat")}
              <button
                className="quiet"
                aria-label="Stop repeating"
                title="Stop repeating"
                onClick={() =>
                  replace(index, ...item.repeat.map((step) => ({ ...step, round: item.first_round ?? 1 })))
                }
              >
                ✕
              </button>
            </div>
            <ol>{item.repeat.map((step, within) => row(step, [index, within]))}</ol>
          </li>
        ) : (
          row(item, [index])
        ),
      )}
    </ol>
  );
}
