/** Draws a figure on a canvas, and animates the way to the next. Redraws merge into one a frame. */
import { between, type Point, type Shape } from "../drawing/shapes";
import { prefersStillness } from "../shell/theme";
import { edgeLabels } from "./edgeLabels";
import { edgeShapes } from "./edges";
import type { Figure } from "./figure";
import { highlightShapes, labelsInHand, paintEnlargedNodes } from "./highlights";
import { isFar, MOST_LIVE_HAIRLINES, Painter } from "./painter";
import { type Snapshot, Transition } from "./transition";
import { type Size, toPicture, toScreen, type Viewport } from "./viewport";

const REPAINT_DELAY_MS = 110;

const nearlyEqual = (a: Viewport, b: Viewport): boolean =>
  Math.hypot(a.x - b.x, a.y - b.y) < 2 && Math.abs(a.scale / b.scale - 1) < 0.01;

export class Renderer {
  size: Size = { width: 0, height: 0 };
  /** What is shown, or will be when the transition ends. */
  snapshot?: Snapshot;
  private readonly painter: Painter;
  private transition?: Transition;
  private paintedView?: Viewport;
  private repaintTimer?: ReturnType<typeof setTimeout>;
  private frameRequest?: number;
  private hovered?: number;
  private glowing = new Set<number>();
  private edgeCache?: { width: number; shapes: Shape[] };
  private labelCache?: Shape[];

  /** `onPaint` is told where the picture will rest, and whether it is still on its way. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly onPaint: (snapshot: Snapshot, moving: boolean) => void,
  ) {
    this.painter = new Painter(canvas);
  }

  /** Paint again for a new size, theme or font. */
  reset(): void {
    this.painter.reset(this.size);
    this.paint();
  }

  /** Go to a figure and a viewport, smoothly if asked and if the user does not mind motion. */
  show(figure: Figure, view: Viewport, smoothly: boolean): void {
    const before = this.snapshot;
    const sameNodes = before?.figure.layout === figure.layout && before.figure.node(0).id === figure.node(0).id;
    if (before?.figure !== figure) this.edgeCache = this.labelCache = undefined;
    if (!sameNodes) this.hovered = undefined;
    this.snapshot = { figure, view };
    if (!smoothly || !before || prefersStillness()) {
      this.transition = undefined;
    } else if (!sameNodes || !nearlyEqual(before.view, view)) {
      this.transition = new Transition(this.transition?.interpolate(before) ?? before, this.snapshot);
    }
    this.requestPaint();
  }

  /** Follow a drag or the wheel. Painting waits for a pause, or until the canvas has slid too far. */
  drag(view: Viewport): void {
    if (!this.snapshot) return;
    const { figure } = this.snapshot;
    const slid = !this.transition && this.paintedView && this.painter.slide(this.paintedView, view);
    if (!slid) return this.show(figure, view, false);
    this.snapshot = { figure, view };
    this.onPaint(this.snapshot, false);
    clearTimeout(this.repaintTimer);
    this.repaintTimer = setTimeout(() => this.requestPaint(), REPAINT_DELAY_MS);
  }

  hover(node: number | undefined): void {
    if (node === this.hovered) return;
    this.hovered = node;
    this.requestPaint();
  }

  glow(nodes: Set<number>): void {
    this.glowing = nodes;
    this.requestPaint();
  }

  /** Cancel any painting that is due. */
  stop(): void {
    clearTimeout(this.repaintTimer);
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
    this.frameRequest = undefined;
  }

  private requestPaint(): void {
    this.frameRequest ??= requestAnimationFrame(() => this.paint());
  }

  private paint(): void {
    this.stop();
    if (!this.snapshot) return;
    const progress = this.transition?.progress ?? 1;
    if (progress === 1) this.transition = undefined;
    const { painter, transition, snapshot, hovered, glowing } = this;
    const figure = (transition && snapshot.figure.style?.during(transition.before.figure, progress)) ?? snapshot.figure;
    const { view, centres: moving } = transition?.interpolate(snapshot, progress) ?? snapshot;
    const centres = moving ?? figure.layout.places.map((place) => toScreen(view, place));
    const places = moving?.map((centre) => toPicture(view, centre)) ?? figure.layout.places;
    const highlighted = { figure, scale: view.scale, places, centres, hovered, glowing };
    // What cannot move with the nodes appears in its final place, and only near the end.
    const lateOpacity = progress ** 4;

    this.paintedView = view;
    painter.clear();
    if (transition?.before.figure.layout.kind === "bands" && progress < 0.5) {
      painter.hairlines(transition.before.figure, transition.before.view, 1 - 2 * progress);
    }
    if (figure.layout.kind === "bands") {
      painter.hairlines(figure, snapshot.view, lateOpacity);
    } else {
      painter.shapes(figure.hulls.areas, snapshot.view, lateOpacity);
      painter.shapes(
        this.allEdges({ ...snapshot, figure }, places),
        view,
        figure.style ? 1 : 0.35 + 0.65 * lateOpacity,
      );
    }
    painter.shapes(highlightShapes(highlighted), view);
    painter.shapes([...figure.hulls.tabs, ...figure.hulls.signs], snapshot.view, lateOpacity);
    transition?.leaving.forEach(({ node, from, to }) =>
      painter.node(transition.before.figure, node, between(from, to, progress), view.scale, 1 - progress),
    );
    centres.forEach((centre, node) =>
      painter.node(figure, node, centre, view.scale, transition?.arriving[node]?.fades ? progress : 1),
    );
    const inHand = labelsInHand(highlighted);
    painter.shapes(inHand.length ? inHand : this.allLabels(snapshot), snapshot.view, lateOpacity);
    paintEnlargedNodes(painter, highlighted);
    this.onPaint(snapshot, !!transition);
    if (transition) this.requestPaint();
  }

  /** None while they would be too small to read, or their edges too many to tell apart. */
  private allLabels({ figure, view }: Snapshot): Shape[] {
    if (isFar(figure, view.scale) || figure.picture.edges.length > MOST_LIVE_HAIRLINES) return [];
    this.labelCache ??= edgeLabels(figure, { sparing: true });
    return this.labelCache;
  }

  private allEdges({ figure, view }: Snapshot, places: Point[]): Shape[] {
    // Edges stay a pixel wide as the picture shrinks.
    const width = Math.max(1.2, Math.round(4.4 / view.scale) / 4);
    if (this.transition) return edgeShapes(figure, { places, width });
    if (this.edgeCache?.width !== width) this.edgeCache = { width, shapes: edgeShapes(figure, { width }) };
    return this.edgeCache.shapes;
  }
}
