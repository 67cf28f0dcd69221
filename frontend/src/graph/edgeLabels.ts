/** The labels on an imported graph's edges. */
import { item } from "../api/types";
import { rowShapes, sizeOfRows } from "../board/cards";
import { between, type Box, boxAround, circle, overlap, type Point, rectangle, type Shape } from "../drawing/shapes";
import { rowsOfLabel } from "./diagram";
import type { Figure } from "./figure";
import { NODE } from "./layout";

const CELL = 64;
const PLACES_TRIED = 12;

/** A label about its centre, on a patch that keeps other edges from striking it through. */
function labelShapes(figure: Figure, edge: number, centre: Point, scale: number): Shape[] {
  const rows = rowsOfLabel(figure.picture, edge);
  if (!rows.length) return [];
  const origin = { x: 0, y: 0 };
  const { width, height } = sizeOfRows(rows);
  const patch = rectangle(boxAround(origin, { width, height: height - 4 }), 4);
  return [{ ...centre, scale, shapes: [{ d: patch, fill: "paper", opacity: 0.8 }, ...rowShapes(rows, origin)] }];
}

/** Boxes that labels must keep clear of. */
class Obstacles {
  private readonly cells = new Map<string, Box[]>();

  constructor(private readonly side: number) {}

  private keysOf({ x, y, width, height }: Box): string[] {
    const keys = [];
    for (let i = Math.floor(x / this.side); i * this.side <= x + width; i++)
      for (let j = Math.floor(y / this.side); j * this.side <= y + height; j++) keys.push(`${i} ${j}`);
    return keys;
  }

  add(box: Box): void {
    for (const key of this.keysOf(box)) this.cells.set(key, [...(this.cells.get(key) ?? []), box]);
  }

  meet(a: Box): boolean {
    return this.keysOf(a).some((key) => this.cells.get(key)?.some((b) => overlap(a, b)));
  }
}

interface Options {
  /** How much larger than usual to draw the labels. */
  scale?: number;
  /** The node to keep them near, in place of each edge's source. They may then lie over other nodes. */
  near?: number;
  /** Whether to leave out a label for which there is no clear place. */
  sparing?: boolean;
}

/** Labels for straight edges, each at the first clear place along its edge. A self-loop gets a ring beside its node. */
export function straightLabels(figure: Figure, edges: number[], { scale = 1, near, sparing }: Options = {}): Shape[] {
  const obstacles = new Obstacles(CELL * scale);
  const side = NODE * scale;
  for (const place of near === undefined ? figure.layout.places : [figure.place(near)])
    obstacles.add(boxAround(place, side));
  return edges.flatMap((edge): Shape[] => {
    const [from, to] = item(figure.picture.edges, edge);
    const start = figure.place(to === near ? to : from);
    const end = figure.place(to === near ? from : to);
    const size = sizeOfRows(rowsOfLabel(figure.picture, edge));
    const boxAt = (centre: Point) => boxAround(centre, { width: size.width * scale, height: size.height * scale });
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const reach = Math.min(length, 6 * side);
    const tried =
      from === to
        ? [{ x: start.x + side / 2, y: start.y - side / 2 - (8 + size.height / 2) * scale }]
        : Array.from({ length: PLACES_TRIED }, (_, i) =>
            between(start, end, ((i + 2) / (PLACES_TRIED + 2)) * (reach / length)),
          );
    const corner = { x: start.x + NODE / 2, y: start.y - NODE / 2 };
    const loop: Shape[] = from === to ? [{ d: circle(corner, 8), stroke: "muted", width: 1.2 }] : [];
    const clear = tried.find((centre) => !obstacles.meet(boxAt(centre)));
    if (!size.width || (!clear && sparing)) return loop;
    const centre = clear ?? item(tried, tried.length >> 1);
    if (clear) obstacles.add(boxAt(centre));
    return [...loop, ...labelShapes(figure, edge, centre, scale)];
  });
}

/** Every edge's label. A layout in bands has left no room for them, so on screen it is `sparing`. */
export function edgeLabels(figure: Figure, { sparing }: Pick<Options, "sparing">): Shape[] {
  const { picture, layout } = figure;
  if (!picture.diagram) return [];
  if (!layout.diagram) return straightLabels(figure, [...picture.edges.keys()], { sparing });
  return layout.diagram.labels.flatMap((centre, edge) => (centre ? labelShapes(figure, edge, centre, 1) : []));
}
