/** A position with no board: its caption, and under that its attributes. */
import { type Colour, type Point, type Shape, textWidth } from "../drawing/shapes";

const [WIDTH, HEIGHT] = [88, 86];
const SIZES = [34, 24, 18, 14, 11];
const DETAIL = 11;
const MOST_DETAILS = 3;
const LEADING = 1.22;

const fitting = (size: number): number => Math.floor(WIDTH / textWidth("n", size * 1.08));
const shortened = (letters: string[], most: number): string =>
  letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");

/** Broken at line ends and spaces, and within a word only if that fills a row. */
export function wrapped(text: string, most: number): string[] {
  const row = new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gmu");
  return text.slice(0, 400).match(row) ?? [];
}

/** Fitted to a square of side 100. */
export function cardShapes([caption, ...attributes]: string[]): Shape[] {
  if (caption === undefined) return [];
  const details = attributes.slice(0, MOST_DETAILS).map((text) => shortened([...text], fitting(DETAIL)));
  const room = HEIGHT - details.length * DETAIL * LEADING;
  const longest = Math.max(
    ...caption.split(/\s+/).map((word) => word.length + word.replace(/[^mwMW]/g, "").length / 2),
  );
  const fits = (size: number) =>
    longest <= fitting(size) && wrapped(caption, fitting(size)).length * size * LEADING <= room;
  const size = SIZES.find(fits) ?? Math.min(...SIZES);
  const all = wrapped(caption, fitting(size));
  const rows = all.slice(0, Math.floor(room / (size * LEADING)));
  if (rows.length < all.length) rows.push(shortened([...`${rows.pop()}……`], fitting(size)).replace("……", "…"));
  const lines = [
    ...rows.map((text) => ({ text, size, fill: "ink", bold: true }) as const),
    ...details.map((text) => ({ text, size: DETAIL, fill: "muted" }) as const),
  ];
  return rowShapes(lines, { x: 50, y: 50 });
}

/** A row of a card that is as large as its text needs. */
export interface CardRow {
  text: string;
  size: number;
  fill: Colour;
  bold?: boolean;
}

const NATURAL = { caption: 15, detail: 12, letters: 22, rows: 8 };

/** Text in rows of a comfortable length. If it needs more than `most`, the last ends in an ellipsis. */
export function rowsOfText(text: string, most: number): string[] {
  const all = wrapped(text, NATURAL.letters);
  return all.length > most ? [...all.slice(0, most - 1), `${all[most - 1]}…`] : all;
}

export const cardRows = ([caption = "", ...attributes]: string[]): CardRow[] => [
  ...rowsOfText(caption, NATURAL.rows).map((text): CardRow => ({
    text,
    size: NATURAL.caption,
    fill: "ink",
    bold: true,
  })),
  ...attributes
    .slice(0, MOST_DETAILS)
    .map((text): CardRow => ({ text: shortened([...text], NATURAL.letters), size: NATURAL.detail, fill: "muted" })),
];

/** In ems, by the kind of letter, so that text fits its box with no font loaded. */
const LETTER_WIDTHS: [RegExp, number][] = [
  [/[ .,:;'!|iIjl]/, 0.28],
  [/[()[\]/\\frt1-]/, 0.41],
  [/[mwMW%@…]/, 0.92],
  [/[A-Z]/, 0.69],
  [/[ -\u2e7f]/u, 0.61],
];

function rowWidth({ text, size, bold }: CardRow): number {
  const ems = [...text].map((letter) => LETTER_WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 1.1);
  return ems.reduce((sum, em) => sum + em, 0) * size * (bold ? 1.02 : 0.97);
}

export const sizeOfRows = (rows: CardRow[]) => ({
  width: Math.ceil(Math.max(0, ...rows.map(rowWidth))),
  height: Math.ceil(rows.reduce((sum, { size }) => sum + size * LEADING, 0)),
});

/** Rows one under another, about a point. */
export function rowShapes(rows: CardRow[], centre: Point): Shape[] {
  let y = centre.y - rows.reduce((sum, row) => sum + row.size * LEADING, 0) / 2;
  return rows.map((row) => {
    y += row.size * LEADING;
    return { ...row, x: centre.x, y: y - row.size * 0.26, anchor: "middle" };
  });
}
