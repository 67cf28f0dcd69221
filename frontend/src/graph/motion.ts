/** How nodes travel from one figure to the next. */
import { item } from "../api/types";
import type { Point } from "../drawing/shapes";
import type { Figure } from "./figure";
import { toScreen, type Viewport } from "./viewport";

export interface Shot {
  figure: Figure;
  view: Viewport;
  /** Where each node is on the screen, if that is not yet its own place. */
  spots?: Point[];
}

/** For each node of `figure`, its twin in `other`, or else that of its nearest ancestor that has one. */
function counterparts(figure: Figure, other: Figure): (number | undefined)[] {
  const found = figure.picture.nodes.map(({ id }) => other.indexOf.get(id));
  const queue = found.flatMap((twin, node) => (twin === undefined ? [] : [node]));
  for (const node of queue) {
    for (const child of item(figure.children, node)) {
      if (found[child] !== undefined) continue;
      found[child] = found[node];
      queue.push(child);
    }
  }
  return found;
}

export interface Traveller {
  node: number;
  from: Point;
  to: Point;
  /** Whether only one of the two figures has it, so that it fades. */
  fades: boolean;
}

/** New nodes come out of the node that held them, and old ones fold into it. Points are on the screen. */
export function plan(before: Shot, after: Shot): { coming: Traveller[]; going: Traveller[] } {
  const spot = (shot: Shot, node: number) => shot.spots?.[node] ?? toScreen(shot.view, shot.figure.place(node));
  const lacks = (shot: Shot, from: Shot, node: number) => !shot.figure.indexOf.has(from.figure.node(node).id);
  return {
    coming: counterparts(after.figure, before.figure).map((twin, node) => ({
      node,
      from: twin === undefined ? spot(after, node) : spot(before, twin),
      to: spot(after, node),
      fades: lacks(before, after, node),
    })),
    going: counterparts(before.figure, after.figure).flatMap((twin, node) =>
      lacks(after, before, node)
        ? [
            {
              node,
              from: spot(before, node),
              to: twin === undefined ? spot(before, node) : spot(after, twin),
              fades: true,
            },
          ]
        : [],
    ),
  };
}

export const eased = (t: number): number => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);
