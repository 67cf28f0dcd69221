import type { Board, Drawing } from "../api/types";
import { boardShapes, type Look } from "../board/shapes";
import type { Shape, Sheet } from "../drawing/shapes";
import { groupBy } from "../groupBy";

const COLUMNS = 10;
const PITCH = 76;
const LINE = 11;

export interface Captioned extends Look {
  board: Board;
  /** Boards with the same heading stand together. */
  heading: string;
  /** The lines under the board. */
  captions: string[];
}

/** What a board's drawing cannot show: its pieces in hand, if it has any. */
export const handsCaption = ({ hands }: Board): string[] =>
  hands.some(Boolean) ? [`${hands.join(" and ")} in hand`] : [];

/** Boards in rows, under their headings. */
export function gallerySheet(boards: Captioned[], drawing: Drawing, title: string): Sheet {
  const shapes: Shape[] = [{ text: title, x: 0, y: 14, size: 14, fill: "ink", bold: true }];
  let top = 26;
  for (const [heading, section] of groupBy(boards, (each) => each.heading)) {
    const rowHeight = PITCH + LINE * Math.max(...section.map(({ captions }) => captions.length));
    shapes.push({ text: heading, x: 0, y: top + 16, size: 12, fill: "muted" });
    section.forEach(({ board, label, marks, strokes, captions }, i) => {
      const look = { label: label && { ...label, collapse: null }, marks, strokes };
      const x = (i % COLUMNS) * PITCH;
      const y = top + 26 + Math.floor(i / COLUMNS) * rowHeight;
      shapes.push({ x, y, scale: 0.66, shapes: boardShapes(drawing, board, look) });
      captions.forEach((text, line) =>
        shapes.push({ text, x: x + 33, y: y + 77 + line * LINE, size: 9, fill: "muted", anchor: "middle" }),
      );
    });
    top += 26 + Math.ceil(section.length / COLUMNS) * rowHeight;
  }
  return { title, shapes, box: { x: -14, y: -12, width: COLUMNS * PITCH + 18, height: top + 18 } };
}
