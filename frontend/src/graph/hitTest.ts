import type { Box, Point } from "../drawing/shapes";
import { NODE } from "./layout";
import { stubOf } from "./nodes";
import type { Snapshot } from "./transition";
import { toPicture } from "./viewport";

/** What can be clicked: a node, its "N more" stub, or the tab of an open group. */
export type Target = { kind: "node" | "stub" | "cluster"; index: number };

const contains = (box: Box, { x, y }: Point): boolean =>
  x >= box.x && y >= box.y && x <= box.x + box.width && y <= box.y + box.height;

/** What lies under a point of the screen. From afar, a near miss counts. */
export function targetAt({ figure, view }: Snapshot, onScreen: Point): Target | undefined {
  const point = toPicture(view, onScreen);
  const tab = figure.hulls.targets.findLastIndex((box) => contains(box, point));
  if (tab >= 0) return { kind: "cluster", index: tab };

  let nearest: Target | undefined;
  let leastDistance = Math.max(NODE * 0.1, 9 / view.scale - NODE / 2);
  for (const [index, place] of figure.layout.places.entries()) {
    const offset = { x: point.x - place.x, y: point.y - place.y };
    if (figure.node(index).more && contains(stubOf(figure, index), offset)) return { kind: "stub", index };
    const { width, height } = figure.size(index);
    const distance = Math.max(Math.abs(offset.x) - width / 2, Math.abs(offset.y) - height / 2);
    if (distance < leastDistance) {
      nearest = { kind: "node", index };
      leastDistance = distance;
    }
  }
  return nearest;
}
