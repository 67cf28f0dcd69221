/** A view's groups as discs, with their captions and the doors between them. */
import { item } from "../api/types";
import { between, circle, type Point, rectangle, segment, type Shape, textWidth } from "../drawing/shapes";
import { type Size, toPicture, toScreen } from "../graph/viewport";
import { brief, capital, clipped, number } from "../text/words";
import type { MapFrame } from "./frame";
import { boxAround, type Room } from "./room";
import type { MapScene, MapTarget } from "./scene";

/** The centre is in the picture, and the radius in pixels. */
export interface PlacedDisc {
  centre: Point;
  radius: number;
}

/** The share of the picture's bounds that the discs cover. */
const COVER = 0.065;
const SMALLEST_RADIUS = 3.5;
const MOST_PARTED = 100;
const PARTING_ROUNDS = 60;
const MOST_CAPTIONS = 40;
const CAPTION_SIZE = 12;

const placements = new WeakMap<MapScene, { size: Size; discs: PlacedDisc[] }>();

/** Push discs apart until `gap` lies between them, keeping them on the screen. */
function part(discs: PlacedDisc[], gap: number, size: Size): void {
  const within = (at: number, radius: number, room: number) => Math.min(Math.max(at, radius + 4), room - radius - 20);
  for (let round = 0; round < PARTING_ROUNDS; round++) {
    discs.forEach((one, index) => {
      for (const other of discs.slice(0, index)) {
        const across = one.centre.x - other.centre.x || 0.1;
        const down = one.centre.y - other.centre.y || 0.1;
        const push = Math.max((one.radius + other.radius + gap) / Math.hypot(across, down) - 1, 0) / 4;
        one.centre = { x: one.centre.x + across * push, y: one.centre.y + down * push };
        other.centre = { x: other.centre.x - across * push, y: other.centre.y - down * push };
      }
      const { centre, radius } = one;
      one.centre = { x: within(centre.x, radius, size.width), y: within(centre.y, radius, size.height) };
    });
  }
}

/** Each disc's area follows its positions. A few merged nodes are moved off each other. */
export function placeDiscs(scene: MapScene, size: Size): PlacedDisc[] {
  const known = placements.get(scene);
  if (known?.size === size) return known.discs;
  const view = scene.fit(size);
  const area = (Math.max(scene.bounds.width, scene.bounds.height) * view.scale) ** 2;
  const shortSide = Math.min(size.width, size.height);
  const most = Math.max(...scene.discs.map(({ positions }) => positions));
  const unit = Math.min(Math.sqrt((COVER * area) / Math.PI / scene.positions), shortSide / 15 / Math.sqrt(most));
  const onScreen = scene.discs.map(({ centre, positions }) => ({
    centre: toScreen(view, centre),
    radius: Math.max(unit * Math.sqrt(positions), SMALLEST_RADIUS),
  }));
  const merged = onScreen.filter((_, index) => item(scene.discs, index).group.point === null);
  if (merged.length <= MOST_PARTED)
    part(merged, merged.length <= 12 ? shortSide / 10 : 100 / merged.length ** 0.7, size);
  const discs = onScreen.map(({ centre, radius }) => ({ centre: toPicture(view, centre), radius }));
  placements.set(scene, { size, discs });
  return discs;
}

/** A line of text on a backing, at the first of the places that has room for it. */
export function tag(text: string, places: Point[], room: Room, size = CAPTION_SIZE, bold = false): Shape[] {
  const boxOf = (place: Point) => boxAround(place, textWidth(text, size) * (bold ? 1 : 0.92) + 8, size + 5);
  const place = places.find((each) => room.take(boxOf(each)));
  if (!place) return [];
  return [
    { d: rectangle(boxOf(place), 6), fill: "paper", opacity: 0.88 },
    { text, x: place.x, y: place.y + size * 0.36, size, fill: "ink", anchor: "middle", bold },
  ];
}

/** The places for a tag that stands `gap` from a point, as long as they are on the screen: below, above and beside. */
export function placesAbout({ x, y }: Point, gap: number, text: string, { width, height }: Size): Point[] {
  const half = textWidth(text, CAPTION_SIZE) / 2 + 5;
  const middle = Math.min(Math.max(x, half), width - half);
  if (x < 0 || x > width) return [];
  const places = [
    { x: middle, y: y + gap + 10 },
    { x: middle, y: y - gap - 10 },
    { x: x + gap + half, y },
    { x: x - gap - half, y },
  ];
  return places.filter((each) => each.x >= half && each.x <= width - half && each.y > 8 && each.y < height - 8);
}

const centreOf = (frame: MapFrame, target: MapTarget): Point => toScreen(frame.view, frame.locate(target).centre);

export function discShapes(frame: MapFrame): Shape[] {
  const { scene, view, discOpacity: opacity } = frame;
  if (!opacity) return [];
  const thickest = scene.discs.length > MOST_CAPTIONS ? 2 : 6;
  const doors = scene.doors.map(({ ends: [one, other], count, onLine }): Shape => ({
    d: segment(centreOf(frame, one), centreOf(frame, other)),
    stroke: onLine ? "ink" : "edge",
    width: Math.min(1.2 + Math.log10(count) * 1.2, thickest) + Number(onLine),
    opacity: opacity * (onLine ? 1 : 0.75),
  }));
  const discs = frame.discs.flatMap(({ centre, radius }, index): Shape[] => {
    const { colour, positions } = item(scene.discs, index);
    const { x, y } = toScreen(view, centre);
    const disc: Shape = {
      d: circle({ x, y }, radius),
      fill: colour,
      stroke: "paper",
      width: radius > 8 ? 2 : 1,
      opacity,
    };
    const text = brief(positions);
    const size = Math.min((radius * 1.6) / textWidth(text, 1), radius, 14);
    if (size < 8.5 || opacity < 0.5) return [disc];
    return [disc, { text, x, y: y + size * 0.36, size, fill: "paper", anchor: "middle", bold: true }];
  });
  return [...doors, ...discs];
}

/** As many captions and numbers of doors as have room, those of the largest first. */
export function discTags(frame: MapFrame, room: Room): Shape[] {
  const { scene, view, size } = frame;
  if (frame.discOpacity < 0.5 || scene.discs.length > MOST_CAPTIONS) return [];
  const counts = (doors: typeof scene.doors) =>
    doors.flatMap(({ ends: [one, other], count }) => {
      const places = [0.5, 0.42, 0.58, 0.33, 0.67].map((at) =>
        between(centreOf(frame, one), centreOf(frame, other), at),
      );
      return tag(number(count), places, room, 11, true);
    });
  const chief = counts(scene.doors.slice(0, scene.discs.length * 2));
  const captions = frame.discs
    .map((disc, index) => ({ ...disc, text: capital(clipped(item(scene.discs, index).label.caption, 34)) }))
    .filter(({ text }) => text)
    .sort((a, b) => b.radius - a.radius)
    .flatMap(({ centre, radius, text }) => tag(text, placesAbout(toScreen(view, centre), radius, text, size), room));
  return [...chief, ...captions, ...counts(scene.doors.slice(scene.discs.length * 2, MOST_CAPTIONS * 2))];
}
