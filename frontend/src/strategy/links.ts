/** A link names a strategy to the server: by the search that finds it, or as a packed file. */
import limits from "../../../backend/statefold/explain/strategy/limits.json";
import type { CommonAddress } from "../address/address";
import { isPacked, pack } from "../address/packing";
import { type Side, SIDES, type Study } from "../api/types";
import { alone, type Names, type Strategy, strategyFor, unpackFile } from "./document";

/** In thousands of trials. */
export const DEFAULT_EFFORT = limits.default_effort;
export const MAX_EFFORT = limits.max_effort;

export interface Search {
  player: Side;
  seed: number;
  effort: number;
}

/** Undefined unless the link names one player's search. */
export function readSearch(link: string): Search | undefined {
  const [, player, seed = 0, effort = DEFAULT_EFFORT] =
    /^(first|second)(?:\.(\d+)\.(\d+)(?:\.\d+)?)?(?:~|$)/.exec(link) ?? [];
  return player ? { player: player as Side, seed: Number(seed), effort: Number(effort) } : undefined;
}

export const searchLink = ({ player, seed, effort }: Search): string =>
  seed === 0 && effort === DEFAULT_EFFORT ? player : `${player}.${seed}.${effort}`;

/** The search lays down its own boards, so it is given none. */
export const mendingLink = ({ seed, effort }: Search, strategy: Strategy, names?: Names): string =>
  `${strategy.player}.${seed}.${effort}~${pack(alone({ names }, { ...strategy, boards: undefined }))}`;

/** The person's own strategy for a player, if the address carries one. */
export function ownLink({ own }: CommonAddress, player: Side): string | undefined {
  const file = own ? unpackFile(own) : undefined;
  const strategy = strategyFor(file, player);
  return file && strategy && pack(alone(file, strategy));
}

/** The players that a link can have a strategy for. */
export function playersOf(link: string): Side[] {
  if (isPacked(link)) return unpackFile(link)?.strategies.map(({ player }) => player) ?? [];
  return SIDES.filter((side) => link.startsWith("found") || link.startsWith(side));
}

export const searchStudy = (link: string): Study => ({ kind: "strategy", link });

const SEAT = "strategy.";

/** A strategy as the API names a player. */
export const seatFor = (link: string): string => SEAT + link;

export const linkOfSeat = (seat: string): string | undefined =>
  seat.startsWith(SEAT) ? seat.slice(SEAT.length) : undefined;
