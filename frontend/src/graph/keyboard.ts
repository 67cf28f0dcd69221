import type { KeyboardEvent } from "react";
import { item } from "../api/types";
import { ARROWS } from "../shell/hooks";
import type { CameraController } from "./camera";
import type { Figure } from "./figure";
import type { GraphActions } from "./useCamera";

const SIDEWAYS: Record<string, string> = {
  ArrowLeft: "ArrowUp",
  ArrowRight: "ArrowDown",
  ArrowUp: "ArrowLeft",
  ArrowDown: "ArrowRight",
};
export const ZOOMS: Record<string, number> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
export const PAN_PIXELS = 120;

/** The node that an arrow key leads to: up the line, down to the nearest child, or along the layer. */
function findNeighbour(figure: Figure, node: number, pressed: string): number | undefined {
  if (figure.style) return figure.style.neighbour(node, pressed);
  const { layers, sideways } = figure.layout;
  const key = (sideways && SIDEWAYS[pressed]) || pressed;
  const along = (other: number) => figure.place(other)[sideways ? "y" : "x"];
  const distance = (other: number) => Math.abs(along(other) - along(node));
  if (key === "ArrowUp") return figure.picture.line.at(-2);
  if (key === "ArrowDown") return item(figure.children, node).toSorted((a, b) => distance(a) - distance(b))[0];
  const row = layers.flatMap((layer, other) => (layer === layers[node] ? [other] : []));
  row.sort((a, b) => along(a) - along(b) || figure.place(a).y - figure.place(b).y);
  return row[row.indexOf(node) + (key === "ArrowRight" ? 1 : -1)];
}

function moveSelection(key: string, figure: Figure, actions: GraphActions): void {
  const { selected } = figure;
  if (selected === undefined) return actions.select(0, true);
  const next = findNeighbour(figure, selected, key);
  if (next !== undefined) actions.select(next, true);
  else if (key === "ArrowDown" && figure.node(selected).more) actions.more?.(selected);
}

/** Act on a key that is pressed while the graph has the focus. */
export function handleKey(event: KeyboardEvent, figure: Figure, camera: CameraController, actions: GraphActions): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { key } = event;
  const { selected } = figure;
  const arrow = ARROWS[key];
  const zoom = ZOOMS[key];
  if (arrow && event.shiftKey) camera.panBy({ x: -arrow[0] * PAN_PIXELS, y: -arrow[1] * PAN_PIXELS });
  else if (arrow) moveSelection(key, figure, actions);
  else if (zoom) camera.zoomBy(zoom);
  else if (key === "0") camera.fit();
  else if (key === " " && selected !== undefined) actions.select(selected);
  else if (key === "Enter" && selected !== undefined) actions.activate(figure, selected);
  else return;
  event.preventDefault();
}
