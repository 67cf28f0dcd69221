/** The address is the whole state. `routes.ts` reads and writes it. */
import type { Symmetry } from "../api/types";
import { type Camera, camera, choice, type Codec, list, packed, reference, sequence, text, whole } from "./codecs";

export interface Space {
  game: string;
  from?: string;
  symmetry: Symmetry;
  recipe: string;
}

export interface Address extends Space {
  page: "graph" | "gallery" | "guide" | "play" | "learners";
  step: number;
  /** Whether the page is framed within another site's. */
  embed: "off" | "on";
  compare?: string;
  scale: "linear" | "log";
  /** The text in the Find dialog, while it is open. */
  find?: string;
  /** How far the opponent looks ahead, while the graph is coloured by offence. */
  lookahead?: number;
  /** The action sequence being played: its group, how many moves are made, and those chosen over the main line's. */
  line: string[];
  told: "redescribed" | "absolute" | "abbreviated";

  /** Another recipe, to compare with. */
  versus?: string;
  /** The editor's open panel. */
  edit?: "pattern" | "recipe" | "library";
  /** The pattern being edited, packed, and its name in the recipe if it came from there. */
  draft?: string;
  slot?: string;
  /** The nodes selected as an example, while one is being chosen. */
  picked?: string[];
  /** The tour being taken, and the one being written. */
  tour?: string;
  stop: number;
  writing?: string;
  /** The `name@revision` that the recipe, the pattern and the written tour were last saved as. */
  saved?: string;
  kept?: string;
  written?: string;

  in: string[];
  open: string[];
  full: string[];
  closed: string[];
  focus?: string;
  at?: string;
  /** Asks the explorer to move to a picture that draws `at`, if this one does not. The explorer then clears it. */
  reveal: "off" | "on";
  /** The stage selected in the overview. */
  stage?: string;
  panels: "on" | "off";
  /** The node selected in the panel of contents. */
  part?: string;
  camera?: Camera;

  scope: "visible" | "made" | "positions";
  filters: Record<string, string[]>;
  split: string[];
  /** The row of the split whose boards are shown. */
  pick: string[];
  show: "boards" | "table" | "chart" | "moves" | "tactics" | "drill";
  /** How many boards have been scrolled past. */
  offset: number;
  /** A packed concept that the boards must show. */
  has?: string;
  /** The label that concepts tell the gallery from, in place of the other candidates. */
  against?: string;
  /** The one found concept that is outlined, counted from 1. 0 is all of them. */
  concept_rank: number;
  /** The person's own concept, packed. It is outlined in place of those found. */
  painting?: string;
  /** In place of the gallery, the boards that the outlined concepts take, miss, or wrongly take. */
  judged?: "hits" | "missed" | "wrong";
  /** The open tactic, counted from 1. Plain `tactic` is a filter. */
  tactic_rank: number;
  /** How many drills have gone before this one, and the move tried in it. */
  drill: number;
  answer?: string;

  /** Who plays each side, as the API names them. */
  first: string;
  second: string;
  /** The moves made since `at`. */
  moves: string[];
  /** How many of them are shown, while an earlier position is looked at. */
  ply?: number;
  hints: "off" | "on";
  seed: number;
  learner: "hoyle" | "slim" | "human" | "concepts";
  contests?: number;
  /** Packed: for each learner, its own options. */
  options?: string;
}

export type Parameter = Exclude<keyof Address, "game" | "page" | "filters">;

export const CODECS: { [P in Parameter]: Codec<Address[P]> } = {
  from: text(undefined),
  symmetry: choice("on", "simple", "off"),
  recipe: { ...reference, absent: "default" },
  versus: reference,
  edit: { ...choice("pattern", "recipe", "library"), absent: undefined },
  draft: packed,
  slot: text(undefined),
  picked: { ...list(), absent: undefined },
  tour: reference,
  stop: whole,
  writing: packed,
  saved: text(undefined),
  kept: text(undefined),
  written: text(undefined),
  in: list(),
  open: list(),
  full: list(),
  closed: list(),
  focus: text(undefined),
  at: text(undefined),
  reveal: choice("off", "on"),
  stage: text(undefined),
  panels: choice("off", "on"),
  part: text(undefined),
  camera,
  scope: choice("visible", "made", "positions"),
  split: list(["label"]),
  pick: sequence,
  show: choice("boards", "table", "chart", "moves", "tactics", "drill"),
  offset: whole,
  has: packed,
  against: text(undefined),
  concept_rank: whole,
  painting: packed,
  judged: { ...choice("hits", "missed", "wrong"), absent: undefined },
  tactic_rank: whole,
  drill: whole,
  answer: text(undefined),
  first: text("person"),
  second: text("lookahead-1"),
  moves: sequence,
  ply: { ...whole, absent: undefined },
  hints: choice("off", "on"),
  learner: choice("hoyle", "slim", "human", "concepts"),
  seed: whole,
  contests: { ...whole, absent: undefined },
  options: packed,
  lookahead: { ...whole, absent: undefined },
  line: sequence,
  told: choice("redescribed", "absolute", "abbreviated"),
  embed: choice("off", "on"),
  compare: reference,
  scale: choice("linear", "log"),
  find: text(undefined),
  step: whole,
};

/** What stays as a person moves about one folding. */
export const CARRIED = [
  "embed",
  "compare",
  "versus",
  "scale",
  "lookahead",
  "told",
  "edit",
  "draft",
  "slot",
  "tour",
  "stop",
  "writing",
  "saved",
  "kept",
  "written",
] as const;
const ABSENT = Object.fromEntries(Object.entries(CODECS).map(([name, codec]) => [name, codec.absent])) as Pick<
  Address,
  Parameter
>;

export const addressOf = (game: string): Address => ({ ...ABSENT, game, page: "graph", filters: {} });

export const spaceOf = ({ game, from, symmetry, recipe }: Space): Space => ({ game, from, symmetry, recipe });

/** What decides the explorer's picture. */
export function sceneOf(address: Address) {
  const { step, open, full, closed, focus, at, lookahead } = address;
  return { step, in: address.in, open, full, closed, focus, at, lookahead };
}

/** A game from its own start, under its default recipe. */
export const spaceFor = (game: string): Space => spaceOf(addressOf(game));

/** The same folding, step and plot, on a fresh page. */
export const fresh = (address: Address, page: Address["page"] = "graph"): Address => ({
  ...addressOf(address.game),
  ...spaceOf(address),
  step: address.step,
  ...Object.fromEntries(CARRIED.map((name) => [name, address[name]])),
  page,
});
