/** The kinds of piece. A blank board has none: the usual ones are offered, and join the file when first painted. */
import type { Side } from "../design";
import { type DrawnDesign, EMPTY, type Ending, MINE, MOST, type Move, type Piece, rowsOf, THEIRS } from "./design";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const USUAL: Piece[] = [
  { letter: "B", name: "stone", owner: "first" },
  { letter: "W", name: "stone", owner: "second" },
  { letter: "T", name: "tile", shape: "square" },
];

/** `piece`, under another letter if its own is taken. */
export function withFreeLetter(piece: Piece, others: Piece[]): Piece {
  const letter = [piece.letter, ...LETTERS].find((each) => !others.some((other) => other.letter === each));
  return { ...piece, letter: letter ?? piece.letter };
}

/** The design's kinds, and a usual one for each owner who has none. */
export function offeredPieces({ pieces = [], players }: DrawnDesign): Piece[] {
  const offered = [...pieces];
  for (const usual of USUAL) {
    const lacking = !pieces.some(({ owner }) => owner === usual.owner) && (players || usual.owner !== "second");
    if (lacking && offered.length < MOST.kinds) offered.push(withFreeLetter(usual, offered));
  }
  return offered;
}

/** The first player's, the second's and then nobody's, so that a paint keeps its place when its kind joins the file. */
export const byOwner = (pieces: Piece[]): Piece[] =>
  USUAL.flatMap((usual) => pieces.filter(({ owner }) => owner === usual.owner));

/** Whether a move or an ending needs this kind: by its letter, or as the only one that `m` or `t` can stand for. */
export function isInRules(design: DrawnDesign, { letter, owner }: Piece): boolean {
  const alone = !design.pieces?.some((other) => other.owner === owner && other.letter !== letter);
  function needs(marks: string[], player?: Side): boolean {
    const text = marks.join("");
    const standsFor =
      (text.includes(MINE) && (player ?? owner) === owner) || (text.includes(THEIRS) && player !== owner);
    return text.includes(letter) || (!!owner && alone && standsFor);
  }
  const inMove = ({ before, after, kinds = [], by }: Move) =>
    needs([...rowsOf(before), ...rowsOf(after), ...kinds], by);
  function inEnding({ when, picture, pieces = [], player }: Ending): boolean {
    const readsOwn = (when === "count" || when === "chain") && !pieces.length;
    return needs(readsOwn ? [MINE] : [...rowsOf(picture), ...pieces], player);
  }
  return design.moves.some(inMove) || !!design.endings?.some(inEnding);
}

/** With each offered kind that the board or a picture uses. */
export function withUsedPieces(design: DrawnDesign): DrawnDesign {
  const start = rowsOf(design.board.rows).join("");
  const pieces = offeredPieces(design).filter(
    (piece) => design.pieces?.includes(piece) || start.includes(piece.letter) || isInRules(design, piece),
  );
  return { ...design, pieces };
}

/** Without a kind, which also leaves the board. */
export const withoutPiece = (design: DrawnDesign, { letter }: Piece): DrawnDesign => ({
  ...design,
  pieces: design.pieces?.filter((piece) => piece.letter !== letter),
  board: { ...design.board, rows: rowsOf(design.board.rows).map((row) => row.replaceAll(letter, EMPTY)) },
});

export function pieceName({ players }: DrawnDesign, { name, owner }: Piece): string {
  if (!players || !owner) return name;
  return `${players[owner === "first" ? 0 : 1]}'s ${name}`;
}
