/** A painted problem, as the page's address holds it. The server checks it. */
import type { Schemas } from "../api/types";

const PLAYERS = ["black", "white"] as const;
export type Player = (typeof PLAYERS)[number];

export interface Painting {
  /** Rows from the top, joined by slashes. */
  board: string;
  target: string[];
  region: string[];
  title?: string;
  first?: Player;
}

export type Brush = "B" | "W" | "." | "target" | "region";

export const COLUMNS = "abcdefghjklmnopqrstuvwxyz";

export const blank = (side: number): string => Array(side).fill(".".repeat(side)).join("/");

const EXAMPLE = "........./........./........./........./........./.BBBBBB../.BWWWWBB./.BW..WWB./.BW...WB.";

export function readPainting(parameters: URLSearchParams): Painting {
  const list = (name: string) => parameters.get(name)?.toLowerCase().split(",").filter(Boolean) ?? [];
  return {
    board: parameters.get("board") ?? EXAMPLE,
    target: list("target"),
    region: list("region"),
    title: parameters.get("title") || undefined,
    first: PLAYERS.find((player) => player === parameters.get("first")),
  };
}

export const paintingOf = ({ board, target, region, title, first }: Schemas["GoProblem"]): Painting => ({
  board,
  target,
  region,
  title,
  first: first ?? undefined,
});

export function addressOfPainting({ board, target, region, title, first }: Painting): string {
  // Chat and mail programs cut the dots off the end of a link, so the board ends in a slash.
  const values = { board: board.replace(/\/*$/, "/"), target: target.join(), region: region.join(), title, first };
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value ? [`${name}=${encodeURIComponent(value).replace(/%2[CF]/g, decodeURIComponent)}`] : [],
  );
  return `/go?${pairs.join("&")}`;
}

export const documentOf = (painting: Painting, first = painting.first) => ({ family: "go", ...painting, first });

/** As much of the board as can be drawn, however damaged the link. */
export function rowsOf({ board }: Painting): string[] {
  const rows = board.toUpperCase().split("/").filter(Boolean).slice(0, COLUMNS.length);
  const width = Math.min(Math.max(...rows.map((row) => row.length)), COLUMNS.length);
  const mended = rows.map((row) => row.replace(/[^BW]/g, ".").padEnd(width, ".").slice(0, width));
  return rows.length ? mended : blank(9).split("/");
}

export const nameOf = (rows: string[], x: number, y: number): string => `${COLUMNS[x]}${rows.length - y}`;

/** A brush takes back what it finds already there. */
export function painted(painting: Painting, brush: Brush, x: number, y: number): Painting {
  const rows = rowsOf(painting);
  const name = nameOf(rows, x, y);
  const without = (names: string[]) => names.filter((each) => each !== name);
  if (brush === "target" || brush === "region") {
    const names = painting[brush];
    return { ...painting, [brush]: names.includes(name) ? without(names) : [...names, name] };
  }
  const cells = rows.map((row, i) => (i === y ? [...row].with(x, row[x] === brush ? "." : brush).join("") : row));
  const region = brush === "." ? without(painting.region) : painting.region;
  return { board: cells.join("/"), target: without(painting.target), region, first: painting.first };
}

/** The lower left corner stays where it is, so points keep their names. */
export function resizeBoard(painting: Painting, side: number): Painting {
  const rows = [...blank(side).split("/"), ...rowsOf(painting)].slice(-side);
  const fits = (name: string) => COLUMNS.indexOf(name.charAt(0)) < side && Number(name.slice(1)) <= side;
  return {
    ...painting,
    board: rows.map((row) => row.padEnd(side, ".").slice(0, side)).join("/"),
    target: painting.target.filter(fits),
    region: painting.region.filter(fits),
  };
}

export const stoneCount = ({ board }: Painting): number => board.replace(/[^BW]/gi, "").length;

export const markCount = ({ target, region }: Painting): number => target.length + region.length;
