import { type Drawing, type Exhibit, item, type Label } from "../api/types";
import { boardShapes } from "../board/shapes";
import type { Shape, Sheet } from "../drawing/shapes";
import { groupBy } from "../groupBy";

const COLUMNS = 10;
const PITCH = 76;

/** Boards in rows, under a heading for each label. */
export function gallerySheet(exhibits: Exhibit[], drawing: Drawing, labels: Label[], title: string): Sheet {
  const shapes: Shape[] = [{ text: title, x: 0, y: 14, size: 14, fill: "ink", bold: true }];
  let top = 26;
  for (const [text, boards] of groupBy(exhibits, ({ label }) => item(labels, label).text)) {
    shapes.push({ text, x: 0, y: top + 16, size: 12, fill: "muted" });
    boards.forEach(({ board, label, marks }, i) => {
      const look = { label: { ...item(labels, label), collapse: null }, marks };
      const [x, y] = [(i % COLUMNS) * PITCH, top + 26 + Math.floor(i / COLUMNS) * PITCH];
      shapes.push({ x, y, scale: 0.66, shapes: boardShapes(drawing, board, look) });
    });
    top += 26 + Math.ceil(boards.length / COLUMNS) * PITCH;
  }
  return { title, shapes, box: { x: -14, y: -12, width: COLUMNS * PITCH + 18, height: top + 18 } };
}
