/** The screens that layouts aim to fill. There are only two, so that a link looks the same on most. */
import { useSyncExternalStore } from "react";
import type { Size } from "../graph/viewport";
import type { CardStyle } from "./cards";

export interface Screen {
  pane: Size;
  card: CardStyle;
  /** Between columns, between the cards of a column, between rows of columns, and round a ring. */
  gap: { across: number; down: number; band: number; ring: number };
}

const WIDE: Screen = {
  pane: { width: 1080, height: 560 },
  card: { board: 50, padding: 6, thickestBar: 15, room: { least: 62, oneLine: 104, wrapped: 140 }, isStacked: false },
  gap: { across: 36, down: 14, band: 30, ring: 22 },
};
const NARROW: Screen = {
  pane: { width: 440, height: 400 },
  card: { board: 26, padding: 3, thickestBar: 10, room: { least: 68, oneLine: 84, wrapped: 104 }, isStacked: true },
  gap: { across: 16, down: 6, band: 14, ring: 10 },
};
const narrowness = () => matchMedia("(width < 600px)");

function watchWidth(changed: () => void): () => void {
  const media = narrowness();
  media.addEventListener("change", changed);
  return () => media.removeEventListener("change", changed);
}

export const useScreen = (): Screen => useSyncExternalStore(watchWidth, () => (narrowness().matches ? NARROW : WIDE));
