import { wrapped } from "../board/cards";
import { type Box, boxAround, overlap, type Point, rectangle, type Shape, textWidth } from "../drawing/shapes";
import type { Size } from "../graph/viewport";
import { capital, clipped } from "../text/words";

const TEXT_SIZE = 12;
const LINE_HEIGHT = 14;
/** In characters. */
const CAPTION = { line: 20, whole: 56 };

/** Keeps captions and boards from covering each other. Whatever asks first has the room. */
export class Room {
  constructor(private readonly taken: Box[] = []) {}

  take(box: Box): boolean {
    if (this.taken.some((other) => overlap(box, other))) return false;
    this.taken.push(box);
    return true;
  }
}

/** A few words on a backing. */
export class Tag {
  private readonly lines: string[];
  private readonly width: number;
  private readonly height: number;

  constructor(
    text: string,
    private readonly bold = false,
  ) {
    this.lines = wrapped(clipped(capital(text), CAPTION.whole), CAPTION.line);
    this.width = Math.max(...this.lines.map((line) => textWidth(line, TEXT_SIZE))) * (bold ? 1 : 0.92) + 8;
    this.height = this.lines.length * LINE_HEIGHT + 3;
  }

  /** At the first of the places that has room for it. */
  at(places: Point[], room: Room): Shape[] {
    const { lines, width, height, bold } = this;
    const place = places.find((each) => room.take(boxAround(each, { width, height })));
    if (!place) return [];
    const top = place.y - ((lines.length - 1) * LINE_HEIGHT) / 2 + TEXT_SIZE * 0.36;
    const style = { x: place.x, size: TEXT_SIZE, fill: "ink", anchor: "middle", bold } as const;
    return [
      { d: rectangle(boxAround(place, { width, height }), 6), fill: "paper", opacity: 0.88 },
      ...lines.map((text, line) => ({ ...style, text, y: top + line * LINE_HEIGHT })),
    ];
  }

  /** The places on the screen that stand `gap` from a point: below, above, beside, and at the corners. */
  placesAbout({ x, y }: Point, gap: number, screen: Size): Point[] {
    if (x < 0 || x > screen.width) return [];
    const across = this.width / 2 + 1;
    const down = this.height / 2 + 1;
    const middle = Math.min(Math.max(x, across), screen.width - across);
    const sides = [1, -1];
    const corner = (right: number, low: number) => ({
      x: x + right * (0.9 * gap + across),
      y: y + low * (0.5 * gap + down),
    });
    return [
      ...sides.map((side) => ({ x: middle, y: y + side * (gap + down) })),
      ...sides.map((side) => ({ x: x + side * (gap + across), y })),
      ...sides.flatMap((low) => sides.map((right) => corner(right, low))),
    ].filter(
      (each) => each.x >= across && each.x <= screen.width - across && each.y >= down && each.y <= screen.height - down,
    );
  }
}
