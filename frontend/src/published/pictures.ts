/**
 * A picture with any groups open, put together from recorded pieces: the picture with all of them closed, and each
 * one's contents. The server has said what every piece holds. This only joins them at their roots.
 */
import { groupName, rootOf, stepOf } from "../address/transitions";
import { item, type Picture } from "../api/types";
import { groupId } from "./positions";
import { type Replies, Unrecorded } from "./record";
import { type Turns, turnsOf } from "./turns";

export interface Asked {
  step: number;
  in: string[];
  open: string[];
  full: string[];
  closed: string[];
  pool: string[];
  offset?: number;
  focus?: string;
  at?: string;
  lookahead?: number;
}

type Node = Picture["nodes"][number];

/** A recorded picture, with the edges that leave each node. */
interface Piece {
  picture: Picture;
  leaving: number[][];
}

/** As `server/publishing/borders.py` writes it. */
interface BorderMove {
  origin: [string, string];
  replacement: [string, string];
  step: number;
  labels: string[];
}

/** A merged or contracted node that is open, and so is drawn only as its members. */
interface Border {
  made: number;
  moves: BorderMove[];
}

/** Its ends are ids. */
interface Edge {
  source: string;
  target: string;
  /** The boards that it joined in its piece, and whether the move turned the second. */
  ends: [string, string];
  turned: boolean;
  labels: string[];
}

/** A node of a piece that waits to be drawn. A position is drawn once, as it is in the latest view that has it. */
interface Waiting {
  piece: Piece;
  index: number;
  view: number;
  cluster: number;
}

const turnedNode = (turns: Turns, node: Node, turn: number): Node =>
  turn ? { ...node, board: turns.board(node.board, turn), marks: turns.marks(node.marks, turn) } : node;

function pieceOf(turns: Turns, picture: Picture, turn: number): Piece {
  const leaving = picture.nodes.map((): number[] => []);
  picture.edges.forEach(([source], edge) => item(leaving, source).push(edge));
  return { picture: { ...picture, nodes: picture.nodes.map((node) => turnedNode(turns, node, turn)) }, leaving };
}

/** A group's contents, turned so that its root is as it is named. */
function groupPiece(replies: Replies, name: string): Piece {
  const turns = turnsOf(replies);
  const picture = replies.get<Picture>("picture/group", { group: groupId(replies, name) });
  const crumb = item(picture.trail, 0);
  const turn = turns.between(crumb.board.notation, rootOf(name));
  return pieceOf(turns, { ...picture, trail: [{ ...crumb, board: turns.board(crumb.board, turn) }] }, turn);
}

function basePiece(replies: Replies, { step, focus, pool, offset, in: inside }: Asked): Piece {
  const turns = turnsOf(replies);
  const zoomed = inside.at(-1);
  if (inside.some((name) => stepOf(name) > step)) throw new Unrecorded();
  if (zoomed) return groupPiece(replies, zoomed);
  if (offset !== undefined) return pieceOf(turns, replies.get("picture/pool", { step, pool, offset }), 0);
  if (!focus) return pieceOf(turns, replies.get("picture", { step }), 0);
  const picture = replies.get<Picture>("picture/around", { step, focus: turns.id(focus) });
  const drawn = picture.nodes.find(({ id }) => id === turns.id(focus))?.board.notation ?? turns.id(focus);
  return pieceOf(turns, picture, turns.between(drawn, focus, picture.nodes[0]?.board.notation));
}

class Joining {
  nodes: Node[] = [];
  clusters: Picture["clusters"] = [];
  edges: Edge[] = [];
  starts = new Set<string>();
  places = new Map<string, number>();
  private borders = new Map<string, Border>();
  private waiting = new Map<number, Waiting[]>();
  private opened: Record<"open" | "full" | "closed", Set<string>>;
  private isAllOpen: boolean;

  constructor(
    private replies: Replies,
    asked: Asked,
    base: Piece,
  ) {
    const ids = (names: string[]) => new Set(names.map((name) => groupId(replies, name)));
    this.opened = { open: ids(asked.open), full: ids(asked.full), closed: ids(asked.closed) };
    this.isAllOpen = asked.in.slice(-1).some((name) => this.opened.full.has(groupId(replies, name)));
    const view = asked.step + 1;
    this.waiting.set(
      view,
      [...base.leaving.keys()].map((index) => ({ piece: base, index, view, cluster: -1 })),
    );
    while (this.waiting.size) {
      const latest = Math.max(...this.waiting.keys());
      for (const each of this.waiting.get(latest) ?? []) this.draw(each);
      this.waiting.delete(latest);
    }
    this.edges = this.edges.flatMap((edge) => this.betweenMembers(edge, [edge.source, edge.target]));
  }

  /** `move` is what the edge stands for. A closed node stays in the place of its members. */
  private betweenMembers(edge: Edge, move: [string, string]): Edge[] {
    const [from, to] = [this.borders.get(edge.source), this.borders.get(edge.target)];
    const border = from ?? to;
    if (!border) return this.places.has(edge.source) && this.places.has(edge.target) ? [edge] : [];
    return border.moves.flatMap(({ origin, replacement, step, labels }) => {
      if (replacement[0] !== move[0] || replacement[1] !== move[1]) return [];
      const source = from?.made === step ? origin[0] : edge.source;
      const target = to?.made === step ? origin[1] : edge.target;
      return this.betweenMembers({ ...edge, source, target, ends: [source, target], labels }, origin);
    });
  }

  private follow({ piece, index, view, cluster }: Waiting): void {
    const { nodes, edges, diagram } = piece.picture;
    const source = item(nodes, index).id;
    if (diagram?.starts.includes(index)) this.starts.add(source);
    if (!this.waiting.has(view)) this.waiting.set(view, []);
    for (const edge of item(piece.leaving, index)) {
      const [, target, turned] = item(edges, edge);
      const { id, board } = item(nodes, target);
      const ends: Edge["ends"] = [item(nodes, index).board.notation, board.notation];
      this.edges.push({ source, target: id, ends, turned, labels: diagram?.labels[edge] ?? [] });
      this.waiting.get(view)?.push({ piece, index: target, view, cluster });
    }
  }

  /** Add a node, opening its groups from the outermost in. */
  private draw(waiting: Waiting): void {
    let node = item(waiting.piece.picture.nodes, waiting.index);
    let { cluster } = waiting;
    const root = this.nodes.length;
    if (this.places.has(node.id) || this.borders.has(node.id)) return;
    this.follow(waiting);
    while (node.made) {
      const { id, made, label, board, more } = node;
      const name = groupName(id, made);
      const fully = this.opened.full.has(name) || (this.clusters[cluster]?.fully ?? this.isAllOpen);
      if (this.opened.closed.has(name) || !(fully || this.opened.open.has(name))) break;
      const piece = groupPiece(this.replies, groupName(board.notation, made));
      cluster = this.clusters.push({ id, root, made, label, parent: cluster, fully }) - 1;
      const inner = item(piece.picture.nodes, 0);
      const contents = { piece, view: made - 1, cluster };
      if (inner.id !== id) {
        this.borders.set(id, { made, moves: this.replies.get("picture/border", { group: name }) });
        return piece.leaving.forEach((_, index) => {
          // A member that another open node holds is drawn already, but its moves within this one are not.
          this.follow({ ...contents, index });
          this.draw({ ...contents, index });
        });
      }
      this.follow({ ...contents, index: 0 });
      node = { ...inner, more: inner.more + more };
    }
    this.places.set(node.id, root);
    this.nodes.push({ ...node, cluster });
  }
}

/** The nodes from the top down to one, by moves that do not turn the board where there are such. */
function lineTo(selected: number, edges: Picture["edges"]): number[] {
  const parents = new Map<number, number>();
  const reached = new Set([0]);
  const leaving = new Map<number, Picture["edges"]>();
  for (const edge of edges) leaving.set(edge[0], [...(leaving.get(edge[0]) ?? []), edge]);
  for (const mayTurn of [false, true])
    for (const source of reached)
      for (const [, target, turned] of leaving.get(source) ?? [])
        if (!reached.has(target) && (mayTurn || !turned)) {
          parents.set(target, source);
          reached.add(target);
        }
  const line = [selected];
  for (let above = parents.get(selected); above !== undefined; above = parents.get(above)) line.unshift(above);
  return line;
}

export function picture(replies: Replies, asked: Asked): Picture {
  const exact = replies.find<Picture>("picture", { ...asked });
  if (exact) return exact;
  const turns = turnsOf(replies);
  const base = basePiece(replies, asked);
  const { nodes, clusters, places, starts, ...joined } = new Joining(replies, asked, base);
  const links = new Map<string, Edge>();
  for (const edge of joined.edges) {
    const key = `${edge.source}\n${edge.target}`;
    links.set(key, { ...edge, labels: [...new Set([...(links.get(key)?.labels ?? []), ...edge.labels])] });
  }
  const edges = () =>
    [...links.values()].map(({ source, target, ends, turned }): Picture["edges"][number] => {
      const [tail, head] = [places.get(source) ?? 0, places.get(target) ?? 0];
      const [from, to] = [item(nodes, tail).board.notation, item(nodes, head).board.notation];
      const isAsRecorded = from === ends[0] && to === ends[1];
      return [tail, head, isAsRecorded ? turned : !turns.leads(from, to, turned ? undefined : ends)];
    });

  const top = item(nodes, 0).board.notation;
  const selected = asked.at ? places.get(turns.id(asked.at)) : undefined;
  const line = selected === undefined ? [] : lineTo(selected, edges());
  if (asked.at && selected !== undefined) {
    const turn = turns.between(item(nodes, selected).board.notation, asked.at, top);
    for (const index of line) nodes[index] = turnedNode(turns, item(nodes, index), turn);
  }
  const topTurn = turns.between(top, item(nodes, 0).board.notation);
  const crumbs = asked.in.map((name) => item(groupPiece(replies, name).picture.trail, 0));
  const { lookahead, focus } = asked;
  const chances =
    lookahead === undefined ? undefined : replies.get<Record<string, [number, number]>>("chances", { lookahead });
  const named = [
    ...[...asked.open, ...asked.full, ...asked.closed].map(rootOf),
    ...(focus && !asked.in.length ? [focus] : []),
  ];
  return {
    nodes,
    edges: edges(),
    clusters,
    trail: crumbs.map((crumb) => ({ ...crumb, board: turns.board(crumb.board, topTurn) })),
    line,
    chances: chances ? nodes.map(({ id }) => (Object.hasOwn(chances, id) ? (chances[id] ?? null) : null)) : [],
    ids: Object.fromEntries(named.map((name) => [name, turns.id(name)])),
    diagram: base.picture.diagram && {
      labels: [...links.values()].map(({ labels }) => labels),
      starts: [...starts].flatMap((id) => places.get(id) ?? []),
      // Only the unfolded view has boxes, and it has no group to open, so its nodes keep their places.
      boxes: base.picture.diagram.boxes,
    },
  };
}
