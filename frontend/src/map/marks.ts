/** What is drawn over the map, afresh in each frame: the selection, what is pointed at, and a game's trail. */
import { item } from "../api/types";
import { between, boxAround, circle, type Point, polyline, rectangle, segment, type Shape } from "../drawing/shapes";
import { toScreen, type Viewport } from "../graph/viewport";
import { distance, type MapFrame } from "./frame";
import type { MapTarget } from "./scene";

export interface MapMarks {
  selected?: MapTarget;
  /** The selected point's. */
  neighbours: number[];
  hovered?: MapTarget;
  /** The points that play has passed through. */
  trail: number[];
}

/**
 * `frame` is the one last painted, which `view` may have moved on from. While the selection travels, `from` is where it
 * left and `progress` how far it has come.
 */
export function markShapes(
  { selected, neighbours, hovered, trail }: MapMarks,
  frame: MapFrame,
  view: Viewport,
  travel?: { from: Point; progress: number },
): Shape[] {
  const { graph } = frame.scene;
  const magnified = view.scale / frame.view.scale;
  const locate = (target: MapTarget) => {
    const { centre, radius } = frame.locate(target);
    return { centre: toScreen(view, centre), radius: radius * magnified };
  };

  /** A link, without the parts that would cross its boards. */
  function link(one: number, other: number): string {
    const from = locate({ kind: "point", index: one });
    const to = locate({ kind: "point", index: other });
    const { x, y } = from.centre;
    const span = Math.max(Math.abs(to.centre.x - x), Math.abs(to.centre.y - y));
    if (span <= from.radius + to.radius) return "";
    const along = (part: number) => between(from.centre, to.centre, part);
    return segment(along(from.radius / span), along(1 - to.radius / span));
  }

  function ring(target: MapTarget, width: number, at?: Point): Shape[] {
    const { centre, radius } = locate(target);
    const place = at ?? centre;
    if (!radius) {
      return [
        { d: circle(place, width * 4.5), fill: "accent", opacity: 0.22 },
        { d: circle(place, width * 2), fill: "accent", stroke: "paper", width: 1.6 },
      ];
    }
    const isDisc = target.kind === "disc";
    const d = isDisc ? circle(place, radius + 3.5) : rectangle(boxAround(place, 2 * radius + 9), radius * 0.22 + 4);
    return [{ d, stroke: "accent", width }];
  }

  const shapes: Shape[] = [];
  const here = selected && locate(selected).centre;
  const moving = here && travel && between(toScreen(view, travel.from), here, travel.progress);
  if (trail.length > 1) {
    const done = trail.slice(1, moving && -1).map((point, ply) => link(item(trail, ply), point));
    const last = toScreen(view, graph.place(item(trail, trail.length - 2)));
    const onward = moving && travel && distance(last, toScreen(view, travel.from)) < 1 ? polyline([last, moving]) : "";
    const d = done.join("") + onward;
    shapes.push({ d, stroke: "paper", width: 6, opacity: 0.7 }, { d, stroke: "accent", width: 3.2 });
  }
  if (selected?.kind === "point" && !moving) {
    const d = neighbours.map((point) => link(selected.index, point)).join("");
    shapes.push({ d, stroke: "accent", width: trail.length ? 1.4 : 2.4 });
  }
  if (hovered) shapes.push(...ring(hovered, 1.6));
  if (selected) shapes.push(...ring(selected, 2.6, moving));
  return shapes;
}
