/** Where the picture lies on the screen: a point p is drawn at p * scale + (x, y). */
import type { Camera } from "../address/codecs";
import type { Box, Point } from "../drawing/shapes";

export interface Viewport extends Point {
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

export const MAX_SCALE = 4;
const MAX_FITTED_SCALE = 1.5;
const PADDING = 10;
/** This many pixels of the picture always stay on the screen. */
const MIN_VISIBLE = 60;

const centreOn = ({ x, y }: Point, scale: number, size: Size): Viewport => ({
  x: size.width / 2 - x * scale,
  y: size.height / 2 - y * scale,
  scale,
});

export function fitBounds(bounds: Box, size: Size): Viewport {
  const across = (size.width - 2 * PADDING) / bounds.width;
  const down = (size.height - 2 * PADDING) / bounds.height;
  const middle = { x: bounds.x + bounds.width / 2, y: bounds.y + bounds.height / 2 };
  return centreOn(middle, Math.max(Math.min(across, down, MAX_FITTED_SCALE), 0.001), size);
}

export const toScreen = (view: Viewport, { x, y }: Point): Point => ({
  x: x * view.scale + view.x,
  y: y * view.scale + view.y,
});

export const toPicture = (view: Viewport, { x, y }: Point): Point => ({
  x: (x - view.x) / view.scale,
  y: (y - view.y) / view.scale,
});

export const fromCamera = (camera: Camera, size: Size): Viewport =>
  centreOn(camera, Math.min(size.width / camera.width, MAX_SCALE), size);

export const toCamera = (view: Viewport, size: Size): Camera => ({
  ...toPicture(view, { x: size.width / 2, y: size.height / 2 }),
  width: size.width / view.scale,
});

/** The viewport at `scale` that draws `point` of the picture at `onScreen`. */
export const pinPoint = (point: Point, onScreen: Point, scale: number): Viewport => ({
  x: onScreen.x - point.x * scale,
  y: onScreen.y - point.y * scale,
  scale,
});

/** The viewport, moved if need be so that some of the picture stays on the screen. */
export function constrain(view: Viewport, bounds: Box, size: Size): Viewport {
  const clamp = (shift: number, start: number, length: number, room: number) =>
    Math.min(Math.max(shift, MIN_VISIBLE - (start + length) * view.scale), room - MIN_VISIBLE - start * view.scale);
  return {
    x: clamp(view.x, bounds.x, bounds.width, size.width),
    y: clamp(view.y, bounds.y, bounds.height, size.height),
    scale: view.scale,
  };
}
