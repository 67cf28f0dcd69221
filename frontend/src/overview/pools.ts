/** A large view's positions, pooled by stage and by their kind of label. */
import { type Board, type Drawing, item, type Label, type Row, type Symmetry } from "../api/types";
import { boardShapes } from "../board/shapes";
import { type Colour, rectangle, type Shape, type Sheet, textWidth } from "../drawing/shapes";
import { drawName } from "../graph/legend";
import { groupBy } from "../groupBy";
import { brief, capital } from "../text/words";

export const POOL_FIELDS = ["stage", "pattern", "winner"];

export interface Pool {
  name: string;
  colour: Colour;
  /** Pale for nodes that still have moves. */
  pale: boolean;
  count: number;
  filters: Record<string, string[]>;
}

export interface Stage {
  name: string;
  phase: string;
  sample: Board;
  count: number;
  pools: Pool[];
}

function kindOf(row: Row, labels: Label[], players: number): Omit<Pool, "count" | "filters"> {
  const [, pattern, winner] = row.values;
  const player = item(row.texts, 2);
  const leaf = labels.some((label) => label.pattern === pattern && label.outcome);
  if (winner === "first" || winner === "second") {
    const name = leaf ? `${capital(player)} wins` : `${capital(item(row.texts, 1))} of a win for ${player}`;
    const alone = !leaf ? capital(item(row.texts, 1)) : winner === "first" ? "Leads to the goal" : "Dead end";
    return { name: players === 2 ? name : alone, colour: winner, pale: !leaf };
  }
  if (leaf) return { name: drawName(players), colour: "draw", pale: false };
  return { name: pattern === "position" ? "Not in a group" : capital(item(row.texts, 1)), colour: "edge", pale: true };
}

/** `stages` is split by phase and stage, and `pools` by `POOL_FIELDS`. */
export function stagesOf(stages: Row[], pools: Row[], labels: Label[], symmetry: Symmetry, players: number): Stage[] {
  const byStage = groupBy(pools, ({ texts }) => texts[0]);
  return stages.map(({ texts, sample, counts }) => {
    const name = item(texts, 1);
    const kinds = groupBy(byStage.get(name) ?? [], (row) => kindOf(row, labels, players).name);
    const pooled = [...kinds.values()].map((rows): Pool => ({
      ...kindOf(item(rows, 0), labels, players),
      count: rows.reduce((sum, row) => sum + (row.counts[symmetry] ?? 0), 0),
      filters: Object.fromEntries(
        POOL_FIELDS.map((field, i) => [field, [...new Set(rows.map((row) => item(row.values, i)))]]),
      ),
    }));
    pooled.sort((a, b) => order(a) - order(b));
    return { name, phase: item(texts, 0), sample, count: counts[symmetry] ?? 0, pools: pooled };
  });
}

/** The first player's wins on the left, the second's on the right, and what is undecided between. */
const order = ({ colour, pale }: Pool): number =>
  (colour === "first" ? -1 : colour === "second" ? 1 : 0) * (pale ? 1 : 2);

export function kindsIn(stages: Stage[]): Pool[] {
  const kinds = new Map(stages.flatMap(({ pools }) => pools.map((pool) => [pool.name, pool] as const)));
  return [...kinds.values()].sort((a, b) => order(a) - order(b));
}

export const PALE = 0.42;

export function overviewSheet(stages: Stage[], drawing: Drawing, title: string): Sheet {
  const row = 30;
  const left = 130;
  const room = 620;
  const most = Math.max(1, ...stages.map(({ count }) => count));
  const swatch = (pool: Pool, x: number, y: number, width: number): Shape => ({
    d: rectangle({ x, y, width, height: 14 }, 2),
    fill: pool.colour,
    opacity: pool.pale ? PALE : 1,
  });
  let keyX = 0;
  const key = kindsIn(stages).flatMap((pool): Shape[] => {
    const x = keyX;
    keyX += 34 + textWidth(pool.name, 11);
    return [swatch(pool, x, 32, 14), { text: pool.name, x: x + 19, y: 43, size: 11, fill: "ink" }];
  });
  const rows = stages.flatMap(({ name, sample, count, pools }, i): Shape[] => {
    const y = 62 + i * row;
    let x = left;
    const bars = pools.map((pool) => {
      const width = Math.max((pool.count / most) * room, 1.5);
      x += width + 1;
      return swatch(pool, x - width - 1, y + 6, width);
    });
    return [
      { x: 0, y, scale: 0.26, shapes: boardShapes(drawing, sample) },
      { text: name, x: left - 12, y: y + 17, size: 12, fill: "ink", anchor: "end" },
      ...bars,
      { text: brief(count), x: x + 5, y: y + 17, size: 11, fill: "muted" },
    ];
  });
  return {
    title,
    box: { x: -16, y: -8, width: Math.max(left + room + 70, keyX) + 32, height: 80 + stages.length * row },
    shapes: [{ text: title, x: 0, y: 16, size: 14, fill: "ink", bold: true }, ...key, ...rows],
  };
}
