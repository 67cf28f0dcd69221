/** The colours of a pool's mix of labels, and their names. */
import { type Drawing, item, type Label, type Pool } from "../api/types";
import type { Colour } from "../drawing/shapes";
import { outcomeNames } from "../graph/legend";
import { capital } from "../text/words";

const PALE = 0.42;

/** The first player's wins on the left, the second's on the right, and what is undecided between. */
export const TONES = {
  first: { fill: "first", opacity: 1 },
  "first-near": { fill: "first", opacity: PALE },
  open: { fill: "edge", opacity: PALE },
  group: { fill: "accent-soft", opacity: 1 },
  draw: { fill: "draw", opacity: 1 },
  "second-near": { fill: "second", opacity: PALE },
  second: { fill: "second", opacity: 1 },
} satisfies Record<string, { fill: Colour; opacity: number }>;

export type Tone = keyof typeof TONES;
export const TONE_ORDER = Object.keys(TONES) as Tone[];

export const countOf = (pool: Pool, tone: Tone): number => pool.mix[tone] ?? 0;

export function toneNames(drawing: Drawing, labels: Label[]): Record<Tone, string> {
  /** Groups with no outcome are called after their pattern, if they all have the same. */
  function patternOf(winner: Label["winner"]): string | undefined {
    const groups = labels.filter((label) => label.collapse && !label.outcome && label.winner === winner);
    const [only, other] = new Set(groups.map(({ pattern }) => pattern));
    return only && !other ? capital(only.replaceAll("-", " ")) : undefined;
  }
  function near(winner: "first" | "second", player: number): string {
    const pattern = patternOf(winner);
    if (drawing.players !== 2) return pattern ?? (player ? "Near a dead end" : "Near the goal");
    return `${pattern ? `${pattern} of` : "Near"} a win for ${item(drawing.pieces, player).player}`;
  }
  return {
    ...outcomeNames(drawing),
    "first-near": near("first", 0),
    "second-near": near("second", 1),
    open: "Not in a group",
    group: patternOf(null) ?? "Other group",
  };
}
