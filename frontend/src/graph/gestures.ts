/** Panning, zooming, clicking and hovering, by mouse or touch. Points are in the element's own coordinates. */
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { Point } from "../drawing/shapes";
import { MAX_SCALE, type Viewport } from "./viewport";

interface GestureHandlers {
  move(view: Viewport, smoothly: boolean): void;
  click(point: Point): void;
  doubleClick(): void;
  hover(point: Point | undefined): void;
}

export type Gestures = ReturnType<typeof listenForGestures>;

/** A press that moves by fewer pixels than this is a click, and pans nothing. */
const CLICK_DISTANCE = 5;
const DOUBLE_TAP_DISTANCE = 20;

const pixelsPerDelta = (event: WheelEvent): number => (event.deltaMode ? 24 : 1);

/** The base-2 logarithm of a wheel's zoom. A pinch on a trackpad arrives as a wheel with Ctrl, in small steps. */
function wheelDelta(event: WheelEvent): number {
  const pixels = event.deltaY * pixelsPerDelta(event) * (event.ctrlKey ? 4 : 1);
  return -Math.max(-120, Math.min(120, pixels)) / 290;
}

export function listenForGestures(element: HTMLElement, on: GestureHandlers) {
  const surface = select(element);
  let shown = zoomIdentity;
  let mayBeClick = false;

  function pointOf(event: MouseEvent): Point {
    const [x, y] = pointer(event, element);
    return { x, y };
  }

  const behaviour = zoom<HTMLElement, unknown>()
    .clickDistance(CLICK_DISTANCE)
    .tapDistance(DOUBLE_TAP_DISTANCE)
    .wheelDelta(wheelDelta)
    .on("start", ({ sourceEvent }) => (mayBeClick = !!sourceEvent))
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      if (transform === shown) return;
      const { x, y, k: scale } = transform;
      mayBeClick &&= scale === shown.k && Math.hypot(x - shown.x, y - shown.y) < CLICK_DISTANCE;
      if (!mayBeClick) on.move({ x, y, scale }, !sourceEvent);
    })
    .on("end", ({ transform }) => transform === shown || surface.call(behaviour.transform, shown));

  surface
    .on("wheel.gestures", (event: WheelEvent) => {
      // d3-zoom ignores sideways scrolling, and lets the page scroll once the zoom is at a limit.
      event.preventDefault();
      const x = shown.x - event.deltaX * pixelsPerDelta(event);
      if (event.deltaX) on.move({ x, y: shown.y, scale: shown.k }, false);
    })
    .on("click.gestures", (event) => event.detail === 2 || on.click(pointOf(event)))
    .on("pointermove.gestures", (event) => event.buttons || event.pointerType !== "mouse" || on.hover(pointOf(event)))
    .on("pointerleave.gestures", () => on.hover(undefined))
    .call(behaviour)
    .on("dblclick.zoom", (event: Event) => {
      // d3-zoom also sends the end of a double tap here, which must not go on to become a click.
      event.preventDefault();
      on.doubleClick();
    });

  return {
    /** Say which viewport is shown, so that gestures go on from it. */
    setView({ x, y, scale }: Viewport, minScale: number): void {
      shown = zoomIdentity.translate(x, y).scale(scale);
      surface.call(behaviour.scaleExtent([minScale, MAX_SCALE]).transform, shown);
    },
    /** Zoom about a point, or else about the middle. */
    zoomBy: (factor: number, about?: Point) => behaviour.scaleBy(surface, factor, about && [about.x, about.y]),
    stop: () => surface.on(".zoom .gestures", null),
  };
}
