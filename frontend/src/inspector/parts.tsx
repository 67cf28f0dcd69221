import type { ReactNode } from "react";
import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import type { Board, Label, Mark } from "../api/types";
import { BoardView } from "../board/BoardView";
import { useOpened } from "../shell/context";
import { number } from "../text/words";
import "./inspector.css";

export function Part({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }) {
  return (
    <section className="part">
      <div className="part-head">
        <h3>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

interface Thumb {
  board: Board;
  to: Address;
  label?: Label;
  marks?: Mark[];
  strokes?: number[][];
  caption?: string;
}

export function Thumbs({ thumbs }: { thumbs: Thumb[] }) {
  const { drawing } = useOpened().game;
  return (
    <ol className="thumbs">
      {thumbs.map(({ board, to, label, marks, strokes, caption }, i) => (
        <li key={i}>
          <Link to={to} title={label?.collapse ? label.text : board.notation}>
            <BoardView drawing={drawing} board={board} label={label} marks={marks} strokes={strokes} />
            {caption && <span className={label?.outcome ?? "muted"}>{caption}</span>}
          </Link>
        </li>
      ))}
    </ol>
  );
}

/** A node with no board, in full. */
export function Card({ lines: [caption, ...attributes] }: { lines: string[] }) {
  return (
    <div className="node-card">
      <b>{caption}</b>
      {attributes.map((line, i) => (
        <p key={i} className="muted">
          {line}
        </p>
      ))}
    </div>
  );
}

/** Says how much of a list is shown, unless all of it is. */
export const portion = (which: string, listed: number, total: number) =>
  listed < total && <span className="muted">{`The ${which} ${listed} of ${number(total)}`}</span>;
