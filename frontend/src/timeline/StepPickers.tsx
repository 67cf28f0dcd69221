/** Two ways to choose a step on the plot: a button for each, or a slider where those would be too narrow. */
import { type ChangeEvent, type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { item, type Step } from "../api/types";
import { brief, count } from "../text/words";
import type { Column } from "./series";

const PAUSE_MS = 200;

interface Props {
  steps: Step[];
  current: number;
  choose(step: number): void;
}

const describe = ({ name, positions, edges }: Step): string =>
  `${name}: ${count(positions, "position")}, ${count(edges, "edge")}`;

/** `pitch` is a column's width in pixels. */
export function StepButtons({ steps, current, choose, columns, pitch }: Props & { columns: Column[]; pitch: number }) {
  function press(event: KeyboardEvent<HTMLElement>) {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: steps.length - 1 }[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    choose(next);
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  }
  const wide = pitch >= 84;
  return (
    <div className="timeline-steps" role="radiogroup" aria-label="Step" onKeyDown={press}>
      {columns.map(({ name, own: index }, column) => {
        if (index === undefined)
          return (
            <div key={column} title={name}>
              {wide && <span>{name}</span>}
            </div>
          );
        const step = item(steps, index);
        return (
          <button
            key={column}
            role="radio"
            aria-checked={index === current}
            aria-label={describe(step)}
            title={describe(step)}
            tabIndex={index === current ? 0 : -1}
            onClick={() => choose(index)}
          >
            <span>{wide ? name : pitch >= 22 || index % 5 === 0 ? index : ""}</span>
            {pitch >= 34 && (
              <small>{wide ? `${brief(step.positions)} · ${brief(step.edges)}` : brief(step.positions)}</small>
            )}
          </button>
        );
      })}
    </div>
  );
}

export function StepSlider({ steps, current, choose }: Props) {
  const last = steps.length - 1;
  // The step is chosen once dragging or typing pauses, so that the steps on the way are not all fetched.
  const [draft, setDraft] = useState<string>();
  const commit = useEffectEvent(() => {
    choose(Math.min(Math.max(Math.round(Number(draft)), 0), last));
    setDraft(undefined);
  });
  useEffect(() => {
    if (!draft) return;
    const timer = setTimeout(commit, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const field = {
    min: 0,
    max: last,
    onChange: (event: ChangeEvent<HTMLInputElement>) => setDraft(event.target.value),
  };
  return (
    <div className="timeline-slider" aria-busy={!!draft}>
      <input
        {...field}
        type="number"
        aria-label="Step number"
        value={draft ?? current}
        onBlur={() => draft === "" && setDraft(undefined)}
      />
      <input
        {...field}
        type="range"
        aria-label="Step"
        aria-valuetext={describe(item(steps, current))}
        value={draft || current}
      />
    </div>
  );
}
