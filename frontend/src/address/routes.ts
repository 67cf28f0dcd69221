/** From a link to an address, and back. */
import type { Problem } from "../api/types";
import { type Address, addressOf, COMMON_PARAMETERS, type Page, PAGE_PARAMETERS, SPACE_PARAMETERS } from "./address";
import { type Codec, list } from "./codecs";
import { isPacked, unpack } from "./packing";

/** The pages where people bring their own games. Each reads its own parameters. */
const STANDALONE_PAGES = ["compare", "design", "go", "import", "level", "gomoku"] as const;

export type Route =
  | { kind: "home"; parameters: URLSearchParams }
  | { kind: (typeof STANDALONE_PAGES)[number]; parameters: URLSearchParams }
  | { kind: "game"; address: Address; damage?: Problem }
  | { kind: "lost"; path: string };

/** In a path, this stands for the game that the fragment carries. */
const CARRIED_GAME = "own";

/** What other sites add to links that pass through them. */
const TRACKING = /^(utm_\w+|fbclid|gclid|mc_\w+)$/;

type Codecs = Record<string, Codec<unknown>>;

function findCodec(page: Page, name: string): Codec<unknown> | undefined {
  const codecs: Codecs = { ...SPACE_PARAMETERS, ...PAGE_PARAMETERS[page], ...COMMON_PARAMETERS };
  return Object.hasOwn(codecs, name) ? codecs[name] : undefined;
}

/** The address with one parameter or filter changed to `value`, or without it. */
export function withParameter(address: Address, name: string, value: string | null | undefined): Address {
  if (name === "game") return { ...address, game: value ?? address.game };
  const codec = findCodec(address.page, name);
  if (codec) return { ...address, [name]: (value == null ? undefined : codec.read(value)) ?? codec.absent };
  if (address.page !== "gallery") return address;
  const values = list().read(value ?? "") ?? [];
  const others = Object.entries(address.filters).filter(([field]) => field !== name);
  return { ...address, filters: Object.fromEntries(values.length ? [...others, [name, values]] : others) };
}

/** `link` is a path within the pages, with its query and fragment. */
export function readRoute(link: string): Route {
  const { pathname: path, searchParams, hash } = new URL(`http://localhost${link}`);
  if (path === "/") return { kind: "home", parameters: searchParams };
  const parameters = new URLSearchParams([...searchParams, ...new URLSearchParams(hash.slice(1))]);
  const standalone = STANDALONE_PAGES.find((name) => path.replace(/\/$/, "") === `/${name}`);
  if (standalone) return { kind: standalone, parameters };
  const [, named, page = "graph"] =
    /^\/games\/([\w-]+)(?:\/(gallery|guide|strategy|play|learners))?\/?$/.exec(path) ?? [];
  const game = named === CARRIED_GAME ? (parameters.get("game") ?? named) : named;
  if (!game) return { kind: "lost", path };
  if (named === CARRIED_GAME) parameters.delete("game");
  let address: Address = addressOf(game, page as Page);
  let damage: Problem | undefined;
  if (named === CARRIED_GAME && !unpack(game))
    damage = {
      code: "bad-input",
      message: "The game in this link is cut short or garbled. Copy the whole link again.",
    };
  for (const [name, value] of parameters) {
    if (TRACKING.test(name)) continue;
    const codec = findCodec(address.page, name);
    if (codec) {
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

/** The name and text of each of these parameters that is not at its default. */
function writeParameters(address: Address, codecs: Codecs): [string, string][] {
  const values: Record<string, unknown> = { ...address };
  return Object.entries(codecs).flatMap(([name, { absent, write }]): [string, string][] => {
    const value = values[name];
    if (value == null) return [];
    const isDefault = absent != null && write(absent) === write(value);
    return isDefault ? [] : [[name, write(value)]];
  });
}

export function href(address: Address): string {
  const filters = address.page === "gallery" ? Object.entries(address.filters) : [];
  const pairs = [
    ...writeParameters(address, SPACE_PARAMETERS),
    ...filters.map(([field, values]): [string, string] => [field, values.join(",")]),
    ...writeParameters(address, { ...PAGE_PARAMETERS[address.page], ...COMMON_PARAMETERS }),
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
