/** The inspector's replies, turned to the board that is asked about. */
import { groupName, rootOf, stepOf } from "../address/transitions";
import type { Board, Crumb, Game, Inspection, Schemas } from "../api/types";
import type { Replies } from "./record";
import { turnsOf } from "./turns";

/** A group's name, with its root's id. */
export const groupId = (replies: Replies, name: string): string =>
  groupName(turnsOf(replies).id(rootOf(name)), stepOf(name));

export function position(replies: Replies, at: string, step: number, stood?: number): Inspection {
  const turns = turnsOf(replies);
  const id = turns.id(at);
  const found = replies.get<Inspection>("position", { at: id, step });
  const asItIs = stood === undefined || stood >= found.made;
  const { label, label_name, made } = asItIs ? found : replies.get<Inspection>("position", { at: id, step: stood });
  const turn = turns.between(id, at, found.way[0]?.board.notation);
  const crumb = (each: Crumb) => ({ ...each, board: turns.board(each.board, turn) });
  const { whereabouts, way } = found;
  return {
    ...found,
    label,
    label_name,
    made,
    board: turns.board(found.board, turn),
    groups: found.groups.map(crumb),
    moves: found.moves.map((move) => turns.move(found.board, move, turn)),
    way: way.map(({ move, board }, i) => {
      const before = way[i - 1]?.board;
      return before && move ? turns.move(before, { move, board }, turn) : { move, board: turns.board(board, turn) };
    }),
    whereabouts: whereabouts && {
      ...whereabouts,
      holders: whereabouts.holders.map(crumb),
      cut_off: whereabouts.cut_off && crumb(whereabouts.cut_off),
    },
  };
}

export function offence(replies: Replies, at: string, lookahead: number): Schemas["Prospects"] {
  const turns = turnsOf(replies);
  const id = turns.id(at);
  const found = replies.get<Schemas["Prospects"]>("offence", { at: id, lookahead });
  const turn = turns.between(id, at);
  return { ...found, moves: found.moves.map((move) => turns.move({ notation: id } as Board, move, turn)) };
}

export function sequence(replies: Replies, group: string): Schemas["ActionSequence"] {
  const turns = turnsOf(replies);
  const found = replies.get<Schemas["ActionSequence"]>("sequence", { group: groupId(replies, group) });
  const turn = turns.between(found.start.notation, rootOf(group));
  if (!turn) return found;
  const points = replies.get<Game>("game").drawing.points.map(({ name }) => name);
  const renamed = (word: string) => points[turns.point(points.indexOf(word), turn)] ?? word;
  const action = (before: Board) => (each: Schemas["Action"]) => ({
    ...turns.move(before, each, turn),
    absolute: each.absolute.replace(/[^\s,]+/g, renamed),
  });
  return {
    ...found,
    start: turns.board(found.start, turn),
    saving: found.saving.map(action(found.start)),
    turns: found.turns.map(({ played, branches }, i) => {
      const turned = action(found.turns[i - 1]?.played.board ?? found.start);
      return { played: turned(played), branches: branches.map(turned) };
    }),
  };
}
