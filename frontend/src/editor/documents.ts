/** Patterns, recipes and tours as their files hold them. The server publishes their JSON Schemas. */
import type { StrategyFile } from "../strategy/document";

export type Player = "first" | "second" | "mover" | "opponent";
export type Numbers = number | { min?: number; max?: number };
export type Count = Numbers | "all";
export type Side = "moves" | "parents";

/** The server puts a sign into words, so the pages read only those that they can edit. */
export interface Sign {
  cells?: string;
  measure?: string;
  attribute?: string;
  value?: string;
  at_least?: number;
  at_most?: number;
  count?: Numbers;
}

export const MOST_SIGNS = 8;

/** Every game with a board or counters has this measure. */
export const NEW_MEASURE_SIGN: Sign = { measure: "legal_moves", at_least: 1 };

export interface Concept {
  name?: string;
  signs: Sign[];
  note?: string;
}

export interface Plan {
  context?: Sign[];
  unless?: Sign[];
}

interface Tactic {
  name: string;
  plans: Plan[];
  note?: string;
}

export interface Test {
  mover?: Player;
  winner?: Player;
  drawn?: boolean;
  value?: "win" | "draw" | "loss";
  leaf?: boolean;
  pattern?: string;
  variant?: string;
  depth?: Numbers;
  win_kind?: string;
  pieces?: Partial<Record<Player, Numbers>>;
  board?: { cells: string; symmetric?: boolean };
  concept?: Concept;
  tactic?: string;
  where?: Record<string, string>;
  moves?: Record<string, Branch>;
  parents?: Record<string, Branch>;
  all?: Test[];
  any?: Test[];
  not?: Test;
}

export interface Branch {
  to?: Test;
  count?: Count;
  move?: { captures?: boolean; where?: Record<string, string> };
  repeat?: boolean;
  through?: Test;
}

export type Collapse =
  | "mark"
  | { leaf: string[]; outcome: Player | "draw" | "none" }
  | { absorb: string[] }
  | { merge: string[]; among?: string }
  | { contract: string[]; join?: boolean };

export interface Pattern extends Pick<Test, Side> {
  root?: Test;
  loop?: { length: Numbers; links?: Numbers; through?: Test };
  shape?: { nodes: Record<string, Test>; moves: [string, string][] };
  collapse: Collapse;
  outermost?: boolean;
  label: string;
  caption?: string;
  variants?: Record<string, object>;
}

export interface Named {
  format?: number;
  name: string;
}

export type NamedPattern = Named & Pattern;

export interface Step {
  name: string;
  patterns: string[];
  assumes?: string;
  player?: "first" | "second";
  round?: number;
  when?: string[];
  unless?: string[];
  skip?: boolean;
}

export interface Repeat {
  repeat: Step[];
  rounds?: number;
  first_round?: number;
}

export interface Recipe extends Named {
  patterns?: Record<string, Pattern>;
  steps?: (Step | Repeat)[];
  tactics?: Tactic[];
}

export interface Tour extends Named {
  title: string;
  stops: { link: string; caption: string }[];
}

export interface Documents {
  pattern: NamedPattern;
  recipe: Recipe;
  tour: Tour;
  concept: Concept & Named & { game?: string };
  tactic: Tactic & Named & { game?: string };
  game: Named & { title: string };
  strategy: StrategyFile;
}

export type Kind = keyof Documents;

export const NEW_PATTERN: NamedPattern = { name: "my-pattern", collapse: "mark", label: "My pattern" };
export const NEW_RECIPE: Recipe = { name: "my-recipe" };
