/** A pool is drawn as a card: one of its boards, its name, its size, and a bar of its labels. */
import type { Drawing, Label, Pool } from "../api/types";
import { boardShapes, SIDE } from "../board/shapes";
import { rectangle, type Shape, textWidth } from "../drawing/shapes";
import type { Size } from "../graph/viewport";
import { brief, capital, clipped } from "../text/words";
import { countOf, TONE_ORDER, TONES } from "./tones";

const NAME = { size: 13, line: 14.5, mostLines: 4 };
const THINNEST_BAR = 3;
const THINNEST_PART = 2;

/** A card's proportions. `room` is the width of its name: at least, if it takes one line, and if it takes more. */
export interface CardStyle {
  board: number;
  padding: number;
  thickestBar: number;
  room: { least: number; oneLine: number; wrapped: number };
  /** Whether the name stands over the board, rather than beside it. */
  isStacked: boolean;
}

/** All the cards of a picture have one size. */
export type CardSize = Size & CardStyle;

/** What changes gradually from one step to the next. */
export interface Measures {
  /** Its size beside the largest pool's, from 0 to 1. */
  weight: number;
  /** The share of each tone, in order. */
  shares: number[];
}

export const measuresOf = (pool: Pool, largest: number): Measures => ({
  weight: Math.sqrt(Math.min(pool.size / largest, 1)),
  shares: TONE_ORDER.map((tone) => countOf(pool, tone) / (pool.size || 1)),
});

function linesOf(text: string, room: number): string[] {
  const letters = Math.floor(room / textWidth("n", NAME.size * 0.92));
  const lines: string[] = [];
  for (const word of capital(text).split(" ")) {
    const last = lines.at(-1);
    const joins = last && (last.length + word.length < letters || lines.length === NAME.mostLines);
    if (joins) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.map((line) => clipped(line, letters));
}

/** How far from a card's left side its size and bar begin, and its name. */
function indents({ board, padding, isStacked }: CardStyle) {
  const figures = board + 2 * padding + 1;
  return { figures, name: isStacked ? padding + 1 : figures };
}

/** The size that suits the longest name. */
export function cardSize(pools: Pool[], style: CardStyle): CardSize {
  const { least, oneLine, wrapped } = style.room;
  const longest = Math.max(least, ...pools.map(({ text }) => textWidth(text, NAME.size)));
  const room = Math.ceil(longest <= oneLine ? longest : Math.min(Math.max(longest * 0.62, oneLine), wrapped));
  const nameHeight = NAME.line * Math.max(...pools.map(({ text }) => linesOf(text, room).length));
  const height = style.isStacked ? nameHeight + style.board + 2 : Math.max(style.board, nameHeight + 34);
  return { ...style, width: indents(style).name + room + style.padding, height: height + 2 * style.padding };
}

function barShapes({ weight, shares }: Measures, card: CardSize): Shape[] {
  const height = THINNEST_BAR + (card.thickestBar - THINNEST_BAR) * weight;
  const y = card.height / 2 - card.padding - height;
  let x = indents(card).figures - card.width / 2;
  // However rare a tone is, it can be seen.
  const room = card.width / 2 - card.padding - x - THINNEST_PART * shares.filter(Boolean).length;
  return TONE_ORDER.flatMap((tone, i) => {
    const share = shares[i];
    if (!share) return [];
    const box = { x, y, width: THINNEST_PART + share * room, height };
    x += box.width;
    return [{ d: rectangle(box), ...TONES[tone] }];
  });
}

interface Card {
  pool: Pool;
  card: CardSize;
  measures: Measures;
  label: Label;
  isOutside: boolean;
}

/** About the card's centre. */
export function cardShapes(drawing: Drawing, { pool, card, measures, label, isOutside }: Card): Shape[] {
  const { width, height, padding } = card;
  const box = { x: -width / 2, y: -height / 2, width, height };
  const frame = rectangle(box, 4 + padding);
  const indent = indents(card);
  const lines = linesOf(pool.text, width - indent.name - padding);
  const isFaint = isOutside || !pool.size;
  const baseline = (line: number) => box.y + padding + 12 + line * NAME.line;
  const board = boardShapes(drawing, pool.board, { label: { ...label, collapse: null } });
  const boardTop = card.isStacked ? height / 2 - padding - card.board : -card.board / 2;
  const size = pool.size ? brief(pool.size) : card.isStacked ? "none" : "none left";
  return [
    { d: frame, fill: isFaint ? "paper" : "surface" },
    { x: box.x + padding, y: boardTop, scale: card.board / SIDE, shapes: board },
    ...(pool.size ? [] : [{ d: frame, fill: "paper", opacity: 0.8 } as const]),
    { d: frame, stroke: pool.size ? "edge" : "faint", width: 1.2, dash: isOutside ? [4, 4] : undefined },
    ...lines.map((text, i): Shape => {
      const style = { size: NAME.size * (lines.length > 1 ? 0.94 : 1), bold: !isFaint };
      return { text, x: box.x + indent.name, y: baseline(i), fill: isFaint ? "muted" : "ink", ...style };
    }),
    {
      text: size,
      x: box.x + indent.figures,
      y: card.isStacked ? boardTop + 12 : baseline(lines.length) + 1,
      size: 12.5,
      fill: "muted",
    },
    ...barShapes(measures, card),
  ];
}
