/** Dragging, pinching, the wheel and taps, reported in the element's own coordinates. */
import { between, type Point } from "../drawing/shapes";

interface Gestures {
  /** Move by `shift`, and scale by `factor` about `spot`. */
  move(shift: Point, factor: number, spot: Point): void;
  tap(spot: Point): void;
  doubleTap(): void;
  hover(spot: Point | undefined): void;
}

const SLOP = 5;

export function listen(element: HTMLElement, on: Gestures): () => void {
  const stop = new AbortController();
  const options = { signal: stop.signal, passive: false };
  const pointers = new Map<number, Point>();
  let dragged = false;

  function spotOf(event: MouseEvent): Point {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function drag(event: PointerEvent): void {
    const [now, last] = [spotOf(event), pointers.get(event.pointerId)];
    if (!last) return on.hover(event.pointerType === "mouse" ? now : undefined);
    if (!dragged && Math.hypot(now.x - last.x, now.y - last.y) < SLOP) return;
    dragged = true;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const span = (point: Point) => (other ? Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1) : 1);
    const shift = { x: (now.x - last.x) / pointers.size, y: (now.y - last.y) / pointers.size };
    on.move(shift, span(now) / span(last), between(now, other ?? now, 0.5));
  }

  function press(event: PointerEvent): void {
    if (event.button) return;
    if (!pointers.size) dragged = false;
    pointers.set(event.pointerId, spotOf(event));
  }

  function click(event: MouseEvent): void {
    if (dragged) return;
    if (event.detail === 2) on.doubleTap();
    else on.tap(spotOf(event));
  }

  function wheel(event: WheelEvent): void {
    event.preventDefault();
    const unit = event.deltaMode ? 24 : 1;
    // A pinch on a trackpad arrives as a wheel with Ctrl, in small steps.
    const factor = Math.exp(-Math.max(-120, Math.min(120, event.deltaY * unit * (event.ctrlKey ? 4 : 1))) / 420);
    on.move({ x: -event.deltaX * unit, y: 0 }, factor, spotOf(event));
  }

  element.addEventListener("pointerdown", press, options);
  element.addEventListener("pointermove", drag, options);
  element.addEventListener("pointerleave", () => on.hover(undefined), options);
  element.addEventListener("click", click, options);
  element.addEventListener("wheel", wheel, options);
  for (const end of ["pointerup", "pointercancel"] as const) {
    addEventListener(end, (event) => pointers.delete(event.pointerId), options);
  }
  return () => stop.abort();
}
