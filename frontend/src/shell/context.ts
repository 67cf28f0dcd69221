import { createContext, useContext } from "react";
import type { Address, Space } from "../address/address";
import type { Folding, Game } from "../api/types";

/** What every part of a game's page works from. */
export interface Opened {
  address: Address;
  space: Space;
  game: Game;
  games: Game[];
  folding: Folding;
}

export const OpenedContext = createContext<Opened | undefined>(undefined);

export function useOpened(): Opened {
  const opened = useContext(OpenedContext);
  if (!opened) throw new Error("No game is open");
  return opened;
}
