/** A strategy file, as the editor holds it, and the edits that it makes. */
import limits from "../../../backend/statefold/explain/strategy/limits.json";
import { unpack } from "../address/packing";
import { type Side, SIDES } from "../api/types";

export type Aim = "win" | "draw";

export interface Criterion {
  measure: string;
  at_least?: number | null;
  at_most?: number | null;
}

export interface Rule {
  when?: Criterion | null;
  least?: string | null;
  most?: string | null;
  prefer?: Criterion[];
  avoid?: Criterion[];
}

export interface Strategy {
  player: Side;
  aim: Aim;
  lookahead?: number;
  rules?: Rule[];
  boards?: { position: string; move: string }[];
}

/** From a person's name for a measure to the measure. */
export type Names = Record<string, string>;

export interface StrategyFile {
  name: string;
  game?: string;
  strategies: Strategy[];
  names?: Names;
}

export const MAX_RULES = limits.max_rules;
export const MAX_TESTS = limits.max_tests;
export const NEW_FILE: StrategyFile = { name: "My rule of thumb", strategies: [] };

const isObject = (value: unknown): value is Record<string, unknown> => value instanceof Object;
const isText = (value: unknown): boolean => typeof value === "string";
const isListOf = (value: unknown, fits: (each: Record<string, unknown>) => boolean): boolean =>
  value === undefined || (Array.isArray(value) && value.every((each) => isObject(each) && fits(each)));

const isRule = ({ when, least, most, prefer, avoid }: Record<string, unknown>): boolean =>
  [least, most].every((measure) => isText(measure ?? "")) &&
  [prefer, avoid, when ? [when] : []].every((tests) => isListOf(tests, ({ measure }) => isText(measure)));

const isStrategy = ({ player, rules, boards }: Record<string, unknown>): boolean =>
  SIDES.some((side) => side === player) &&
  isListOf(rules, isRule) &&
  isListOf(boards, ({ position, move }) => isText(position) && isText(move));

/** Undefined if it has not the shape of a strategy file. What it says is still to be checked by the server. */
export function unpackFile(packed: string): StrategyFile | undefined {
  const file = unpack(packed);
  if (!isObject(file) || !file.strategies || !isListOf(file.strategies, isStrategy)) return undefined;
  if (!isText(file.name ?? "") || !Object.values(file.names ?? {}).every(isText)) return undefined;
  return { ...file, name: file.name ?? NEW_FILE.name } as StrategyFile;
}

export const strategyFor = (file: StrategyFile | undefined, player: Side): Strategy | undefined =>
  file?.strategies.find((each) => each.player === player);

/** The file with this strategy in place of any other for its player. */
export function withStrategy(file: StrategyFile, strategy: Strategy): StrategyFile {
  const strategies = SIDES.flatMap((side) => (side === strategy.player ? strategy : (strategyFor(file, side) ?? [])));
  return { ...file, strategies };
}

/** One strategy, with the names that its file gives to measures, and nothing that leaves its play and words alone. */
export const alone = ({ names }: Pick<StrategyFile, "names">, strategy: Strategy) => ({
  strategies: [strategy],
  names,
});

export const nameOf = (names: Names, measure: string): string | undefined =>
  Object.entries(names).find(([, named]) => named === measure)?.[0];

/** An empty name takes the measure's name away. A name that another measure had passes to this one. */
export function withName(names: Names, measure: string, name: string): Names {
  const others = Object.entries(names).filter(([, named]) => named !== measure);
  return Object.fromEntries(name ? [...others, [name, measure]] : others);
}
