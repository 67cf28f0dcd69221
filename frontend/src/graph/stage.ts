/** A figure on a canvas: what is shown, where, and its way there. Redraws merge into one a frame. */
import { item } from "../api/types";
import { between, type Box, type Point, rectangle, type Shape } from "../drawing/shapes";
import { prefersStillness } from "../shell/theme";
import { type Figure, selectionRing, STUB } from "./figure";
import { NODE } from "./layout";
import { eased, plan, type Shot, type Traveller } from "./motion";
import { Painter } from "./painter";
import { type Size, toPicture, toScreen, type Viewport } from "./viewport";

const PAUSE_MS = 110;
const JOURNEY_MS = 520;
/** The selected node is never drawn smaller than this. */
const READABLE = 0.8;

export type Target = { kind: "node" | "stub" | "cluster"; index: number };

interface Journey {
  began: number;
  before: Shot;
  coming: Traveller[];
  going: Traveller[];
}

const within = ({ x, y }: Point, box: Box): boolean =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

export class Stage {
  size: Size = { width: 0, height: 0 };
  shot?: Shot;
  private readonly painter: Painter;
  private journey?: Journey;
  private painted?: Viewport;
  private pause?: ReturnType<typeof setTimeout>;
  private frame?: number;
  private hovered?: number;
  private glowing = new Set<number>();
  private still?: { width: number; edges: Shape[] };

  /** `onPaint` hears where the picture will rest, and whether it is still on its way. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly onPaint: (shot: Shot, moving: boolean) => void,
  ) {
    this.painter = new Painter(canvas);
  }

  reset(): void {
    this.painter.reset(this.size);
    this.paint();
  }

  /** Go to a figure and a viewport, smoothly if asked and if the user does not mind motion. */
  show(figure: Figure, view: Viewport, smoothly: boolean): void {
    const before = this.shot && { ...this.shot, spots: this.journey && this.spotsAt(this.progress()) };
    const same = before?.figure.layout === figure.layout && before.figure.node(0).id === figure.node(0).id;
    const stays =
      same &&
      Math.hypot(before.view.x - view.x, before.view.y - view.y) < 2 &&
      Math.abs(before.view.scale / view.scale - 1) < 0.01;
    if (before?.figure !== figure) [this.still, this.hovered] = [undefined, same ? this.hovered : undefined];
    if (before && this.journey) before.view = { ...before.view, scale: this.scaleAt(this.progress()) };
    this.shot = { figure, view };
    if (!smoothly || !before || prefersStillness()) this.journey = undefined;
    else if (!stays) this.journey = { began: performance.now(), before, ...plan(before, this.shot) };
    this.request();
  }

  /** Follow a drag or the wheel. Painting waits for a pause, or until the canvas has slid too far. */
  drag(view: Viewport): void {
    if (!this.shot) return;
    if (this.journey || !this.painted || !this.painter.slide(this.painted, view))
      return this.show(this.shot.figure, view, false);
    this.shot = { figure: this.shot.figure, view };
    this.onPaint(this.shot, false);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.request(), PAUSE_MS);
  }

  hover(node: number | undefined): void {
    if (node === this.hovered) return;
    this.hovered = node;
    this.request();
  }

  glow(nodes: Set<number>): void {
    this.glowing = nodes;
    this.request();
  }

  /** What lies under a spot of the screen. From afar, a near miss counts. */
  targetAt(spot: Point): Target | undefined {
    if (!this.shot) return undefined;
    const { figure, view } = this.shot;
    const point = toPicture(view, spot);
    const tab = figure.hulls.targets.findLastIndex((box) => within(point, box));
    if (tab >= 0) return { kind: "cluster", index: tab };
    let [nearest, distance] = [-1, Math.max(NODE * 0.6, 9 / view.scale)];
    for (const [index, place] of figure.layout.places.entries()) {
      const offset = { x: point.x - place.x, y: point.y - place.y };
      if (figure.node(index).more && within(offset, STUB)) return { kind: "stub", index };
      const gap = Math.max(Math.abs(offset.x), Math.abs(offset.y));
      if (gap < distance) [nearest, distance] = [index, gap];
    }
    return nearest < 0 ? undefined : { kind: "node", index: nearest };
  }

  stop(): void {
    clearTimeout(this.pause);
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
  }

  private request(): void {
    this.frame ??= requestAnimationFrame(() => this.paint());
  }

  private progress(): number {
    return this.journey ? eased(Math.min((performance.now() - this.journey.began) / JOURNEY_MS, 1)) : 1;
  }

  private scaleAt(part: number): number {
    const end = this.shot?.view.scale ?? 1;
    return end + ((this.journey?.before.view.scale ?? end) - end) * (1 - part);
  }

  private spotsAt(part: number): Point[] | undefined {
    return this.journey?.coming.map(({ from, to }) => between(from, to, part));
  }

  private paint(): void {
    this.stop();
    if (!this.shot) return;
    const part = this.progress();
    if (part === 1) this.journey = undefined;
    const { painter, journey } = this;
    const { figure, view: rest } = this.shot;
    const view = { ...rest, scale: this.scaleAt(part) };
    const spots = this.spotsAt(part) ?? figure.layout.places.map((place) => toScreen(view, place));
    const places = journey ? spots.map((spot) => toPicture(view, spot)) : figure.layout.places;
    const late = part ** 4;

    this.painted = view;
    painter.clear();
    if (journey?.before.figure.layout.kind === "bands" && part < 0.5) {
      painter.faintEdges(journey.before.figure, journey.before.view, 1 - 2 * part);
    }
    if (figure.layout.kind === "bands") {
      painter.faintEdges(figure, rest, late);
    } else {
      // Edges stay a pixel wide as the picture shrinks.
      const width = Math.max(1.2, Math.round(4.4 / rest.scale) / 4);
      const every = () =>
        figure.edgeShapes(
          figure.edgesWhere(() => true),
          places,
          "edge",
          width,
        );
      if (!journey && this.still?.width !== width) this.still = { width, edges: every() };
      painter.shapes(figure.hulls.areas, rest, late);
      painter.shapes((!journey && this.still?.edges) || every(), view, 0.35 + 0.65 * late);
    }
    this.paintEmphasis(figure, places, view);
    painter.shapes([...figure.hulls.tabs, ...figure.hulls.signs], rest, late);
    for (const { node, from, to } of journey?.going ?? []) {
      if (journey) painter.node(journey.before.figure, node, between(from, to, part), view.scale, 1 - part);
    }
    spots.forEach((spot, node) =>
      painter.node(figure, node, spot, view.scale, journey?.coming[node]?.fades ? part : 1),
    );
    this.paintChosen(figure, spots, view.scale);
    this.onPaint(this.shot, !!journey);
    if (journey) this.request();
  }

  /** Under the nodes: the glow, the chosen nodes' own edges, and the selected line. */
  private paintEmphasis(figure: Figure, places: Point[], view: Viewport): void {
    const { line, nodes } = figure.picture;
    const inBands = figure.layout.kind === "bands";
    const halo = (node: number): string => {
      const { x, y } = item(places, node);
      return rectangle({ x: x - NODE * 0.66, y: y - NODE * 0.66, width: NODE * 1.38, height: NODE * 1.38 }, 14);
    };
    // Bands have no boxes to show what is in an open group.
    const lit =
      inBands && !this.glowing.size
        ? nodes.flatMap(({ cluster }, node) => (cluster < 0 ? [] : [node]))
        : [...this.glowing];
    const chosen = [this.hovered, inBands ? line.at(-1) : undefined];
    const weight = Math.max(1, 0.8 / view.scale);
    this.painter.shapes(
      [
        ...(this.glowing.size || lit.length < nodes.length / 2 ? lit.filter((node) => node < nodes.length) : []).map(
          (node): Shape => ({
            d: halo(node),
            fill: this.glowing.size ? "lit" : "accent-soft",
            opacity: this.glowing.size ? 1 : 0.5,
          }),
        ),
        ...figure.edgeShapes(
          figure.edgesWhere((a, b) => chosen.includes(a) || chosen.includes(b)),
          places,
          "ink",
          1.3 * weight,
        ),
        ...figure.edgeShapes(figure.edgesAlong(line), places, "accent", 2.4 * weight),
      ],
      view,
    );
  }

  /** Over the nodes: the selected line and the node under the pointer, large enough to read. */
  private paintChosen(figure: Figure, spots: Point[], scale: number): void {
    const { line } = figure.picture;
    const selected = line.at(-1);
    const enlarged = figure.layout.kind === "bands" || scale < 0.4 ? Math.max(scale, READABLE) : scale;
    if (figure.layout.kind === "bands" && line.length <= 10 && scale < 0.5) {
      for (const node of line.slice(0, -1))
        this.painter.node(figure, node, item(spots, node), Math.min(0.5, this.size.height / 1100));
    }
    if (selected !== undefined) {
      const spot = item(spots, selected);
      this.painter.shapes([selectionRing(figure.label(selected))], { ...spot, scale: enlarged });
      this.painter.node(figure, selected, spot, enlarged);
    }
    if (this.hovered !== undefined && this.hovered !== selected && scale < 0.6) {
      const { x, y } = item(spots, this.hovered);
      const inside = (at: number, room: number) => Math.min(Math.max(at, NODE * 0.6), room - NODE);
      this.painter.node(figure, this.hovered, { x: inside(x, this.size.width), y: inside(y, this.size.height) }, 1);
    }
  }
}
