/**
 * Draws a map on a canvas. A large one takes many frames to paint, so it is painted on a bitmap, a batch in each frame.
 * While the camera moves, the last bitmap moves with it.
 */
import { paint } from "../drawing/canvas";
import { paletteOf } from "../drawing/palette";
import { between, type Point, type Shape } from "../drawing/shapes";
import type { Size, Viewport } from "../graph/viewport";
import { prefersStillness } from "../shell/theme";
import type { MapBoards } from "./boards";
import { MapFrame } from "./frame";
import { type MapMarks, markShapes } from "./marks";
import { type MapScene, sameTarget } from "./scene";
import { frameShapes } from "./shapes";

const ANIMATION_MS = 320;
/** How long the camera must rest before a slow bitmap is begun. */
const REST_MS = 90;
/** A bitmap that took less is painted afresh in every frame. */
const QUICK_MS = 7;
/** Beyond this, the widest bitmap is too blurred to fill in for what a drag uncovers. */
const MOST_MAGNIFIED = 12;
const MOST_PIXEL_RATIO = 2;

interface Bitmap {
  frame: MapFrame;
  context: CanvasRenderingContext2D;
  batches: Generator<Shape[], Shape[]>;
  milliseconds: number;
}

interface Motion<T> {
  from: T;
  began: number;
}

/** From 0 to 1, slowly at each end. */
function progressOf(motion: Motion<unknown> | undefined): number {
  const time = motion ? Math.min((performance.now() - motion.began) / ANIMATION_MS, 1) : 1;
  return time * time * (3 - 2 * time);
}

const sameView = (a: Viewport, b: Viewport): boolean =>
  Math.abs(a.x - b.x) < 0.01 && Math.abs(a.y - b.y) < 0.01 && Math.abs(a.scale / b.scale - 1) < 1e-9;

export class MapRenderer {
  size: Size = { width: 0, height: 0 };
  private target?: { scene: MapScene; view: Viewport };
  private marks: MapMarks = { neighbours: [], trail: [] };
  private flight?: Motion<Viewport>;
  private travel?: Motion<Point>;
  private movedAt = -Infinity;
  private painting?: Bitmap;
  private latest?: Bitmap;
  /** The finished bitmap that shows the most. */
  private widest?: Bitmap;
  private spare?: CanvasRenderingContext2D;
  private isOutdated = false;
  private loads = 0;
  private frameRequest?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly boards: MapBoards,
    private readonly onPaint: (frame: MapFrame, busy: boolean) => void,
  ) {}

  /** The frame on the screen, which the camera may have moved on from. */
  get frame(): MapFrame | undefined {
    return (this.latest ?? this.painting)?.frame;
  }

  /** Where the camera is, on its way to where it was sent. */
  get view(): Viewport | undefined {
    const { flight, target } = this;
    if (!flight || !target) return target?.view;
    const progress = progressOf(flight);
    const scale = flight.from.scale + (target.view.scale - flight.from.scale) * progress;
    return { ...between(flight.from, target.view, progress), scale };
  }

  show(scene: MapScene, view: Viewport, how: "animate" | "jump" | "drag"): void {
    const from = this.view;
    const moves = !!this.target && !sameView(this.target.view, view);
    if (moves)
      this.flight = how === "animate" && from && !prefersStillness() ? { from, began: performance.now() } : undefined;
    if (how === "drag") this.movedAt = performance.now();
    this.target = { scene, view };
    this.requestPaint();
  }

  mark(marks: MapMarks): void {
    const { selected, trail } = this.marks;
    if (selected && trail.length && !sameTarget(selected, marks.selected) && this.frame && !prefersStillness())
      this.travel = { from: this.frame.locate(selected).centre, began: performance.now() };
    this.marks = marks;
    this.requestPaint();
  }

  /** Paint afresh, since the size, the theme or the font has changed. */
  reset(): void {
    this.painting = this.widest = undefined;
    this.isOutdated = true;
    this.requestPaint();
  }

  stop(): void {
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
    this.target = undefined;
  }

  private requestPaint(): void {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = undefined;
      this.paint();
    });
  }

  /** A blank canvas of the present size, which takes the screen's coordinates. */
  private clear(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.round(this.size.width * ratio);
    const height = Math.round(this.size.height * ratio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.setTransform(width / this.size.width, 0, 0, height / this.size.height, 0, 0);
    context.clearRect(0, 0, this.size.width, this.size.height);
    return context;
  }

  private begin(scene: MapScene, view: Viewport): Bitmap {
    const began = performance.now();
    const frame = new MapFrame(scene, view, this.size);
    const context = this.clear((this.painting?.context ?? this.spare)?.canvas ?? document.createElement("canvas"));
    this.spare = undefined;
    this.isOutdated = false;
    if (frame.boards.some((point) => !this.boards.at(point))) void this.loadBoards(frame.boards);
    const batches = frameShapes(frame, (point) => this.boards.at(point));
    return { frame, context, batches, milliseconds: performance.now() - began };
  }

  private async loadBoards(points: number[]): Promise<void> {
    this.loads++;
    try {
      await this.boards.load(points);
      this.isOutdated = true;
    } catch {
      // The points stay dots, and are asked for again when the camera next moves.
    }
    this.loads--;
    this.requestPaint();
  }

  private paintBatch(bitmap: Bitmap, screen: CanvasRenderingContext2D): void {
    const began = performance.now();
    const { value, done } = bitmap.batches.next();
    paint(bitmap.context, value, paletteOf(this.canvas));
    // A browser puts off painting until a canvas is read, and would then do every batch in one frame.
    screen.drawImage(bitmap.context.canvas, 0, 0, 1, 1, 0, 0, 0.01, 0.01);
    bitmap.milliseconds += performance.now() - began;
    if (!done) return;
    const { latest, widest } = this;
    if (widest?.frame.scene !== bitmap.frame.scene || bitmap.frame.view.scale < widest.frame.view.scale)
      this.widest = bitmap;
    if (latest !== this.widest) this.spare = latest?.context;
    this.latest = bitmap;
    this.painting = undefined;
  }

  private drawBitmap(screen: CanvasRenderingContext2D, { frame, context }: Bitmap, view: Viewport): void {
    const magnified = view.scale / frame.view.scale;
    const x = view.x - frame.view.x * magnified;
    const y = view.y - frame.view.y * magnified;
    const box = [x, y, frame.size.width * magnified, frame.size.height * magnified] as const;
    screen.clearRect(...box);
    screen.drawImage(context.canvas, ...box);
  }

  private paint(): void {
    const { target, view } = this;
    if (!target || !view || !this.size.width || !this.size.height) return;
    if (progressOf(this.flight) === 1) this.flight = undefined;
    if (progressOf(this.travel) === 1) this.travel = undefined;
    const isCurrent = (bitmap?: Bitmap) =>
      !this.isOutdated && bitmap?.frame.scene === target.scene && sameView(bitmap.frame.view, view);
    const isMoving = !!this.flight || performance.now() - this.movedAt < REST_MS;
    const screen = this.clear(this.canvas);

    if (!isCurrent(this.latest) && (!isMoving || (this.latest?.milliseconds ?? 0) < QUICK_MS)) {
      if (!this.painting || !isCurrent(this.painting)) this.painting = this.begin(target.scene, view);
      this.paintBatch(this.painting, screen);
    }
    const { widest } = this;
    const shown = this.latest ?? this.painting;
    const isDone = isCurrent(this.latest);
    if (!shown) return;
    if (widest && widest !== shown && !isDone && view.scale < widest.frame.view.scale * MOST_MAGNIFIED)
      this.drawBitmap(screen, widest, view);
    this.drawBitmap(screen, shown, view);
    // The marks name the discs of the scene that was asked for.
    if (shown.frame.scene === target.scene) {
      const travel = this.travel && { from: this.travel.from, progress: progressOf(this.travel) };
      paint(screen, markShapes(this.marks, shown.frame, view, travel), paletteOf(this.canvas));
    }
    const goesOn = !isDone || !!this.flight || !!this.travel;
    this.onPaint(shown.frame, goesOn || this.loads > 0);
    if (goesOn) this.requestPaint();
  }
}
