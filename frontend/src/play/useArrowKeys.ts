import { useEffect, useEffectEvent, useState } from "react";
import { ARROWS, useKeys } from "../shell/hooks";

type Direction = [number, number];

const KEPT_MS = 1000;

class KeyQueue {
  private waiting: { way: Direction; time: number }[] = [];

  add(way: Direction): void {
    this.waiting.push({ way, time: performance.now() });
  }

  /** Offers the recent keys in turn, until one is used. */
  take(act: (way: Direction) => boolean): void {
    this.waiting = this.waiting.filter(({ time }) => performance.now() - time < KEPT_MS);
    for (let key = this.waiting.shift(); key; key = this.waiting.shift()) if (act(key.way)) return;
  }
}

/** Calls `step` for each arrow key, which returns whether it made a move.
 * Keys pressed while the moves are being fetched wait their turn: `position` is undefined until then. */
export function useArrowKeys(active: boolean, position: string | undefined, step: (way: Direction) => boolean): void {
  const [queue] = useState(() => new KeyQueue());

  function press(way: Direction) {
    queue.add(way);
    if (position !== undefined) queue.take(step);
  }

  const resume = useEffectEvent(() => queue.take(step));
  useEffect(() => {
    if (position !== undefined) resume();
  }, [position]);
  useKeys(Object.fromEntries(Object.entries(ARROWS).map(([key, way]) => [key, active ? () => press(way) : undefined])));
}
