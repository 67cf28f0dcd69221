import type { ReactNode } from "react";
import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import type { Board } from "../api/types";
import { besideBoard, BoardView } from "../board/BoardView";
import { coordinates, type Look } from "../board/shapes";
import type { Shape } from "../drawing/shapes";
import { useOpened } from "../shell/context";

interface Props extends Pick<Look, "shaded" | "strokes"> {
  board: Board;
  overlay?: Shape[];
  /** The caption. */
  children: ReactNode;
}

/** A board with its coordinates and a caption. It opens in the explorer. */
export function Figure({ board, overlay = [], shaded, strokes, children }: Props) {
  const { address, game, folding } = useOpened();
  const beside = besideBoard(game.drawing, board);
  return (
    <figure className="figure">
      <Link to={showPosition(address, folding, board.notation, 0)}>
        <BoardView
          drawing={game.drawing}
          board={board}
          shaded={shaded}
          strokes={strokes}
          outline={0.7}
          overlay={[...coordinates(game.drawing), ...overlay]}
        />
      </Link>
      <figcaption>
        {children}
        {beside && <span className="muted"> {beside}.</span>}
      </figcaption>
    </figure>
  );
}

/** What a reader must know to count as the rules do. */
export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <div className="exact-words">
      <b>What the words mean</b>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </div>
  );
}
