import type { Drawing, Inspection, Option } from "../api/types";
import { playerName } from "../board/BoardView";
import { capital, count, plies } from "../text/words";

/** A position's value, as a sentence without its full stop. */
export function verdict(drawing: Drawing, found: Inspection): string {
  const { board, value, plies: distance, moves, move_count } = found;
  if (found.member_count)
    return found.member_count > 1 ? "Several positions, as one node" : "One position, with fewer moves";
  if (found.verdict) return found.verdict.replace(/\.$/, "");
  if (!drawing.players) return move_count ? `${count(move_count, "move")} out` : "No way out";
  if (drawing.players === 1) {
    if (value === "win") return distance ? `${count(distance, "move")} from the goal` : "The goal";
    if (value === "draw") return "The puzzle cannot be solved from here";
    return distance ? "A dead end: every line fails" : "Failed";
  }
  if (!moves.length) {
    const winner = playerName(drawing, value === "win" ? board.mover : 1 - board.mover);
    return `The game is over: ${value === "draw" ? "a draw" : `${winner} has won`}`;
  }
  const outcome = distance === null ? "best play draws" : `${value === "win" ? "wins" : "loses"} in ${plies(distance)}`;
  return `${capital(playerName(drawing, board.mover))} to move, and ${outcome}`;
}

type Valued = Pick<Option, "value" | "plies"> & Partial<Pick<Option, "verdict">>;

/** A move's value, in a few words. */
export function worth({ value, plies: distance, verdict: words }: Valued, players = 2): string {
  if (words) return capital(words);
  if (!players || !value) return "";
  if (players === 1) return { win: `Solves in ${distance}`, draw: "Unsolvable", loss: "Dead end" }[value];
  return distance === null ? "Draw" : `${value === "win" ? "Wins" : "Loses"} in ${distance}`;
}
