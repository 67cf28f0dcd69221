/** The pages that show or use the strategy that a link names. */
import {
  type CommonAddress,
  type GraphAddress,
  openPage,
  type PlayAddress,
  type StrategyAddress,
} from "../address/address";
import { isPacked } from "../address/packing";
import type { Side } from "../api/types";
import { ownLink, playersOf, seatFor } from "./links";

export function strategyPage(address: CommonAddress, link: string): StrategyAddress {
  const page = openPage(address, "strategy");
  if (!isPacked(link)) return { ...page, search: link.startsWith("found") ? undefined : link };
  const [player] = playersOf(link);
  const isOpen = player && ownLink(address, player) === link;
  return { ...page, show: "own", search: player, ...(!isOpen && { own: link, own_saved: undefined }) };
}

const playing = (address: CommonAddress, others: string): PlayAddress => ({
  ...openPage(address, "play"),
  step: 0,
  first: others,
  second: others,
});

export const playAgainst = (address: CommonAddress, link: string, player: Side): PlayAddress => ({
  ...playing(address, "person"),
  [player]: seatFor(link),
});

export const coachedPlay = (address: CommonAddress, link: string, player: Side): PlayAddress => ({
  ...playing(address, "perfect"),
  [player]: "person",
  coach: link,
});

export const drillOf = (address: CommonAddress, link: string): StrategyAddress => ({
  ...openPage(address, "strategy"),
  show: "drill",
  coach: link,
});

export const reachedView = (address: CommonAddress, link: string | undefined): GraphAddress => ({
  ...openPage(address, "graph"),
  strategy: link,
  step: 0,
  edit: undefined,
  lookahead: undefined,
});

export const wholeView = (address: CommonAddress): GraphAddress => reachedView(address, undefined);
