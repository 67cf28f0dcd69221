import type { Shape, Sheet } from "../drawing/shapes";
import { type Figure, selectionRing } from "./figure";
import { legendOf, legendRow } from "./legend";

const MARGIN = 16;

/** The whole figure with its legend, for a file. Every node is a board, however many there are. */
export function figureSheet(figure: Figure, title: string): Sheet {
  const { layout, picture } = figure;
  const { bounds, places } = layout;
  const legend = legendRow(legendOf(figure, false));
  const scale = Math.max(1, bounds.width / 1300);
  const width = Math.max(bounds.width, legend.width * scale);
  const x = bounds.x - (width - bounds.width) / 2;
  const edges: Shape[] =
    layout.kind === "dot"
      ? figure.edgeShapes(
          figure.edgesWhere(() => true),
          places,
          "edge",
          1.2,
        )
      : figure.hairlines().map((d) => ({ d, stroke: "edge", width: scale * 0.7, opacity: figure.hairlineOpacity }));
  const selected = picture.line.at(-1);
  return {
    title,
    box: {
      x: x - MARGIN,
      y: bounds.y - MARGIN,
      width: width + 2 * MARGIN,
      height: bounds.height + 2 * MARGIN + 28 * scale,
    },
    shapes: [
      ...figure.hulls.areas,
      ...edges,
      ...figure.edgeShapes(figure.edgesAlong(picture.line), places, "accent", 2.4),
      ...figure.hulls.tabs,
      ...(selected === undefined ? [] : [figure.placed(selected, [selectionRing(figure.label(selected))])]),
      ...picture.nodes.map((_, index) => figure.placed(index, figure.nodeShapes(index))),
      {
        x: x + (width - legend.width * scale) / 2,
        y: bounds.y + bounds.height + 10 * scale,
        scale,
        shapes: legend.shapes,
      },
    ],
  };
}
