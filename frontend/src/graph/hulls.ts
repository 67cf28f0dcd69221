/** Drawing open groups: a hull under the edges, and over them a tab that collapses it. */
import { item } from "../api/types";
import { type Box, circle, rectangle, type Shape, textWidth, xy } from "../drawing/shapes";
import { capital, clipped } from "../text/words";
import { boxShapes } from "./diagram";
import type { Figure } from "./figure";
import { type Hull, NODE } from "./layout";

const CORNER = 12;
const TAB_HEIGHT = 16;
const TAB_TEXT = 11;

/** Down the right side of each span and back up the left, curving from each layer to the next. */
function outline(spans: Hull, sideways: boolean): string {
  const at = (x: number, y: number) => (sideways ? xy(y, x) : xy(x, y));
  const side = (edge: (span: Box) => number, ordered: Hull, down: boolean) =>
    ordered
      .map((span, i) => {
        const x = edge(span);
        const top = span.y + CORNER;
        const bottom = span.y + span.height - CORNER;
        const next = ordered[i + 1];
        if (!next) return `L${at(x, down ? bottom : top)}`;
        const leave = down ? bottom : top;
        const arrive = down ? next.y + CORNER : next.y + next.height - CORNER;
        const middle = (leave + arrive) / 2;
        return `L${at(x, leave)}C${at(x, middle)} ${at(edge(next), middle)} ${at(edge(next), arrive)}`;
      })
      .join("");
  const end = (from: number, to: number, y: number, inward: number) => {
    const step = Math.sign(to - from) * CORNER;
    return `Q${at(from, y)} ${at(from + step, y)}L${at(to - step, y)}Q${at(to, y)} ${at(to, y + inward)}`;
  };
  const first = item(spans, 0);
  const last = item(spans, spans.length - 1);
  return [
    `M${at(first.x, first.y + CORNER)}`,
    end(first.x, first.x + first.width, first.y, CORNER),
    side((span) => span.x + span.width, spans, true),
    end(last.x + last.width, last.x, last.y + last.height, -CORNER),
    side((span) => span.x, spans.toReversed(), false),
    "z",
  ].join("");
}

/** A hull in parts, split wherever it has no member in a layer. */
function splitHull(hull: Hull): Hull[] {
  const parts: Hull[] = [];
  hull.forEach((span, i) => (hull[i - 1]?.layer === span.layer - 1 ? parts.at(-1)?.push(span) : parts.push([span])));
  return parts;
}

export interface Hulls {
  areas: Shape[];
  tabs: Shape[];
  /** The sign on each tab that says that it can be clicked, which paper has no use for. */
  signs: Shape[];
  /** Where each cluster's tab is. */
  targets: Box[];
}

export function drawHulls({ picture, layout, labels }: Pick<Figure, "picture" | "layout" | "labels">): Hulls {
  const { clusters } = picture;
  const drawn: Hulls = { areas: boxShapes({ picture, layout }), tabs: [], signs: [], targets: [] };
  layout.hulls.forEach((hull, index) => {
    const { root, label: number } = item(clusters, index);
    const label = item(labels, number);
    const colour = label.outcome ?? "accent";
    const d = splitHull(hull)
      .map((part) => outline(part, layout.sideways))
      .join("");
    drawn.areas.push({ d, fill: colour, opacity: 0.06 }, { d, stroke: colour, opacity: 0.45 });

    const text = clipped(label.caption || capital(label.pattern), 12);
    const width = 24 + textWidth(text, TAB_TEXT);
    const inner = clusters.filter((other, i) => i > index && other.root === root).length;
    const place = item(layout.places, root);
    const frame = layout.diagram?.frames[index];
    const x = (frame ? frame.x + frame.width / 2 : place.x) - width / 2;
    const y = frame ? frame.y + 4 : place.y - NODE / 2 - 4 - (inner + 1) * (TAB_HEIGHT + 1);
    const tab = { x, y, width, height: TAB_HEIGHT };
    drawn.targets.push(tab);
    drawn.tabs.push(
      { d: rectangle(tab, TAB_HEIGHT / 2), fill: "surface", stroke: colour, width: 0.7 },
      { text, x: x + 17, y: y + 12, size: TAB_TEXT, fill: colour, bold: true },
    );
    drawn.signs.push({ d: `${circle({ x: x + 9, y: y + 8 }, 4.5)}m2.3 0h4.4`, stroke: colour });
  });
  return drawn;
}
