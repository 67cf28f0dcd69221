/** Painting figures on a canvas, with as much detail as their size on the screen deserves. */
import { paint } from "../drawing/canvas";
import { type Palette, paletteOf } from "../drawing/palette";
import type { Point, Shape } from "../drawing/shapes";
import { type DotKind, dotKind, DOTS } from "./dots";
import { hairlineOpacity } from "./edges";
import type { Figure } from "./figure";
import { type Layout, NODE } from "./layout";
import { nodeShapes } from "./nodes";
import type { Size, Viewport } from "./viewport";

/** Below this many pixels a board cannot be read, and is drawn as a dot. */
const SMALLEST_BOARD = { dot: 13, bands: 23 };
const SPARSE_BOARD = 29;
export const MOST_LIVE_HAIRLINES = 1200;
const HAIRLINE_PIXELS = 1_400_000;

/** The canvas reaches this far past each side of the screen, so that a pan can slide it without painting. */
const OVERSCAN = 120;

export const isFar = (figure: Figure, scale: number): boolean =>
  !figure.style && scale * NODE < SMALLEST_BOARD[figure.layout.kind];

export class Painter {
  private readonly context: CanvasRenderingContext2D;
  private palette: Palette;
  size: Size = { width: 0, height: 0 };
  private ratio = 1;
  private sprites = new Map<DotKind, HTMLCanvasElement>();
  private spriteScale = 0;
  private hairlineImages = new WeakMap<Layout, HTMLCanvasElement>();

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.context = contextOf(canvas);
    this.palette = paletteOf(canvas);
  }

  /** Take up a new size or new colours. */
  reset(size: Size): void {
    this.size = size;
    this.ratio = devicePixelRatio;
    const width = size.width + 2 * OVERSCAN;
    const height = size.height + 2 * OVERSCAN;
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
    this.sprites.clear();
    if (old !== this.palette("edge")) this.hairlineImages = new WeakMap();
  }

  /** Move what was painted for one viewport to stand in for another. False if it would not cover the screen. */
  slide(from: Viewport, to: Viewport): boolean {
    const zoom = to.scale / from.scale;
    const x = Math.round(to.x - from.x * zoom);
    const y = Math.round(to.y - from.y * zoom);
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

  private setView({ x, y, scale }: Viewport, opacity: number): void {
    const { ratio } = this;
    this.context.setTransform(scale * ratio, 0, 0, scale * ratio, (x + OVERSCAN) * ratio, (y + OVERSCAN) * ratio);
    this.context.globalAlpha = opacity;
  }

  shapes(shapes: Shape[], view: Viewport, opacity = 1): void {
    this.setView(view, opacity);
    paint(this.context, shapes, this.palette);
  }

  /** A node centred on a point of the screen. */
  node(figure: Figure, index: number, centre: Point, scale: number, opacity = 1): void {
    const reach = Math.max(figure.size(index).width, figure.size(index).height) * scale * 1.2 + OVERSCAN;
    if (
      centre.x < -reach ||
      centre.y < -reach ||
      centre.x > this.size.width + reach ||
      centre.y > this.size.height + reach
    )
      return;
    if (!isFar(figure, scale)) return this.shapes(nodeShapes(figure, index, scale), { ...centre, scale }, opacity);
    // A sparse layer has room for boards even from afar.
    if ((figure.layout.room?.[index] ?? 0) * scale > SPARSE_BOARD + 7) {
      const board = nodeShapes(figure, index).slice(0, 1);
      return this.shapes(board, { ...centre, scale: SPARSE_BOARD / NODE }, opacity);
    }
    const sprite = this.sprite(dotKind(figure, index), scale);
    const corner = (middle: number) => Math.round((middle + OVERSCAN) * this.ratio - sprite.width / 2);
    this.context.resetTransform();
    this.context.globalAlpha = opacity;
    this.context.drawImage(sprite, corner(centre.x), corner(centre.y));
  }

  /** Copying a ready dot is several times quicker than filling its path. */
  private sprite(kind: DotKind, scale: number): HTMLCanvasElement {
    if (scale !== this.spriteScale) this.sprites.clear();
    this.spriteScale = scale;
    const known = this.sprites.get(kind);
    if (known) return known;
    const sprite = document.createElement("canvas");
    const zoom = Math.max(scale, 0.04) * this.ratio;
    sprite.width = sprite.height = Math.ceil(NODE * 1.3 * zoom);
    paint(
      contextOf(sprite),
      [{ x: sprite.width / 2, y: sprite.width / 2, scale: zoom, shapes: [DOTS[kind]] }],
      this.palette,
    );
    this.sprites.set(kind, sprite);
    return sprite;
  }

  /** The faint edges of a large figure. Thousands take too long for a frame, so they are drawn once
   * into an image that moves with the picture, and fades as the view comes close enough to blur it. */
  hairlines(figure: Figure, view: Viewport, opacity: number): void {
    if (figure.picture.edges.length <= MOST_LIVE_HAIRLINES) {
      this.setView(view, opacity * hairlineOpacity(figure));
      return this.strokeEdges(this.context, figure, 0.9 / view.scale);
    }
    const { bounds } = figure.layout;
    const image = this.hairlineImages.get(figure.layout) ?? this.drawHairlines(figure);
    const blur = (view.scale * bounds.width) / image.width;
    this.setView(view, opacity * Math.min(1, 1.5 / blur));
    this.context.drawImage(image, bounds.x, bounds.y, bounds.width, bounds.height);
  }

  private drawHairlines(figure: Figure): HTMLCanvasElement {
    const { bounds } = figure.layout;
    const image = document.createElement("canvas");
    const scale = Math.sqrt(HAIRLINE_PIXELS / (bounds.width * bounds.height));
    image.width = bounds.width * scale;
    image.height = bounds.height * scale;
    const context = contextOf(image);
    context.setTransform(scale, 0, 0, scale, -bounds.x * scale, -bounds.y * scale);
    context.globalAlpha = hairlineOpacity(figure);
    this.strokeEdges(context, figure, 0.99 / scale);
    this.hairlineImages.set(figure.layout, image);
    return image;
  }

  private strokeEdges(context: CanvasRenderingContext2D, figure: Figure, width: number): void {
    context.strokeStyle = this.palette("edge");
    context.lineWidth = width;
    context.lineCap = "butt";
    context.setLineDash([]);
    for (const [from, to] of figure.picture.edges) {
      const a = figure.place(from);
      const b = figure.place(to);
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
