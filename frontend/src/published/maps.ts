/** The map's replies that depend on how a position or a group is named. */
import type { Schemas } from "../api/types";
import { groupId } from "./positions";
import { type Named, oncePerSpace, type Replies } from "./record";
import { turnsOf } from "./turns";

/** A group's map is the same at every step. */
export function mapScene(replies: Replies, step: number, inside: string[]): Named {
  const zoomed = inside.at(-1);
  return zoomed ? { group: groupId(replies, zoomed) } : { step };
}

export function mapView(replies: Replies, step: number, inside: string[]): Schemas["MapView"] {
  const view = (groups: string[]) => replies.get<Schemas["MapView"]>("map/view", mapScene(replies, step, groups));
  return { ...view(inside), trail: inside.flatMap((name) => view([name]).trail) };
}

const pointsById = oncePerSpace((replies) => {
  const { x, boards_in_a_page: size } = replies.get<Schemas["MapReply"]>("map");
  const points = new Map<string, number>();
  for (let page = 0; page * size < x.length; page++) {
    const boards = replies.find<Schemas["MapBoards"]>("map/boards", { page })?.boards ?? [];
    boards.forEach(({ notation }, i) => points.set(notation, page * size + i));
  }
  return points;
});

export const mapPoints = (replies: Replies, positions: string[]): Schemas["MapPoints"] => ({
  points: positions.map((position) => pointsById(replies).get(turnsOf(replies).id(position)) ?? null),
});
