/** Every legal move, marked on a board by its value. */
import { type Drawing, item, type Option } from "../api/types";
import { arrowhead, between, circle, type Point, segment, type Shape } from "../drawing/shapes";
import { groupBy } from "../groupBy";
import { geometry } from "./shapes";

const COLOURS = { win: "good", draw: "muted", loss: "bad" } as const;
const LETTERS = { win: "W", draw: "D", loss: "L" };

type Valued = Pick<Option, "source" | "target" | "value" | "plies"> & Partial<Pick<Option, "cut_at">>;

const colourOf = ({ value }: Valued) => (value ? COLOURS[value] : "muted");

interface Badge<M = Valued> {
  move: M;
  spot: Point;
  radius: number;
  allowed: boolean;
  arrow?: boolean;
}

/** Whether a piece can reach more points than there is room for arrows around it. */
const flies = (moves: Valued[]) =>
  [...groupBy(moves, ({ source }) => source)].some(
    ([source, own]) => source >= 0 && new Set(own.map(({ target }) => target)).size > 8,
  );

/** One badge for each placement or slide. Where it has a choice of captures, the best stands for them. */
export function badgesOf<M extends Valued>(drawing: Drawing, moves: M[]): Badge<M>[] {
  const { points, radius, cell } = geometry(drawing);
  // A chessboard has room for one badge on a square, so the best move there stands for the rest. So it is with flying.
  const flying = !drawing.kinds.length && flies(moves);
  const crowded = flying || drawing.style === "chequered";
  const motions = groupBy(
    moves.filter(({ target }) => target >= 0),
    ({ source, target }) => (crowded ? target : `${source} ${target}`),
  );
  const badges: Badge<M>[] = [];
  for (const choices of motions.values()) {
    const move = item(choices, 0);
    const [from, to] = [points[move.source], item(points, move.target)];
    const badge = { move, spot: to, allowed: choices.some(({ cut_at }) => cut_at == null) };
    if (!from || flying) {
      badges.push({ ...badge, radius: Math.min(Math.max(radius, 6.6), 8, cell * 0.48) });
      continue;
    }
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (!drawing.kinds.length) {
      const small = Math.min(radius * 0.66, 6.5);
      const spot = between(from, to, Math.min((radius + small * 0.8) / length, 0.4));
      badges.push({ ...badge, spot, radius: small, arrow: true });
      continue;
    }
    const size = crowded ? cell * 0.44 : Math.min(Math.max(cell * 0.44, 4.4), 5.4);
    // Moves to one point line up towards where they come from.
    const shared = !crowded && moves.some(({ source, target }) => target === move.target && source !== move.source);
    const spots = shared ? [0, 1, 2, 3].map((i) => between(to, from, (cell * 0.4 + i * size) / length)) : [];
    const isFree = ({ x, y }: Point) => badges.every(({ spot }) => Math.hypot(spot.x - x, spot.y - y) >= 1.9 * size);
    badges.push({ ...badge, spot: spots.find(isFree) ?? to, radius: size });
  }
  return badges;
}

function badgeShapes({ move, spot, radius, allowed }: Badge, { players }: Drawing): Shape[] {
  const colour = colourOf(move);
  // Nobody wins or loses a puzzle: a move leads to the goal in so many, or does not.
  const alone = move.value === "win" ? String(move.plies) : "×";
  const text = players === 1 ? alone : (move.value ? LETTERS[move.value] : "") + (move.plies ?? "");
  const size = radius * (text.length > 2 ? 0.72 : 0.92);
  const disc = circle(spot, radius);
  return [
    { d: disc, fill: "surface" },
    ...(allowed ? [{ d: disc, fill: colour, opacity: 0.14 } as const] : []),
    { d: disc, stroke: colour, width: allowed ? 0.7 : 0.5, dash: allowed ? undefined : [0.6, 1.6] },
    { text, x: spot.x, y: spot.y + size * 0.36, size, fill: colour, anchor: "middle", bold: allowed },
  ];
}

export function badgesShapes(drawing: Drawing, badges: Badge[]): Shape[] {
  const { points } = geometry(drawing);
  const slides = badges.filter(({ arrow }) => arrow);
  return [
    ...slides.flatMap(({ move, spot }): Shape[] => {
      const [to, colour] = [item(points, move.target), colourOf(move)];
      return [
        { d: segment(spot, between(spot, to, 0.8)), stroke: colour, width: 1.6 },
        { d: arrowhead(spot, to, 5.5), fill: colour },
      ];
    }),
    ...badges.flatMap((badge) => badgeShapes(badge, drawing)),
  ];
}
