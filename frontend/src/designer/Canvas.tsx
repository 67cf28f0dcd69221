/** The large board. Its points are buttons, which can also be dragged. */
import { type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import { placeOnBoard } from "../board/BoardView";
import type { Point } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { ARROWS } from "../shell/hooks";
import type { Design, Place } from "./design";
import { movePoint, pointAt, pointsOf } from "./edits";
import { type Emphasis, type Frame, onSheet, radiusOf, SHEET, sheetShapes, snapped } from "./sheet";

const BOX = { x: 0, y: 0, width: SHEET, height: SHEET };

interface Props extends Emphasis {
  design: Design;
  frame: Frame;
  describe(name: string): string;
  onPress(name: string): void;
  onPressBackground(place: Place): void;
  /** Dragging does whichever of these two is given. */
  onMove?(name: string, place: Place): void;
  onJoin?(from: string, to: string): void;
  onRemove?(name: string): void;
}

export function Canvas({
  design,
  frame,
  describe,
  onPress,
  onPressBackground,
  onMove,
  onJoin,
  onRemove,
  ...emphasis
}: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  const dragged = useRef(false);
  const [drag, setDrag] = useState<{ name: string; to: Point }>();
  const radius = radiusOf(frame);

  function pointerOnSheet({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { x, y, width } = sheet.current?.getBoundingClientRect() ?? new DOMRect(0, 0, SHEET);
    const within = (along: number) => Math.min(Math.max(along / width, 0.02), 0.98) * SHEET;
    return { x: within(clientX - x), y: within(clientY - y) };
  }
  const reaches = (spot: Point, place: Place, reach: number) => {
    const { x, y } = onSheet(frame, place);
    return Math.hypot(spot.x - x, spot.y - y) < reach;
  };
  function dragTo(event: PointerEvent<HTMLElement>, name: string, place: Place) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    dragged.current ||= !reaches(pointerOnSheet(event), place, radius + 8);
    if (dragged.current) setDrag({ name, to: pointerOnSheet(event) });
  }
  function drop(event: PointerEvent, name: string) {
    setDrag(undefined);
    if (!dragged.current) return;
    const other = pointsOf(design).find(([, place]) => reaches(pointerOnSheet(event), place, radius * 2))?.[0];
    onMove?.(name, snapped(frame, pointerOnSheet(event), 2));
    if (other && other !== name) onJoin?.(name, other);
  }
  function press(event: KeyboardEvent, name: string, [x, y]: Place) {
    const [across, down] = ARROWS[event.key] ?? [];
    const step = event.shiftKey ? frame.step / 2 : frame.step;
    if (onRemove && ["Delete", "Backspace"].includes(event.key)) {
      sheet.current?.focus();
      return onRemove(name);
    }
    if (!onMove || across === undefined || down === undefined) return;
    event.preventDefault();
    // It hops over the points in its way.
    const far = (steps: number): Place => [x + across * step * steps, y + down * step * steps];
    let steps = 1;
    while (pointAt(design, far(steps))) steps++;
    onMove(name, far(steps));
  }

  const shown = drag && onMove ? movePoint(design, drag.name, snapped(frame, drag.to, 2)) : design;
  const dragging = drag && (onJoin ? { chosen: [drag.name], pointer: drag.to } : { chosen: [drag.name] });
  return (
    <div
      ref={sheet}
      className="sheet live-board"
      role="group"
      aria-label="The board"
      tabIndex={-1}
      data-adds={!!onMove}
      onClick={(event) =>
        !(event.target instanceof HTMLButtonElement) && onPressBackground(snapped(frame, pointerOnSheet(event)))
      }
    >
      <Svg shapes={sheetShapes(shown, frame, { ...emphasis, ...dragging })} box={BOX} />
      {pointsOf(design).map(([name, place]) => (
        <button
          key={name}
          aria-label={describe(name)}
          aria-pressed={emphasis.chosen.includes(name)}
          style={placeOnBoard(onSheet(frame, place), radius * 2 + 16, BOX)}
          onPointerDown={(event) => {
            dragged.current = false;
            if (onMove ?? onJoin) event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={(event) => dragTo(event, name, place)}
          onPointerUp={(event) => drop(event, name)}
          onPointerCancel={() => setDrag(undefined)}
          onClick={(event) => (!dragged.current || !event.detail) && onPress(name)}
          onKeyDown={(event) => press(event, name, place)}
        />
      ))}
    </div>
  );
}
