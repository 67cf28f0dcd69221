/** A level as the page holds it, in its address. It may be unfinished. */
import type { Schemas } from "../api/types";

export type Family = Schemas["Level"]["family"];
export type Painting = Pick<Schemas["Level"], "family" | "title" | "rows" | "goal">;
export type Square = [x: number, y: number];

export const FAMILIES: Record<Family, string> = {
  sokoban: "Sokoban",
  "rush-hour": "Rush Hour",
  blocks: "Sliding blocks",
};
export const MOST_SIDE = 26;

const EXAMPLES: Record<Family, Pick<Painting, "rows" | "goal">> = {
  sokoban: { rows: ["######", "#@.--#", "#-#$-#", "#--$-#", "#-.--#", "######"], goal: [] },
  "rush-hour": { rows: ["BB...C", "D..E.C", "DAAE.C", "D..E..", "F...GG", "F.HHH."], goal: [] },
  blocks: { rows: ["ABBC", "ABBC", "DEEF", "DGHF", "I..J"], goal: ["....", "....", "....", ".BB.", ".BB."] },
};

export const exampleOf = (family: Family): Painting => ({ family, title: "", ...EXAMPLES[family] });

const emptyOf = (family: Family) => (family === "sokoban" ? "-" : ".");

export function readPainting(parameters: URLSearchParams): Painting {
  const family = (Object.keys(FAMILIES) as Family[]).find((each) => each === parameters.get("puzzle")) ?? "sokoban";
  const grid = (name: string) =>
    (parameters.get(name) ?? "")
      .split("/", MOST_SIDE)
      .filter(Boolean)
      .map((row) => row.slice(0, MOST_SIDE));
  const title = parameters.get("title") ?? "";
  return grid("rows").length ? { family, title, rows: grid("rows"), goal: grid("goal") } : exampleOf(family);
}

export function addressOfPainting({ family, title, rows, goal }: Painting): string {
  const pairs = { puzzle: family, title, rows: rows.join("/"), goal: family === "blocks" ? goal.join("/") : "" };
  const query = new URLSearchParams(Object.entries(pairs).filter(([, value]) => value));
  return `/level?${query.toString().replaceAll("%2F", "/")}`;
}

/** As a level file has it. */
export function textOf({ family, title, rows, goal }: Painting): string {
  const hasGoal = family === "blocks" && goal.some((row) => /[^.]/.test(row));
  const heading = title ? [`Title: ${title}`, ""] : [];
  return [...heading, ...rows, ...(hasGoal ? ["Goal:", ...goal] : []), ""].join("\n");
}

export const symbolAt = (rows: string[], [x, y]: Square): string | undefined => rows[y]?.[x];

export const squaresOf = (rows: string[], symbol: string): Square[] =>
  rows.flatMap((row, y) => [...row].flatMap((each, x): Square[] => (each === symbol ? [[x, y]] : [])));

const repainted = (rows: string[], squares: Square[], symbol: string): string[] =>
  rows.map((row, y) =>
    [...row].map((old, x) => (squares.some(([u, v]) => u === x && v === y) ? symbol : old)).join(""),
  );

/** What each of Sokoban's brushes turns a symbol into, where that is not the brush's own. A goal lies under the rest. */
const LAYERED: Record<string, Record<string, string>> = {
  ".": { $: "*", "@": "+", "*": "$", "+": "@", ".": "-" },
  $: { ".": "*", "+": "*", "*": ".", $: "-" },
  "@": { ".": "+", "*": "+", "+": "+" },
  "#": { "#": "-" },
};

/** The brush of sliding blocks that puts a block's goal down. */
export const GOAL_BRUSH = "goal ";

/** The goal with this block's first square here, or as near as it fits. Where it is already, it is removed. */
function placeGoal({ rows, goal }: Painting, block: string, [x, y]: Square): string[] {
  const old = goal.length ? goal : rows.map((row) => ".".repeat(row.length));
  const squares = squaresOf(rows, block);
  const without = old.map((row) => row.replaceAll(block, "."));
  if (!squares.length || symbolAt(old, [x, y]) === block) return without;
  const xs = squares.map(([u]) => u);
  const ys = squares.map(([, v]) => v);
  const across = Math.min(x - Math.min(...xs), (rows[0]?.length ?? 0) - 1 - Math.max(...xs));
  const down = Math.min(y - Math.min(...ys), rows.length - 1 - Math.max(...ys));
  const place = squares.map(([u, v]): Square => [u + across, v + down]);
  const overlapped = place.map((square) => symbolAt(without, square) ?? ".");
  const free = without.map((row) => [...row].map((each) => (overlapped.includes(each) ? "." : each)).join(""));
  return repainted(free, place, block);
}

export function painted(painting: Painting, brush: string, square: Square): Painting {
  const { family, rows, goal } = painting;
  const old = symbolAt(rows, square) ?? "";
  if (brush.startsWith(GOAL_BRUSH)) return { ...painting, goal: placeGoal(painting, brush.slice(-1), square) };
  if (family === "sokoban") {
    const kept = brush === "@" ? rows.map((row) => row.replaceAll("@", "-").replaceAll("+", ".")) : rows;
    return { ...painting, rows: repainted(kept, [square], LAYERED[brush]?.[old] ?? brush) };
  }
  // A block that changes its shape no longer fits its goal.
  const changed = [brush, old];
  return {
    ...painting,
    rows: repainted(rows, [square], old === brush ? "." : brush),
    goal: goal.map((row) => [...row].map((each) => (changed.includes(each) ? "." : each)).join("")),
  };
}

/** Cuts or adds at the right and the bottom. Sokoban's outer wall moves with the edge. */
export function resized(painting: Painting, width: number, height: number): Painting {
  const fit = (rows: string[], blank: string) =>
    Array.from({ length: height }, (_, y) => (rows[y] ?? "").padEnd(width, blank).slice(0, width));
  const { family, rows, goal } = painting;
  if (family !== "sokoban") return { ...painting, rows: fit(rows, "."), goal: goal.length ? fit(goal, ".") : [] };
  const within = rows.slice(0, -1).map((row) => row.slice(0, -1));
  const walled = fit(within, "-").map((row, y) =>
    y === 0 || y === height - 1 ? "#".repeat(width) : `#${row.slice(1, -1)}#`,
  );
  return { ...painting, rows: walled };
}

export function cleared({ family, rows }: Painting): Painting {
  const blank = { family, title: "", rows: rows.map((row) => emptyOf(family).repeat(row.length)), goal: [] };
  return resized(blank, rows[0]?.length ?? 1, rows.length);
}
