/** A file holds replies about one board of each class. A symmetry, given by its number, turns them to any other. */
import { type Board, item, type Mark } from "../api/types";
import { oncePerSpace } from "./record";

interface BoardClass {
  boards: Board[];
  images: number[][];
}

/** As `server/publishing/turns.py` writes them. */
interface Tables {
  classes: BoardClass[];
  moves: [parent: string, child: string, names: string[]][];
  points: number[][];
  aliases: Record<string, string>;
}

interface Move {
  move: string;
  board: Board;
}

const POINTS = ["source", "target", "taken", "also_taken"] as const;
const pair = (parent: string, child: string) => `${parent}\n${child}`;

export class Turns {
  private places = new Map<string, [BoardClass, number]>();
  /** By the ids of their ends. */
  private moves = new Map<string, Tables["moves"]>();
  private aliases: Map<string, string>;
  private symmetries: number[];

  constructor(private tables: Tables) {
    this.aliases = new Map(Object.entries(tables.aliases));
    this.symmetries = tables.points.length ? [...tables.points.keys()] : [0];
    for (const each of tables.classes) each.boards.forEach(({ notation }, i) => this.places.set(notation, [each, i]));
    for (const move of tables.moves)
      this.moves.set(pair(this.id(move[0]), this.id(move[1])), [...this.like(move[0], move[1]), move]);
  }

  private like = (parent: string, child: string) => this.moves.get(pair(this.id(parent), this.id(child))) ?? [];

  private image(position: string, turn: number): Board | undefined {
    const [found, place = 0] = this.places.get(position) ?? [];
    return found && item(found.boards, item(item(found.images, place), turn));
  }

  private turned = (position: string, turn: number): string => this.image(position, turn)?.notation ?? position;

  notation = (text: string): string => this.aliases.get(text) ?? text;

  id(text: string): string {
    const position = this.notation(text);
    return this.places.get(position)?.[0].boards[0]?.notation ?? position;
  }

  /** A symmetry that makes one position another of its class. It leaves `keeping` as it is, if any does. */
  between(from: string, to: string, keeping?: string): number {
    const fitting = this.symmetries.filter((turn) => this.turned(from, turn) === this.notation(to));
    return fitting.find((turn) => keeping && this.turned(keeping, turn) === keeping) ?? fitting[0] ?? 0;
  }

  board = (board: Board, turn: number): Board => this.image(board.notation, turn) ?? board;

  point = (point: number, turn: number): number => (turn ? (this.tables.points[turn]?.[point] ?? -1) : point);

  private withPoints<T extends object>(motion: T, turn: number): T {
    const fields = motion as Partial<Mark>;
    const given = POINTS.filter((name) => name in fields);
    return { ...motion, ...Object.fromEntries(given.map((name) => [name, this.point(fields[name] ?? -1, turn)])) };
  }

  marks = (marks: Mark[], turn: number): Mark[] =>
    marks.map((mark) => this.withPoints(mark, turn)).filter(({ target }) => target >= 0);

  /** A recorded move from `parent`, with its name, its points and the board that it leads to. */
  move<T extends Move>(parent: Board, move: T, turn: number): T {
    const child = move.board.notation;
    const names = this.like(parent.notation, child).find(([from, to]) => from === parent.notation && to === child)?.[2];
    return { ...this.withPoints(move, turn), move: names?.[turn] ?? move.move, board: this.board(move.board, turn) };
  }

  /** Whether a move leads from one board to the other just as they are. `known` are a pair that it does lead between. */
  leads(parent: string, child: string, known?: [string, string]): boolean {
    return [...(known ? [known] : []), ...this.like(parent, child)].some(([from, to]) =>
      this.symmetries.some((turn) => this.turned(from, turn) === parent && this.turned(to, turn) === child),
    );
  }
}

export const turnsOf = oncePerSpace((replies) => new Turns(replies.get<Tables>("turns")));
