/** A view's groups as discs, with their captions and the doors between them. */
import { item } from "../api/types";
import { arrowhead, between, circle, type Point, segment, type Shape, textWidth } from "../drawing/shapes";
import { toScreen } from "../graph/viewport";
import { brief, number } from "../text/words";
import { distance, type MapFrame } from "./frame";
import { type Room, Tag } from "./room";
import type { MapTarget } from "./scene";

const MOST_CAPTIONS = 40;
const ALONG_A_DOOR = [0.5, 0.42, 0.58, 0.33, 0.67];

const centreOf = (frame: MapFrame, target: MapTarget): Point => toScreen(frame.view, frame.locate(target).centre);

export function discShapes(frame: MapFrame): Shape[] {
  const { scene, view, discOpacity: opacity } = frame;
  if (!opacity) return [];
  const thickest = scene.discs.length > MOST_CAPTIONS ? 2 : 6;
  const doors = scene.doors.flatMap(({ ends: [one, other], count, onLine, oneWay }): Shape[] => {
    const from = centreOf(frame, one);
    const to = centreOf(frame, other);
    const colour = onLine ? "ink" : "edge";
    const width = Math.min(1.2 + Math.log10(count) * 1.2, thickest) + Number(onLine);
    const line: Shape = { d: segment(from, to), stroke: colour, width, opacity: opacity * (onLine ? 1 : 0.75) };
    if (!oneWay || scene.discs.length > MOST_CAPTIONS) return [line];
    const tip = between(to, from, frame.locate(other).radius / (distance(from, to) || 1));
    return [line, { d: arrowhead(from, tip, 7 + 2 * width), fill: colour, opacity }];
  });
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
    const size = Math.min((radius * 1.45) / textWidth(text, 1), radius, 14);
    if (size < 7.5 || opacity < 0.5) return [disc];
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
      const places = ALONG_A_DOOR.map((part) => between(centreOf(frame, one), centreOf(frame, other), part));
      return new Tag(number(count), true).at(places, room);
    });
  const chief = counts(scene.doors.slice(0, scene.discs.length * 2));
  const captions = frame.discs
    .map((disc, index) => ({ ...disc, text: item(scene.discs, index).label.caption }))
    .filter(({ text }) => text)
    .sort((a, b) => b.radius - a.radius)
    .flatMap(({ centre, radius, text }) => {
      const tag = new Tag(text);
      return tag.at(tag.placesAbout(toScreen(view, centre), radius, size), room);
    });
  return [...chief, ...captions, ...counts(scene.doors.slice(scene.discs.length * 2, MOST_CAPTIONS * 2))];
}
