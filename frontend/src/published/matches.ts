/** A match, strung together from the replies about each position that it passes through. */
import { type Game, item } from "../api/types";
import type { Match } from "../play/queries";
import { count } from "../text/words";
import { type Replies, Unrecorded } from "./record";

/** As `server/publishing/matches.py` writes it. */
interface Start {
  match: Match;
  mistakes: string[];
  draws_at: number | null;
}

export function match(replies: Replies, at: string, moves: string[]): Match {
  let last = replies.get<Start>("match", { at });
  const positions = [...last.match.positions];
  for (const id of moves) {
    const played = last.match.options.find((option) => option.id === id);
    if (!played) throw new Unrecorded();
    const mistake = last.mistakes.includes(id);
    last = replies.get<Start>("match", { at: played.board.notation });
    positions.push({ ...item(last.match.positions, 0), played, mistake });
  }
  const now = item(positions, positions.length - 1);
  const visits = positions.filter(({ board }) => board.notation === now.board.notation).length;
  if (last.draws_at && visits >= last.draws_at) {
    if (now.winner !== null) Object.assign(now, { winner: null, plies: null, text: "Draw by repetition" });
    const ending = `A draw, by ${last.draws_at === 3 ? "threefold " : ""}repetition`;
    return { ...last.match, positions, options: [], option_count: 0, over: true, repeated: true, winner: null, ending };
  }
  const isSolved = last.match.winner === 0 && replies.get<Game>("game").drawing.players === 1;
  return { ...last.match, positions, ...(isSolved && { ending: `Solved in ${count(moves.length, "move")}` }) };
}

/** Where some moves lead. */
export function reached(replies: Replies, at: string, moves: string[]): string {
  const { positions } = match(replies, at, moves);
  return item(positions, moves.length).board.notation;
}
