import type { ReactNode } from "react";
import type { Game } from "../api/types";
import { distinctTitles } from "../text/words";
import "./compare.css";

export type Row = [name: string, own: ReactNode, other: ReactNode];

export function ComparisonTable({ heading, games, rows }: { heading: string; games: [Game, Game]; rows: Row[] }) {
  return (
    <table className="comparison of-games">
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          {distinctTitles(games[0].title, games[1].title).map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, own, other]) => (
          <tr key={name} className={own === other ? "muted" : "differs"}>
            <th scope="row">{name}</th>
            <td>{own}</td>
            <td>{other}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
