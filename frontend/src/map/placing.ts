/** Where a view's discs lie, and how large they are. */
import { item } from "../api/types";
import { between, type Point } from "../drawing/shapes";
import { type Size, toPicture, toScreen } from "../graph/viewport";
import { brief } from "../text/words";
import type { MapScene } from "./scene";

/** The centre is in the picture, and the radius in pixels. */
export interface PlacedDisc {
  centre: Point;
  radius: number;
}

/** The share of the picture's bounds that the discs cover. */
const COVER = 0.065;
/** Up to this many, each disc has room for its number, and no door passes under another. */
const FEW = 14;
const SMALLEST_RADIUS = 3.5;
const MOST_PARTED = 100;
const PARTING_ROUNDS = 80;
/** The share of the screen that the gaps between a few discs take, for their captions. */
const GAPS = 0.17;
const DOOR_CLEARANCE = 14;

const placements = new WeakMap<MapScene, { size: Size; discs: PlacedDisc[] }>();

function shift(disc: PlacedDisc, { x, y }: Point, times: number): void {
  disc.centre = { x: disc.centre.x + x * times, y: disc.centre.y + y * times };
}

const from = (a: Point, b: Point): Point => ({ x: b.x - a.x || 0.1, y: b.y - a.y || 0.1 });

function pushApart(one: PlacedDisc, other: PlacedDisc, gap: Size): void {
  const apart = from(other.centre, one.centre);
  const radii = one.radius + other.radius;
  const push = Math.max(1 / Math.hypot(apart.x / (radii + gap.width), apart.y / (radii + gap.height)) - 1, 0) / 4;
  shift(one, apart, push);
  shift(other, apart, -push);
}

function pushOffDoor(disc: PlacedDisc, one: PlacedDisc, other: PlacedDisc): void {
  const along = from(one.centre, other.centre);
  const offset = from(one.centre, disc.centre);
  const part = (along.x * offset.x + along.y * offset.y) / (along.x ** 2 + along.y ** 2);
  if (disc === one || disc === other || part <= 0 || part >= 1) return;
  const away = from(between(one.centre, other.centre, part), disc.centre);
  const push = Math.max((disc.radius + DOOR_CLEARANCE) / Math.hypot(away.x, away.y) - 1, 0) / 4;
  shift(disc, away, push);
  shift(one, away, -push * (1 - part));
  shift(other, away, -push * part);
}

/** Move merged nodes off each other, and a few off the doors of others, keeping them on the screen. */
function part(scene: MapScene, all: PlacedDisc[], size: Size): void {
  const discs = all.filter((_, index) => item(scene.discs, index).group.point === null);
  if (discs.length > MOST_PARTED) return;
  const isFew = discs.length <= FEW;
  const share = isFew ? Math.sqrt(GAPS / Math.max(discs.length, 6)) : 0.3 / discs.length ** 0.7;
  const gap = { width: size.width * share, height: size.height * share };
  const doors = isFew ? scene.doors.filter(({ ends }) => ends.every(({ kind }) => kind === "disc")) : [];
  const within = (at: number, margin: number, room: number) => Math.min(Math.max(at, margin), room - margin);
  for (let round = 0; round < PARTING_ROUNDS; round++) {
    discs.forEach((disc, index) => {
      for (const { ends } of doors) pushOffDoor(disc, item(all, ends[0].index), item(all, ends[1].index));
      for (const other of discs.slice(0, index)) pushApart(disc, other, gap);
    });
    for (const disc of discs) {
      const margin = disc.radius + (isFew ? 20 : 4);
      disc.centre = { x: within(disc.centre.x, margin, size.width), y: within(disc.centre.y, margin, size.height) };
    }
  }
}

/** Each disc's area follows its positions. */
export function placeDiscs(scene: MapScene, size: Size): PlacedDisc[] {
  const known = placements.get(scene);
  if (known?.size === size) return known.discs;
  const view = scene.fit(size);
  const area = (Math.max(scene.bounds.width, scene.bounds.height) * view.scale) ** 2;
  const largestRadius = Math.min(size.width, size.height) / 14;
  const most = Math.max(...scene.discs.map(({ positions }) => positions));
  const unit = Math.min(Math.sqrt((COVER * area) / Math.PI / scene.positions), largestRadius / Math.sqrt(most));
  const isNumbered = scene.doors.length > 0 && scene.discs.length <= FEW;
  const smallest = (positions: number) => (isNumbered ? 8 + 2.2 * brief(positions).length : SMALLEST_RADIUS);
  const onScreen = scene.discs.map(({ centre, positions }) => ({
    centre: toScreen(view, centre),
    radius: Math.max(unit * Math.sqrt(positions), smallest(positions)),
  }));
  part(scene, onScreen, size);
  const discs = onScreen.map(({ centre, radius }) => ({ centre: toPicture(view, centre), radius }));
  placements.set(scene, { size, discs });
  return discs;
}
