/** A scene through one viewport: what lies where on the screen, and in how much detail. */
import { item } from "../api/types";
import { boxAround, type Point } from "../drawing/shapes";
import { MAX_SCALE, type Size, toPicture, toScreen, type Viewport } from "../graph/viewport";
import { type PlacedDisc, placeDiscs } from "./placing";
import { Room } from "./room";
import type { MapScene, MapTarget } from "./scene";

const SMALLEST_BOARD = 32;
const LARGEST_BOARD = 88;
/** With more points than this on the screen, none is drawn as a board. */
const MOST_CANDIDATES = 700;
const FEW_POINTS = 40;
/** Between these magnifications of the whole picture, discs give way to their positions. */
const DISCS_FADE = [1.7, 3.4] as const;
const REACH = 14;

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export class MapFrame {
  /** The scene's points that are on the screen. */
  readonly points: number[] = [];
  readonly discOpacity: number;
  readonly discs: PlacedDisc[];
  /** The points that are drawn as boards, and the side of those. */
  readonly boards: number[] = [];
  readonly boardSide: number;

  constructor(
    readonly scene: MapScene,
    readonly view: Viewport,
    readonly size: Size,
  ) {
    const first = toPicture(view, { x: -LARGEST_BOARD / 2, y: -LARGEST_BOARD / 2 });
    const last = toPicture(view, { x: size.width + LARGEST_BOARD / 2, y: size.height + LARGEST_BOARD / 2 });
    scene.graph.x.forEach((x, point) => {
      const y = scene.graph.y[point] ?? 0;
      if (x > first.x && x < last.x && y > first.y && y < last.y && scene.contains(point)) this.points.push(point);
    });
    const magnification = view.scale / scene.fit(size).scale;
    const [from, to] = DISCS_FADE;
    this.discOpacity = Math.min(Math.max((to - magnification) / (to - from), 0), 1);
    this.discs = this.discOpacity ? placeDiscs(scene, size) : [];

    const candidates = this.points.filter((point) => this.discOpacity < 0.5 || scene.shows(point));
    this.boardSide = this.points.length > MOST_CANDIDATES ? 0 : this.sideFor(candidates);
    if (this.boardSide) {
      const room = new Room(this.discs.map(({ centre, radius }) => boxAround(toScreen(view, centre), 2 * radius)));
      const line = new Set(scene.graph.line);
      const inOrder = candidates.toSorted((a, b) => Number(line.has(b)) - Number(line.has(a)));
      this.boards = inOrder.filter((point) => room.take(boxAround(this.place(point), this.boardSide)));
    }
  }

  place(point: number): Point {
    return toScreen(this.view, this.scene.graph.place(point));
  }

  /** Where a target is in the picture, and how many pixels it covers on each side. */
  locate({ kind, index }: MapTarget): { centre: Point; radius: number } {
    if (kind === "disc") return this.discs[index] ?? { centre: item(this.scene.discs, index).centre, radius: 0 };
    return { centre: this.scene.graph.place(index), radius: this.boards.includes(index) ? this.boardSide / 2 : 0 };
  }

  /** What is at a place in the picture. */
  targetAt(at: Point): MapTarget | undefined {
    const { scene, view } = this;
    const disc = this.discs.findLastIndex(({ centre, radius }) => distance(centre, at) * view.scale < radius + 3);
    if (disc >= 0 && this.discOpacity > 0.3) return { kind: "disc", index: disc };
    const half = this.boardSide / 2 / view.scale;
    const board = this.boards.find((point) => {
      const { x, y } = scene.graph.place(point);
      return Math.abs(x - at.x) < half && Math.abs(y - at.y) < half;
    });
    const point = board ?? scene.graph.nearest(at, REACH / view.scale, (each) => scene.contains(each));
    return point === undefined ? undefined : scene.targetOf(point);
  }

  /** A side at which most boards have room, or 0 if that is too small to read. */
  private sideFor(points: number[]): number {
    const places = points.map((point) => this.place(point));
    const apart = (a: Point, b: Point) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
    const gaps = places
      .map((place) =>
        places.reduce((least, other) => (other === place ? least : Math.min(least, apart(place, other))), Infinity),
      )
      .sort((a, b) => a - b);
    const side = Math.min((gaps[gaps.length >> 1] ?? 0) * 0.8, LARGEST_BOARD);
    const mustShow = this.points.length <= FEW_POINTS || this.view.scale >= MAX_SCALE;
    return side >= SMALLEST_BOARD * 0.9 || mustShow ? Math.max(side, SMALLEST_BOARD * 0.9) : 0;
  }
}
