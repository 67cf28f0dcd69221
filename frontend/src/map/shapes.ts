/** A frame as shapes, in the screen's coordinates. The canvas and the downloads both paint these. */
import { type Board, item } from "../api/types";
import { boardShapes, SIDE } from "../board/shapes";
import { arrowhead, between, boxAround, circle, type Colour, polyline, rectangle, type Shape } from "../drawing/shapes";
import { toPicture, toScreen } from "../graph/viewport";
import { discShapes, discTags } from "./discs";
import { distance, type MapFrame } from "./frame";
import { Room, Tag } from "./room";

/** A batch is about as slow to paint as a line of this many pixels. A link costs its length and a little more. */
const BATCH_COST = 220_000;
const LINK_COST = 25;
const CELL = 16;
const FEW_LINKS = 30;
const MOST_DOTS = 5000;
const MOST_ARROWS = 1500;
const AREA_FOR_A_CAPTION = 125 ** 2;
const HIDDEN_OPACITY = 0.3;
const MERGED_OPACITY = 0.25;
const OUTSIDE_OPACITY = 0.2;

const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

interface Links {
  links: number[];
  length: number;
  /** How many times over they would cover the part of the screen that they lie in, if a pixel wide. */
  density: number;
}

/** The links that may cross the screen. Those that only pass by are left out where they would hide the rest. */
function visibleLinks({ scene: { graph }, view, size }: MapFrame): number[] {
  const first = toPicture(view, { x: 0, y: 0 });
  const last = toPicture(view, { x: size.width, y: size.height });
  const spans = (a = 0, b = 0, least: number, most: number) => Math.max(a, b) >= least && Math.min(a, b) <= most;
  const { x, y } = graph;
  const isOnScreen = (point: number) =>
    spans(x[point], x[point], first.x, last.x) && spans(y[point], y[point], first.y, last.y);
  const ending: number[] = [];
  const passing: number[] = [];
  graph.forEachLink((source, target, link) => {
    if (spans(x[source], x[target], first.x, last.x) && spans(y[source], y[target], first.y, last.y))
      (isOnScreen(source) || isOnScreen(target) ? ending : passing).push(link);
  });
  return passing.length > ending.length / 2 + FEW_LINKS ? ending : ending.concat(passing);
}

function findLinks(frame: MapFrame): Links {
  const { scene, view, size } = frame;
  const { graph } = scene;
  const links = visibleLinks(frame);
  const columns = Math.ceil(size.width / CELL);
  const cells = new Uint8Array(columns * Math.ceil(size.height / CELL));
  let length = 0;
  for (const link of links) {
    const source = graph.sources[link] ?? 0;
    const target = graph.targets[link] ?? 0;
    const x1 = (graph.x[source] ?? 0) * view.scale + view.x;
    const x2 = (graph.x[target] ?? 0) * view.scale + view.x;
    const y1 = (graph.y[source] ?? 0) * view.scale + view.y;
    const y2 = (graph.y[target] ?? 0) * view.scale + view.y;
    const left = Math.max(Math.min(x1, x2), 0);
    const right = Math.min(Math.max(x1, x2), size.width - 1);
    const top = Math.max(Math.min(y1, y2), 0);
    const bottom = Math.min(Math.max(y1, y2), size.height - 1);
    length += Math.sqrt((right - left) ** 2 + (bottom - top) ** 2);
    cells[Math.floor((top + bottom) / 2 / CELL) * columns + Math.floor((left + right) / 2 / CELL)] = 1;
  }
  const occupied = cells.reduce((sum, cell) => sum + cell, 0) * CELL * CELL;
  const reach = Math.max(length / (links.length || 1) / CELL, 1);
  return { links, length, density: length / (Math.min(occupied * reach, size.width * size.height) || 1) };
}

/** How strongly a point is drawn. What the view folds away is faint. */
function strength({ scene, discOpacity }: MapFrame, point: number): number {
  if (scene.shows(point)) return 1;
  if (!scene.contains(point)) return OUTSIDE_OPACITY;
  return scene.isMerged(point) ? 1 - discOpacity * (1 - MERGED_OPACITY) : HIDDEN_OPACITY;
}

/** One path for each colour and strength. */
class Paths {
  private readonly parts = new Map<number, Map<Colour, string[]>>();

  add(colour: Colour, opacity: number, d: string): void {
    const colours = this.parts.get(opacity) ?? new Map<Colour, string[]>();
    const parts = colours.get(colour) ?? [];
    if (!parts.length) this.parts.set(opacity, colours.set(colour, parts));
    parts.push(d);
  }

  shapes(make: (d: string, colour: Colour, opacity: number) => Shape): Shape[] {
    return [...this.parts]
      .sort(([a], [b]) => a - b)
      .flatMap(([opacity, colours]) => [...colours].map(([colour, parts]) => make(parts.join(""), colour, opacity)));
  }
}

/** Whole numbers are much quicker to write and to read, so links are given in tenths of a pixel. */
const TENTHS = 10;

function linkShapes(frame: MapFrame, { links, length, density }: Links, batch: number, batches: number): Shape {
  const { scene, view } = frame;
  const { graph } = scene;
  const width = clamp(Math.min(0.5 / density, length / links.length / 3.5), 0.5, 1.8);
  const ink = clamp(1.6 / (density * width), 0.05, density > 0.6 ? 0.8 : 1);
  const tenths = (point: number) =>
    `${Math.round(((graph.x[point] ?? 0) * view.scale + view.x) * TENTHS)} ${Math.round(((graph.y[point] ?? 0) * view.scale + view.y) * TENTHS)}`;
  const paths = new Paths();
  for (let place = batch; place < links.length; place += batches) {
    const link = links[place] ?? 0;
    const source = graph.sources[link] ?? 0;
    const target = graph.targets[link] ?? 0;
    const opacity = Math.min(strength(frame, source), strength(frame, target));
    paths.add(scene.contains(source) ? scene.colour(target) : "edge", opacity, `M${tenths(source)} ${tenths(target)}`);
  }
  const shapes = paths.shapes((d, stroke, opacity) => ({ d, stroke, width: width * TENTHS, opacity: opacity * ink }));
  return { x: 0, y: 0, scale: 1 / TENTHS, shapes };
}

/** From near enough, a dot at each point and an arrow on each move that cannot be undone. */
function dotShapes(frame: MapFrame, { links, length }: Links): Shape[] {
  const { scene, points } = frame;
  const { graph } = scene;
  const meanLength = links.length ? length / links.length : Infinity;
  if (points.length > MOST_DOTS || meanLength < 9) return [];
  const paths = new Paths();
  const radius = clamp(Math.min(meanLength / 7, 90 / Math.sqrt(points.length)), 1.4, 4);
  for (const point of points)
    paths.add(scene.colour(point), strength(frame, point), circle(frame.place(point), radius));
  const oneWay = meanLength > 30 ? links.filter((link) => link >= graph.twoWay) : [];
  for (const link of oneWay.length <= MOST_ARROWS ? oneWay : []) {
    const source = item(graph.sources, link);
    const target = item(graph.targets, link);
    const from = frame.place(source);
    const to = frame.place(target);
    const tip = between(from, to, 0.5 + 3.5 / (distance(from, to) || 1));
    paths.add(
      scene.colour(target),
      Math.min(strength(frame, source), strength(frame, target)),
      arrowhead(from, tip, 7),
    );
  }
  return paths.shapes((d, fill, opacity) => ({ d, fill, opacity }));
}

function lineShapes(frame: MapFrame): Shape[] {
  const { scene, discOpacity } = frame;
  const { line } = scene.graph;
  if (!scene.showsLine) return [];
  const moves = line.slice(1).map((point, ply) => [item(line, ply), point]);
  const inside = moves.filter((ends) => ends.every((point) => scene.contains(point)));
  const d = inside.map((ends) => polyline(ends.map((point) => frame.place(point)))).join("");
  // Among merged nodes, the doors show the way.
  const opacity = scene.doors.length ? 1 - 0.85 * discOpacity : 1;
  return [
    { d, stroke: "paper", width: 5, opacity: 0.7 * opacity * opacity },
    { d, stroke: "ink", width: 1 + 1.4 * opacity, opacity },
  ];
}

/** Marks the start, and the goal that the line leads to. */
function endShapes(frame: MapFrame, room: Room): Shape[] {
  const { scene, size } = frame;
  const { line, solves } = scene.graph;
  const ends = [{ text: "Start", point: item(line, 0) }];
  if (line.length > 1 && (solves || scene.showsLine))
    ends.push({ text: solves ? "Goal" : "End", point: item(line, line.length - 1) });
  return ends
    .filter(({ point }) => scene.contains(point))
    .flatMap(({ text, point }) => {
      const { centre, radius } = frame.locate(frame.discOpacity < 0.5 ? scene.targetOf(point) : scene.holderOf(point));
      const place = toScreen(frame.view, centre);
      const dot: Shape[] = radius ? [] : [{ d: circle(place, 4.5), fill: "surface", stroke: "ink", width: 2 }];
      const tag = new Tag(text, true);
      const places = [radius || 6, radius + 24].flatMap((gap) => tag.placesAbout(place, gap, size));
      // The place below a disc is left for its caption.
      if (radius && scene.isMerged(point)) places.shift();
      return [...dot, ...tag.at(places, room)];
    });
}

/** Names each colour's part of the map, unless discs or boards stand there, or the names would hide it. */
function captionShapes({ scene, view, size, discs, boards }: MapFrame, room: Room): Shape[] {
  if (boards.length || (discs.length && scene.doors.length)) return [];
  const side = Math.max(scene.bounds.width, scene.bounds.height) * view.scale;
  if (side ** 2 < scene.captions.length * AREA_FOR_A_CAPTION) return [];
  return scene.captions.flatMap(({ text, centre }) => {
    const tag = new Tag(text);
    const place = toScreen(view, centre);
    const about = tag.placesAbout(place, 4, size);
    return about.length ? tag.at([place, ...about], room) : [];
  });
}

function boardsInPlace(frame: MapFrame, boardAt: (point: number) => Board | undefined): Shape[] {
  const { scene, boardSide } = frame;
  return frame.boards.flatMap((point): Shape[] => {
    const board = boardAt(point);
    if (!board) return [];
    const rim = rectangle({ x: 0, y: 0, width: SIDE, height: SIDE }, 11);
    const shapes = [
      ...boardShapes(scene.of.drawing, board, { outline: 0.1 }),
      { d: rim, stroke: scene.colour(point), width: 4.5 },
    ];
    const { x, y } = frame.place(point);
    return [{ x: x - boardSide / 2, y: y - boardSide / 2, scale: boardSide / SIDE, shapes }];
  });
}

/**
 * Batches that are each quick to paint. All but the last hold an even sample of the links, so no colour lies on top.
 * A board that `boardAt` does not have yet is left out.
 */
export function* frameShapes(
  frame: MapFrame,
  boardAt: (point: number) => Board | undefined,
): Generator<Shape[], Shape[]> {
  const found = findLinks(frame);
  const batches = Math.ceil((found.length + found.links.length * LINK_COST) / BATCH_COST);
  for (let batch = 1; batch < batches; batch++) yield [linkShapes(frame, found, batch, batches)];
  const room = new Room([
    ...frame.discs.map(({ centre, radius }) => boxAround(toScreen(frame.view, centre), 1.8 * radius)),
    ...frame.boards.map((point) => boxAround(frame.place(point), frame.boardSide)),
  ]);
  return [
    ...(batches ? [linkShapes(frame, found, 0, batches)] : []),
    ...dotShapes(frame, found),
    ...lineShapes(frame),
    ...boardsInPlace(frame, boardAt),
    ...discShapes(frame),
    ...endShapes(frame, room),
    ...discTags(frame, room),
    ...captionShapes(frame, room),
  ];
}
