/** From a link to an address, and back. */
import type { Problem } from "../api/types";
import { type Address, addressOf, CARRIED, CODECS, type Parameter } from "./address";
import { type Codec, list } from "./codecs";
import { isPacked, unpack } from "./packing";

/** The pages where people bring their own games. Each reads its own parameters. */
const WORKSHOPS = ["design", "go", "import", "gomoku"] as const;

export type Route =
  | { kind: "home" }
  | { kind: (typeof WORKSHOPS)[number]; parameters: URLSearchParams }
  | { kind: "game"; address: Address; damage?: Problem }
  | { kind: "lost"; path: string };

/** In a path, this stands for the game that the fragment carries. */
const CARRIED_GAME = "own";

const SPACE: Parameter[] = ["from", "symmetry", "recipe"];
const SHARED: Parameter[] = [...CARRIED, "line", "find", "step"];
const OWN: Record<Address["page"], Parameter[]> = {
  graph: ["in", "open", "full", "closed", "focus", "at", "reveal", "stage", "panels", "part", "picked", "camera"],
  gallery: [
    "scope",
    "split",
    "pick",
    "show",
    "offset",
    "has",
    "against",
    "concept_rank",
    "painting",
    "judged",
    "tactic_rank",
    "seed",
    "drill",
    "answer",
  ],
  guide: [],
  play: ["first", "second", "seed", "options", "at", "moves", "ply", "hints"],
  learners: ["learner", "seed", "contests", "options", "at", "part"],
};
/** What other sites add to links that pass through them. */
const TRACKING = /^(utm_\w+|fbclid|gclid|mc_\w+)$/;

const isParameter = (page: Address["page"], name: string): name is Parameter =>
  [...SPACE, ...OWN[page], ...SHARED].includes(name as Parameter);

/** The address with one parameter or filter changed to `value`, or without it. */
export function withParameter(address: Address, name: string, value: string | null | undefined): Address {
  if (name === "game") return { ...address, game: value ?? address.game };
  if (isParameter(address.page, name)) {
    const codec = CODECS[name];
    return { ...address, [name]: (value == null ? undefined : codec.read(value)) ?? codec.absent };
  }
  const values = list().read(value ?? "") ?? [];
  const others = Object.entries(address.filters).filter(([field]) => field !== name);
  return { ...address, filters: Object.fromEntries(values.length ? [...others, [name, values]] : others) };
}

export function readRoute(path: string, search: string, fragment = ""): Route {
  if (path === "/") return { kind: "home" };
  const parameters = new URLSearchParams([...new URLSearchParams(search), ...new URLSearchParams(fragment.slice(1))]);
  const workshop = WORKSHOPS.find((name) => path.replace(/\/$/, "") === `/${name}`);
  if (workshop) return { kind: workshop, parameters };
  const [, named, page = "graph"] = /^\/games\/([\w-]+)(?:\/(gallery|guide|play|learners))?\/?$/.exec(path) ?? [];
  const game = named === CARRIED_GAME ? (parameters.get("game") ?? named) : named;
  if (!game) return { kind: "lost", path };
  if (named === CARRIED_GAME) parameters.delete("game");
  let address: Address = { ...addressOf(game), page: page as Address["page"] };
  let damage: Problem | undefined;
  if (named === CARRIED_GAME && !unpack(game))
    damage = {
      code: "bad-input",
      message: "The game in this link is cut short or garbled. Copy the whole link again.",
    };
  for (const [name, value] of parameters) {
    if (TRACKING.test(name)) continue;
    if (isParameter(address.page, name)) {
      const codec = CODECS[name];
      if (codec.read(value) === undefined) {
        damage ??= { code: "bad-input", message: `“${name}” must be ${codec.expected}, not “${value.slice(0, 24)}”.` };
      }
    } else if (page !== "gallery") {
      damage ??= { code: "bad-input", message: `This page has no parameter called “${name.slice(0, 60)}”.` };
      continue;
    }
    address = withParameter(address, name, value);
  }
  return { kind: "game", address, damage };
}

/** Leaves the punctuation of positions and lists readable. */
const encode = (value: string): string => encodeURIComponent(value).replace(/%(2C|3A|40)/g, decodeURIComponent);

function written<P extends Parameter>(address: Address, name: P): [string, string][] {
  const codec: Codec<Address[P]> = CODECS[name];
  const value = address[name];
  if (value === undefined) return [];
  const same = codec.absent !== undefined && codec.write(codec.absent) === codec.write(value);
  return same ? [] : [[name, codec.write(value)]];
}

export function href(address: Address): string {
  const filters = address.page === "gallery" ? Object.entries(address.filters) : [];
  const pairs = [
    ...SPACE.flatMap((name) => written(address, name)),
    ...filters.map(([field, values]): [string, string] => [field, values.join(",")]),
    ...[...OWN[address.page], ...SHARED].flatMap((name) => written(address, name)),
  ];
  // Chat and mail programs cut the dots off the end of a link, so the step comes last.
  if (pairs.length && !address.step) pairs.push(["step", "0"]);
  const carried: [string, string][] = isPacked(address.game) ? [["game", address.game]] : [];
  // Packed documents are long, and travel in the fragment.
  const [query, fragment] = [false, true].map((long) =>
    [...carried, ...pairs]
      .filter(([name, value]) => (isPacked(value) && name !== "find") === long)
      .map(([name, value]) => `${encode(name)}=${encode(value)}`)
      .join("&"),
  );
  return `/games/${carried.length ? CARRIED_GAME : address.game}${address.page === "graph" ? "" : `/${address.page}`}${query ? `?${query}` : ""}${fragment ? `#${fragment}` : ""}`;
}
