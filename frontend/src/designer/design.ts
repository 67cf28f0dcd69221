/** A game file, as the designer holds it. Unlike a saved one, it need not be playable yet. */
import type { Drawing } from "../api/types";
import { LONGEST_NAME } from "../editor/patterns";
import type { DrawnDesign } from "./drawn/design";

export type Side = "first" | "second";
export type Place = [x: number, y: number];
export type Sides<T> = Partial<Record<Side, T>>;

export interface Player {
  name: string;
  letter: string;
  shape: Drawing["pieces"][number]["shape"];
}

export interface Ending extends Sides<string[]> {
  result: "win" | "loss" | "draw";
  kind?: string;
  pieces?: number;
}

export interface Condition {
  from?: string[];
  to?: string[];
  beside: "enemy" | "friend" | "no-enemy" | "no-friend";
}

export interface Design {
  format: number;
  name: string;
  title: string;
  players: [Player, Player];
  board: {
    style?: "cells" | "links";
    points: Record<string, Place>;
    links?: string[][];
    one_way?: Sides<string[][]>;
    attacks?: Sides<string[][]>;
    lines?: string[][];
  };
  phases: ("place" | "slide")[];
  pieces?: number;
  capture?: "line" | "displacement";
  mills?: { take_from_mill?: "always" | "never"; double_takes?: number; on_last_placement?: boolean };
  flying?: number;
  gravity?: boolean;
  banned_openings?: string[];
  conditions?: Condition[];
  blocked_while_placing?: boolean;
  endings: Partial<Record<"line_made" | "point_reached" | "too_few_pieces" | "board_full" | "no_move", Ending>>;
  misere?: boolean;
  start?: string;
}

/** A game file of either form: with fixed options, or with drawn moves. */
export type AnyDesign = Design | DrawnDesign;

export const MAX_POINTS = 27;

export const BLANK: Design = {
  format: 1,
  name: "my-game",
  title: "My game",
  players: [
    { name: "black", letter: "B", shape: "dark-disc" },
    { name: "white", letter: "W", shape: "light-disc" },
  ],
  board: { points: {} },
  phases: ["place"],
  endings: { line_made: { result: "win" }, board_full: { result: "draw" } },
};

/** Whether it has a game file's outline. The server checks the rest. */
export function isDesign(document: object | undefined): document is Design {
  const { name, title, players, board, phases, endings } = (document ?? {}) as Partial<Design>;
  return typeof name === "string" && !!title && players?.length === 2 && !!board?.points && !!phases && !!endings;
}

const isEmpty = (value: unknown) => value === undefined || (value instanceof Object && !Object.keys(value).length);
const REQUIRED = ["board", "points", "endings", "moves"];

/** Without the fields that say nothing. */
export function tidy<T>(value: T): T {
  if (Array.isArray(value)) return value.map(tidy) as T;
  if (!(value instanceof Object)) return value;
  const fields = Object.entries(value).map(([name, field]) => [name, tidy(field)] as const);
  return Object.fromEntries(fields.filter(([name, field]) => REQUIRED.includes(name) || !isEmpty(field))) as T;
}

export const playerOf = (design: Design, side: Side): Player => design.players[side === "first" ? 0 : 1];

/** A title's words, in any script, joined by hyphens. Latin letters lose their accents. */
export function fileName(title: string): string {
  const plain = title
    .normalize("NFKD")
    .replace(/(\p{Script=Latin})\p{M}+|['’]/gu, "$1")
    .normalize("NFC")
    .toLowerCase();
  const words = plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu);
  return words ? [...words.join("-")].slice(0, LONGEST_NAME).join("").replace(/-$/, "") : BLANK.name;
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (value instanceof Object)
    return `{${Object.entries(value)
      .map(([name, field]) => `${inline(name)}: ${inline(field)}`)
      .join(", ")}}`;
  const plain = typeof value === "string" && /^(?!null$)\p{L}([\p{L}\d _'-]*[\p{L}\d])?$/iu.test(value);
  return plain ? value : JSON.stringify(value);
}

const WIDTH = 44;

/** The server writes only playable games as YAML, and a design is shown while it is still unfinished. */
export function asYaml(fields: object, indent = ""): string {
  const lines = Object.entries(fields).map(([name, value]: [string, unknown]) => {
    const head = `${indent}${inline(name)}:`;
    const inner = `${indent}  `;
    // A board's rows show its shape, one under another.
    if (name === "rows" && Array.isArray(value))
      return `${head}\n${value.map((row) => `${inner}- ${JSON.stringify(row)}\n`).join("")}`;
    if (!(value instanceof Object) || `${head} ${inline(value)}`.length <= WIDTH) return `${head} ${inline(value)}\n`;
    if (!Array.isArray(value)) return `${head}\n${asYaml(value, inner)}`;
    const rows: string[] = [];
    for (const text of value.map(inline)) {
      const longer = `${rows.at(-1)}, ${text}`;
      if (rows.length && longer.length < WIDTH) rows[rows.length - 1] = longer;
      else rows.push(inner + text);
    }
    return `${head} [\n${rows.join(",\n")}]\n`;
  });
  return lines.join("");
}
