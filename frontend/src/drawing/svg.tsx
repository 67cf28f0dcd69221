import { createElement, type ReactNode } from "react";
import type { Palette } from "./palette";
import { type Box, FONT, round, type Shape, type Sheet, xy } from "./shapes";

type Attributes = Record<string, string | number | undefined>;

/** A shape as an SVG element, with its attributes named as React names them. */
function describeElement(shape: Shape, palette: Palette): [tag: string, attributes: Attributes] {
  if ("d" in shape) {
    const { d, fill, stroke, width, dash, opacity } = shape;
    const paints = { fill: fill ? palette(fill) : "none", stroke: stroke && palette(stroke) };
    return ["path", { d, ...paints, strokeWidth: width && round(width), strokeDasharray: dash?.join(" "), opacity }];
  }
  const moved = `translate(${xy(shape.x, shape.y)})`;
  if ("shapes" in shape)
    return ["g", { transform: shape.scale ? `${moved} scale(${shape.scale.toPrecision(4)})` : moved }];
  const { size, fill, anchor, bold, turn } = shape;
  const transform = turn ? `${moved} rotate(${turn})` : moved;
  return [
    "text",
    { transform, fontSize: size, fill: palette(fill), textAnchor: anchor, fontWeight: bold ? 600 : undefined },
  ];
}

const viewBox = ({ x, y, width, height }: Box): string => `${xy(x, y)} ${xy(width, height)}`;

function toReactNodes(shapes: Shape[]): ReactNode[] {
  return shapes.map((shape, key) => {
    const [tag, attributes] = describeElement(shape, (colour) => `var(--${colour})`);
    const children = "shapes" in shape ? toReactNodes(shape.shapes) : "text" in shape ? shape.text : undefined;
    return createElement(tag, { key, ...attributes }, children);
  });
}

/** Shapes on the page. Without a label they are decoration, which screen readers skip. */
export function Svg({
  shapes,
  box,
  label,
  className,
}: {
  shapes: Shape[];
  box: Box;
  label?: string;
  className?: string;
}) {
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return (
    <svg viewBox={viewBox(box)} className={className} strokeLinecap="round" strokeLinejoin="round" {...role}>
      {toReactNodes(shapes)}
    </svg>
  );
}

/** Text as markup holds it. */
export const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function toMarkup(shape: Shape, palette: Palette): string {
  const [tag, attributes] = describeElement(shape, palette);
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => ` ${name.replace(/[A-Z]/g, "-$&").toLowerCase()}="${escaped(String(value))}"`);
  const inner =
    "shapes" in shape
      ? shape.shapes.map((part) => toMarkup(part, palette)).join("")
      : "text" in shape
        ? escaped(shape.text)
        : "";
  return `<${tag}${written.join("")}${inner ? `>${inner}</${tag}>` : "/>"}`;
}

/** A file that stands alone: plain paths and text, with no style sheet, script or link. */
export function toSvg({ title, box, shapes }: Sheet, palette: Palette): string {
  const size = `width="${Math.ceil(box.width)}" height="${Math.ceil(box.height)}" viewBox="${viewBox(box)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${escaped(FONT)}" stroke-linecap="round" stroke-linejoin="round">`,
    `<title>${escaped(title)}</title>`,
    ...shapes.map((shape) => toMarkup(shape, palette)),
    "</svg>\n",
  ].join("\n");
}
