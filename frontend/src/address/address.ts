/**
 * The address is the whole state of a game's page. Each page has a table of its parameters, in the order that a link
 * lists them, and an address type that follows from the table. `routes.ts` reads and writes them.
 */
import type { Symmetry } from "../api/types";
import { camera, choice, defaultsOf, list, optional, packed, path, reference, sequence, text, whole } from "./codecs";
import type { Values } from "./codecs";

/** Which state space is folded, and how. */
export interface Space {
  game: string;
  from?: string;
  symmetry: Symmetry;
  recipe: string;
  /** Keeps only the positions that this strategy reaches. */
  strategy?: string;
}

export const SPACE_PARAMETERS = {
  from: text(undefined),
  symmetry: choice("on", "simple", "off"),
  recipe: { ...reference, absent: "default" },
  strategy: reference,
};

/** What stays as a person moves from page to page. */
const CARRIED_PARAMETERS = {
  /** Whether the page is framed within another site's. */
  embed: choice("off", "on"),
  /** Another game, and another recipe, to compare with. */
  compare: reference,
  versus: reference,
  scale: choice("linear", "log"),
  /** How a view is drawn, if not as suits its space, and what colours the map. */
  view_as: optional(choice("map", "layers")),
  colour_by: text(undefined),
  /** How far the opponent looks ahead, while the graph is coloured by offence. */
  lookahead: optional(whole),
  /** How action sequences are worded. */
  told: choice("redescribed", "absolute", "abbreviated"),
  /** The editor's open panel. */
  edit: optional(choice("pattern", "recipe", "library")),
  /** The pattern being edited, packed, and its name in the recipe if it came from there. */
  draft: packed,
  slot: text(undefined),
  /** The tour being taken, its current stop, and the tour being written. */
  tour: reference,
  stop: whole,
  writing: packed,
  /** The `name@revision` that the recipe, the pattern and the written tour were last saved as. */
  saved: text(undefined),
  kept: text(undefined),
  written: text(undefined),
  /** The person's own strategy file, packed, and the `name@revision` that it was last saved as. */
  own: packed,
  own_saved: text(undefined),
};

/** What every page takes. */
export const COMMON_PARAMETERS = {
  ...CARRIED_PARAMETERS,
  /** The action sequence being played: its group, how many moves are made, and those chosen over the main line's. */
  line: sequence,
  /** The text in the Find dialog, while it is open. */
  find: text(undefined),
  step: whole,
};

const GRAPH_PARAMETERS = {
  /** In a large view: the pool zoomed into, how it is split, and how many of its boards or pools are paged past. */
  pool: path,
  by: optional(choice("stage", "label", "concept", "tactic", "boards")),
  offset: whole,
  /** Groups: those zoomed into, those open by one level, those fully open, and those closed again within these. */
  in: list(),
  open: list(),
  full: list(),
  closed: list(),
  focus: text(undefined),
  /** The selected position. */
  at: text(undefined),
  /** Asks the explorer to move to a picture that draws `at`, if this one does not. The explorer then clears it. */
  reveal: choice("off", "on"),
  /** The selected pool: a stage of the whole view by its name, and any other by its path. */
  stage: text(undefined),
  pick: path,
  panels: choice("off", "on"),
  /** The node selected in the panel of contents. */
  part: text(undefined),
  /** The nodes selected as an example, while one is being chosen. */
  picked: optional(list()),
  camera,
  /** The map's camera, and whether it lights the shortest solution. */
  area: camera,
  solution: choice("on", "off"),
};

const GALLERY_PARAMETERS = {
  scope: choice("visible", "made", "positions"),
  split: list(["label"]),
  /** The row of the split whose boards are shown. */
  pick: sequence,
  show: choice("boards", "table", "chart", "moves", "tactics", "drill"),
  /** How many boards have been scrolled past. */
  offset: whole,
  /** A packed concept that the boards must show. */
  has: packed,
  /** The label, or `value=…`, that concepts tell the gallery from, in place of the other candidates. */
  against: text(undefined),
  /** The one found concept that is outlined, as its packed signs. Older links give its rank, counted from 1. */
  concept_signs: packed,
  concept_rank: whole,
  /** The person's own concept, packed. It is outlined in place of those found. */
  painting: packed,
  /** In place of the gallery, the boards that the outlined concepts take, miss, or wrongly take. */
  judged: optional(choice("hits", "missed", "wrong")),
  /** The open tactic, as its packed plans. Older links give its rank, counted from 1. Plain `tactic` is a filter. */
  tactic_plans: packed,
  tactic_rank: whole,
  seed: whole,
  /** How many drills have gone before this one, and the move tried in it. */
  drill: whole,
  answer: text(undefined),
};

const GUIDE_PARAMETERS = {
  /** The strategies that are taught, as a link names them. */
  teach: { ...reference, absent: "found" },
};

const PLAY_PARAMETERS = {
  /** Who plays each side, as the API names them. */
  first: text<string>("person"),
  second: text<string>("lookahead-1"),
  seed: whole,
  /** Packed: for each learner, its own options. */
  options: packed,
  /** The position that play began from, and the moves made since. */
  at: text(undefined),
  moves: sequence,
  /** How many of the moves are shown, while an earlier position is looked at. */
  ply: optional(whole),
  hints: choice("off", "on"),
  /** The strategy that coaches the people playing. */
  coach: reference,
};

const STRATEGY_PARAMETERS = {
  show: choice("found", "own", "drill"),
  /** The player and the search, as a strategy's link names them. */
  search: text(undefined),
  /** Whether a search goes on from the person's own rules. */
  mend: choice("off", "on"),
  /** The strategy being drilled, how many positions have gone before this one, and the move tried in it. */
  coach: reference,
  drill: whole,
  answer: text(undefined),
};

const LEARNERS_PARAMETERS = {
  learner: choice("hoyle", "slim", "human", "concepts"),
  /** What is audited: nothing, the trained learner, or in its place a person's own policy. */
  audit: choice("off", "learner", "own"),
  seed: whole,
  contests: optional(whole),
  /** Packed: for each learner, its own options. */
  options: packed,
  /** The position put to the learner, or SLIM's plan. */
  at: text(undefined),
  /** Hoyle's traced Advisors, or SLIM's opponent. */
  part: text(undefined),
};

export const PAGE_PARAMETERS = {
  graph: GRAPH_PARAMETERS,
  gallery: GALLERY_PARAMETERS,
  guide: GUIDE_PARAMETERS,
  strategy: STRATEGY_PARAMETERS,
  play: PLAY_PARAMETERS,
  learners: LEARNERS_PARAMETERS,
};

export interface CommonAddress extends Space, Values<typeof COMMON_PARAMETERS> {}

export interface GraphAddress extends CommonAddress, Values<typeof GRAPH_PARAMETERS> {
  page: "graph";
}

export interface GalleryAddress extends CommonAddress, Values<typeof GALLERY_PARAMETERS> {
  page: "gallery";
  /** Any parameter that the gallery does not know is a field to filter by. */
  filters: Record<string, string[]>;
}

export interface GuideAddress extends CommonAddress, Values<typeof GUIDE_PARAMETERS> {
  page: "guide";
}

export interface StrategyAddress extends CommonAddress, Values<typeof STRATEGY_PARAMETERS> {
  page: "strategy";
}

export interface PlayAddress extends CommonAddress, Values<typeof PLAY_PARAMETERS> {
  page: "play";
}

export interface LearnersAddress extends CommonAddress, Values<typeof LEARNERS_PARAMETERS> {
  page: "learners";
}

export type Address = GraphAddress | GalleryAddress | GuideAddress | StrategyAddress | PlayAddress | LearnersAddress;
export type Page = Address["page"];
export type AddressOn<P extends Page> = Extract<Address, { page: P }>;

/** New values for some of an address's parameters. */
export type Changes<A extends CommonAddress> = Partial<Omit<A, "page">>;

/** A game's page with every parameter at its default. */
export function addressOf(game: string): GraphAddress;
export function addressOf<P extends Page>(game: string, page: P): AddressOn<P>;
export function addressOf(game: string, page: Page = "graph"): object {
  const defaults = defaultsOf({ ...SPACE_PARAMETERS, ...PAGE_PARAMETERS[page], ...COMMON_PARAMETERS });
  return { ...defaults, ...(page === "gallery" && { filters: {} }), game, page };
}

export const spaceOf = ({ game, from, symmetry, recipe, strategy }: Space): Space => ({
  game,
  from,
  symmetry,
  recipe,
  strategy,
});

/** A game from its own start, under its default recipe. */
export const spaceFor = (game: string): Space => spaceOf(addressOf(game));

/** What decides the explorer's picture. */
export function sceneOf(address: GraphAddress) {
  const { step, open, full, closed, focus, at, lookahead } = address;
  return { step, in: address.in, open, full, closed, focus, at, lookahead };
}

/** The same folding, step and carried parameters, on a page whose own parameters are at their defaults. */
export function openPage<P extends Page>(address: CommonAddress, page: P): AddressOn<P> {
  const carried = Object.entries(address).filter(([name]) => name in CARRIED_PARAMETERS);
  // Only the graph and the galleries can do with a part of the game.
  const strategy = page === "graph" || page === "gallery" ? address.strategy : undefined;
  const step = strategy === address.strategy ? address.step : 0;
  return { ...addressOf(address.game, page), ...spaceOf(address), ...Object.fromEntries(carried), strategy, step };
}

/** The address itself if it is the graph's, and else the graph of the same folding. */
export const toGraph = (address: Address): GraphAddress =>
  address.page === "graph" ? address : openPage(address, "graph");
