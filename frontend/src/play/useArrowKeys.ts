import { useEffect, useEffectEvent, useRef } from "react";
import { ARROWS, useKeys } from "../shell/hooks";

type Direction = [number, number];

const KEPT_MS = 1000;

/** Calls `step` for each arrow key, which returns whether it made a move.
 * Keys pressed while the moves are being fetched wait their turn: `position` is undefined until then. */
export function useArrowKeys(active: boolean, position: string | undefined, step: (way: Direction) => boolean): void {
  const waiting = useRef<{ way: Direction; time: number }[]>([]);

  function take(act: typeof step) {
    waiting.current = waiting.current.filter(({ time }) => performance.now() - time < KEPT_MS);
    for (let key = waiting.current.shift(); key; key = waiting.current.shift()) if (act(key.way)) return;
  }

  function press(way: Direction) {
    waiting.current.push({ way, time: performance.now() });
    if (position !== undefined) take(step);
  }

  const resume = useEffectEvent(() => take(step));
  useEffect(() => {
    if (position !== undefined) resume();
  }, [position]);
  useKeys(Object.fromEntries(Object.entries(ARROWS).map(([key, way]) => [key, active ? () => press(way) : undefined])));
}
