import { useState } from "react";
import type { Count } from "./documents";

const NUMBERED = ["at least", "exactly", "at most", "between"] as const;
const KINDS = [...NUMBERED, "all", "none"] as const;
type Kind = (typeof KINDS)[number];

function boundsOf(count: Count): { min?: number; max?: number } {
  if (count === "all") return { min: 1 };
  return typeof count === "number" ? { min: count, max: count } : count;
}

function kindOf(count: Count, ofMoves?: boolean): Kind {
  const { min = 0, max } = boundsOf(count);
  if (count === "all") return "all";
  if (max === undefined) return "at least";
  if (max === 0 && ofMoves) return "none";
  if (min === max) return "exactly";
  return min ? "between" : "at most";
}

/** `top` is the upper bound of "between". */
const countOf = (kind: Kind, amount: number, top: number): Count =>
  ({
    "at least": { min: amount },
    exactly: amount,
    "at most": { max: amount },
    between: { min: amount, max: top },
    all: "all" as const,
    none: 0,
  })[kind];

/** Text that is no whole number, such as an emptied field, changes nothing, and is dropped on leaving the field. */
function WholeInput({ name, value, onChange }: { name: string; value: number; onChange(value: number): void }) {
  const [unfinished, setUnfinished] = useState<string>();
  function type(text: string) {
    const whole = /^\d+$/.test(text);
    setUnfinished(whole ? undefined : text);
    if (whole) onChange(Number(text));
  }
  return (
    <input
      type="number"
      min={0}
      aria-label={name}
      value={unfinished ?? value}
      onChange={(event) => type(event.target.value)}
      onBlur={() => setUnfinished(undefined)}
    />
  );
}

interface Props {
  name: string;
  count?: Count;
  /** Whether "all" and "none" are choices too. */
  ofMoves?: boolean;
  onChange(count: Count): void;
}

export function CountInput({ name, count = { min: 1 }, ofMoves, onChange }: Props) {
  // One count can have two wordings. Typing "between 1 and 12" passes through "exactly 1", and must not stop there.
  const [last, setLast] = useState<{ kind: Kind; count: Count }>();
  const kind = last && JSON.stringify(last.count) === JSON.stringify(count) ? last.kind : kindOf(count, ofMoves);
  const { min = 0, max = 0 } = boundsOf(count);
  const amount = kind === "at most" ? max : min;
  function change(to: Kind, value: number, top = Math.max(max, value + 1)) {
    const next = countOf(to, value, top);
    setLast({ kind: to, count: next });
    onChange(next);
  }
  return (
    <span className="count">
      <select aria-label={name} value={kind} onChange={(event) => change(event.target.value as Kind, amount || 1)}>
        {(ofMoves ? KINDS : NUMBERED).map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {kind !== "all" && kind !== "none" && (
        <WholeInput name={`${name}: number`} value={amount} onChange={(value) => change(kind, value)} />
      )}
      {kind === "between" && (
        <WholeInput name={`${name}: most`} value={max} onChange={(top) => change(kind, min, top)} />
      )}
    </span>
  );
}
