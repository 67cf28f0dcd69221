/** Painting figures on a canvas, with as much detail as their size on the screen deserves. */
import { paint } from "../drawing/canvas";
import { type Palette, paletteOf } from "../drawing/palette";
import type { Point, Shape } from "../drawing/shapes";
import { type DotKind, dotKind, DOTS } from "./dots";
import type { Figure } from "./figure";
import { type Layout, NODE } from "./layout";
import type { Size, Viewport } from "./viewport";

/** Below this many pixels a board cannot be read, and is drawn as a dot. */
const SMALLEST_BOARD = { dot: 13, bands: 23 };
const SPARSE_BOARD = 29;
const MOST_LIVE_HAIRLINES = 1200;
const HAIRLINE_PIXELS = 1_400_000;

/** The canvas reaches this far past each side of the screen, so that a pan can slide it without painting. */
const OVERSCAN = 120;

export const isFar = (figure: Figure, scale: number): boolean => scale * NODE < SMALLEST_BOARD[figure.layout.kind];

export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private palette: Palette;
  private size: Size = { width: 0, height: 0 };
  private ratio = 1;
  private stamps = new Map<DotKind, HTMLCanvasElement>();
  private stampScale = 0;
  private hairlines = new WeakMap<Layout, HTMLCanvasElement>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
    this.palette = paletteOf(canvas);
  }

  /** Take up a new size or new colours. */
  reset(size: Size): void {
    this.size = size;
    this.ratio = devicePixelRatio;
    const [width, height] = [size.width + 2 * OVERSCAN, size.height + 2 * OVERSCAN];
    this.canvas.width = Math.round(width * this.ratio);
    this.canvas.height = Math.round(height * this.ratio);
    Object.assign(this.canvas.style, {
      width: `${width}px`,
      height: `${height}px`,
      margin: `${-OVERSCAN}px`,
      transformOrigin: `${OVERSCAN}px ${OVERSCAN}px`,
    });
    const old = this.palette("edge");
    this.palette = paletteOf(this.canvas);
    this.stamps.clear();
    if (old !== this.palette("edge")) this.hairlines = new WeakMap();
  }

  /** Move what was painted for one viewport to stand in for another. False if it would not cover the screen. */
  slide(from: Viewport, to: Viewport): boolean {
    const zoom = to.scale / from.scale;
    const [x, y] = [Math.round(to.x - from.x * zoom), Math.round(to.y - from.y * zoom)];
    const covers = (shift: number, length: number) =>
      shift <= OVERSCAN * zoom && shift + (length + OVERSCAN) * zoom >= length;
    if (zoom > 1.4 || !covers(x, this.size.width) || !covers(y, this.size.height)) return false;
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${zoom.toFixed(4)})`;
    return true;
  }

  clear(): void {
    this.canvas.style.transform = "";
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
  }

  private aim({ x, y, scale }: Viewport, opacity: number): void {
    const { ratio } = this;
    this.context.setTransform(scale * ratio, 0, 0, scale * ratio, (x + OVERSCAN) * ratio, (y + OVERSCAN) * ratio);
    this.context.globalAlpha = opacity;
  }

  shapes(shapes: Shape[], view: Viewport, opacity = 1): void {
    this.aim(view, opacity);
    paint(this.context, shapes, this.palette);
  }

  /** A node centred on a spot of the screen. */
  node(figure: Figure, index: number, spot: Point, scale: number, opacity = 1): void {
    const reach = NODE * scale * 1.2 + OVERSCAN;
    if (spot.x < -reach || spot.y < -reach || spot.x > this.size.width + reach || spot.y > this.size.height + reach)
      return;
    if (!isFar(figure, scale)) return this.shapes(figure.nodeShapes(index), { ...spot, scale }, opacity);
    // A sparse layer has room for boards even from afar.
    if ((figure.layout.room?.[index] ?? 0) * scale > SPARSE_BOARD + 7) {
      return this.shapes(figure.boardShapes(index), { ...spot, scale: SPARSE_BOARD / NODE }, opacity);
    }
    const stamp = this.stamp(dotKind(figure, index), scale);
    const corner = (middle: number) => Math.round((middle + OVERSCAN) * this.ratio - stamp.width / 2);
    this.context.resetTransform();
    this.context.globalAlpha = opacity;
    this.context.drawImage(stamp, corner(spot.x), corner(spot.y));
  }

  /** Copying a ready dot is several times quicker than filling its path. */
  private stamp(kind: DotKind, scale: number): HTMLCanvasElement {
    if (scale !== this.stampScale) this.stamps.clear();
    this.stampScale = scale;
    const known = this.stamps.get(kind);
    if (known) return known;
    const stamp = document.createElement("canvas");
    const zoom = Math.max(scale, 0.04) * this.ratio;
    stamp.width = stamp.height = Math.ceil(NODE * 1.3 * zoom);
    paint(
      contextOf(stamp),
      [{ x: stamp.width / 2, y: stamp.width / 2, scale: zoom, shapes: [DOTS[kind]] }],
      this.palette,
    );
    this.stamps.set(kind, stamp);
    return stamp;
  }

  /** The faint edges of a large figure. Thousands take too long for a frame, so they are drawn once
   * into an image that moves with the picture, and fades as the view comes close enough to blur it. */
  faintEdges(figure: Figure, view: Viewport, opacity: number): void {
    if (figure.picture.edges.length <= MOST_LIVE_HAIRLINES) {
      this.aim(view, opacity * figure.hairlineOpacity);
      return this.strokeEdges(this.context, figure, 0.9 / view.scale);
    }
    const { bounds } = figure.layout;
    const image = this.hairlines.get(figure.layout) ?? this.drawHairlines(figure);
    const blur = (view.scale * bounds.width) / image.width;
    this.aim(view, opacity * Math.min(1, 1.5 / blur));
    this.context.drawImage(image, bounds.x, bounds.y, bounds.width, bounds.height);
  }

  private drawHairlines(figure: Figure): HTMLCanvasElement {
    const { bounds } = figure.layout;
    const image = document.createElement("canvas");
    const scale = Math.sqrt(HAIRLINE_PIXELS / (bounds.width * bounds.height));
    [image.width, image.height] = [bounds.width * scale, bounds.height * scale];
    const context = contextOf(image);
    context.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
    context.globalAlpha = figure.hairlineOpacity;
    this.strokeEdges(context, figure, 0.99 / scale);
    this.hairlines.set(figure.layout, image);
    return image;
  }

  private strokeEdges(context: CanvasRenderingContext2D, figure: Figure, width: number): void {
    context.strokeStyle = this.palette("edge");
    context.lineWidth = width;
    context.lineCap = "butt";
    context.setLineDash([]);
    for (const [from, to] of figure.picture.edges) {
      const [a, b] = [figure.place(from), figure.place(to)];
      context.beginPath();
      context.moveTo(a.x, a.y);
      context.lineTo(b.x, b.y);
      context.stroke();
    }
  }
}

function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  return context;
}
