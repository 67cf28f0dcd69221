import type { KeyboardEvent } from "react";
import { item } from "../api/types";
import { PAN_PIXELS, ZOOMS } from "../graph/keyboard";
import { ARROWS } from "../shell/hooks";
import type { MapCamera } from "./camera";
import { distance, type MapFrame } from "./frame";
import type { MapTarget } from "./scene";

/** Where an arrow key leads: along the link that points most nearly its way, or from a merged node to another. */
function findNeighbour(frame: MapFrame, from: MapTarget | undefined, [across, down]: [number, number]) {
  const { scene } = frame;
  const { graph, discs } = scene;
  if (!from) {
    const start = item(graph.line, 0);
    const first = scene.contains(start) ? start : frame.points[0];
    if (first === undefined) return undefined;
    return frame.discs.length ? scene.holderOf(first) : scene.targetOf(first);
  }
  const point = from.kind === "point" ? from.index : item(discs, from.index).group.point;
  const others =
    point === null
      ? discs.map((_, index): MapTarget => ({ kind: "disc", index }))
      : graph
          .neighbours(point)
          .filter((other) => scene.contains(other))
          .map((other) => scene.targetOf(other));
  const here = frame.locate(from).centre;
  const scored = others.map((target) => {
    const there = frame.locate(target).centre;
    const length = distance(here, there);
    const cosine = ((there.x - here.x) * across + (there.y - here.y) * down) / length;
    return { target, score: point === null ? cosine ** 3 / length : cosine };
  });
  return scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)[0]?.target;
}

interface KeyActions {
  walk(to: MapTarget): void;
  activate(target: MapTarget): void;
}

/** Act on a key that is pressed while the map has the focus. Without `actions`, the page keeps the plain arrows. */
export function handleMapKey(
  event: KeyboardEvent,
  camera: MapCamera,
  selected?: MapTarget,
  actions?: KeyActions,
): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { key } = event;
  const { frame } = camera.renderer;
  const arrow = ARROWS[key];
  const zoom = ZOOMS[key];
  if (arrow && event.shiftKey) camera.panBy({ x: -arrow[0] * PAN_PIXELS, y: -arrow[1] * PAN_PIXELS });
  else if (arrow && actions && frame) {
    const next = findNeighbour(frame, selected, arrow);
    if (next) actions.walk(next);
  } else if (zoom) camera.zoomBy(zoom, selected);
  else if (key === "0") camera.fit();
  else if (key === "Enter" && selected && actions) actions.activate(selected);
  else return;
  event.preventDefault();
}
