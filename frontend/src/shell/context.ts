import { createContext, useContext } from "react";
import type { Address, AddressOn, Page, Space } from "../address/address";
import type { Folding, Game } from "../api/types";

/** What every part of a game's page works from. */
export interface Opened<A extends Address = Address> {
  address: A;
  space: Space;
  game: Game;
  games: Game[];
  folding: Folding;
}

export const OpenedContext = createContext<Opened | undefined>(undefined);

/** A component that belongs to one page names it, and gets that page's address. */
export function useOpened(): Opened;
export function useOpened<P extends Page>(page: P): Opened<AddressOn<P>>;
export function useOpened(page?: Page): Opened {
  const opened = useContext(OpenedContext);
  if (!opened) throw new Error("No game is open");
  if (page && opened.address.page !== page) throw new Error(`This belongs on the ${page} page`);
  return opened;
}
