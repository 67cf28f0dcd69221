import { type PointerEvent, useRef, useState } from "react";
import { BOARD_BOX } from "../board/BoardView";
import type { Point } from "../drawing/shapes";

/** A shorter way, in pixels, is a click. */
const LEAST_DRAG = 8;

export interface Drag {
  /** The point where it began. */
  point: number;
  /** How far it has gone, in the board's units. */
  by: Point;
}

/** Dragging from a board's buttons, by mouse, pen or finger. `handlers` go on a button, in place of `onClick`. */
export function useDrag(onClick: (point: number) => void, onDrop: (drag: Drag) => void) {
  const [drag, setDrag] = useState<Drag>();
  const press = useRef<Point & { moved: boolean }>(undefined);

  function measure(event: PointerEvent, point: number): Drag | undefined {
    const start = press.current;
    const width = event.currentTarget.parentElement?.clientWidth;
    if (!start || !width) return undefined;
    const x = event.clientX - start.x;
    const y = event.clientY - start.y;
    start.moved ||= Math.hypot(x, y) > LEAST_DRAG;
    const scale = BOARD_BOX.width / width;
    return start.moved ? { point, by: { x: x * scale, y: y * scale } } : undefined;
  }

  function end() {
    press.current = undefined;
    setDrag(undefined);
  }

  const dropped = useRef(false);
  const handlers = (point: number) => ({
    onPointerDown(event: PointerEvent) {
      if (event.button) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, y: event.clientY, moved: false };
      dropped.current = false;
    },
    onPointerMove: (event: PointerEvent) => setDrag(measure(event, point)),
    onPointerUp(event: PointerEvent) {
      const last = measure(event, point);
      end();
      dropped.current = !!last;
      if (last) onDrop(last);
    },
    onPointerCancel: end,
    onClick({ detail }: { detail: number }) {
      // A mouse clicks at the end of its drag too. A key's click has no `detail`.
      if (!dropped.current || !detail) onClick(point);
    },
  });
  return { drag, handlers };
}
