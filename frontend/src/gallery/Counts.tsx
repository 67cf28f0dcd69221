/** A gallery's counts: as a list to pick from, a table, or a chart. */
import { useState } from "react";
import { go, Link } from "../address/navigation";
import { GALLERY_RESET } from "../address/transitions";
import type { Row, Table } from "../api/types";
import { Svg } from "../drawing/svg";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { useSize } from "../shell/hooks";
import { number } from "../text/words";
import { CHART_LIMITS, chartSheet, rowName, SETTINGS, titlesOf } from "./tables";

interface Props {
  table: Table;
  /** The split that this table was made with. */
  split: string[];
}

const ROWS_AT_ONCE = 2_000;

const figure = (count: number | null): string => (count === null ? "–" : number(count));

function centreChosen(list: HTMLElement | null): void {
  const chosen = list?.querySelector<HTMLElement>("[aria-current]");
  if (list && chosen) list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
}

/** A long table's first rows, as far as the picked one at least, and a button that shows more. */
function useFirstRows(rows: Row[]) {
  const { pick } = useOpened("gallery").address;
  const [asked, setAsked] = useState(ROWS_AT_ONCE);
  const picked = rows.findIndex(({ values }) => values.join() === pick.join());
  const shown = rows.slice(0, Math.max(asked, picked + 1));
  const more = shown.length < rows.length && (
    <button onClick={() => setAsked(shown.length + ROWS_AT_ONCE)}>
      Show more ({number(rows.length - shown.length)} left)
    </button>
  );
  return { shown, more };
}

export function RowList({ table, split }: Props) {
  const { address, folding } = useOpened("gallery");
  const titles = titlesOf(table, split);
  const { shown, more } = useFirstRows(table.rows);
  const most = table.rows.reduce((max, { counts }) => Math.max(max, counts[folding.symmetry] ?? 0), 1);
  const entry = (name: string, pick: string[], count: number) => (
    <li key={pick.join()}>
      <Link to={{ ...address, pick, ...GALLERY_RESET }} aria-current={pick.join() === address.pick.join() || undefined}>
        {name} <span className="muted">{number(count)}</span>
        {pick.length > 0 && <i style={{ width: `${(100 * count) / most}%` }} />}
      </Link>
    </li>
  );
  return (
    <nav ref={centreChosen} className="row-list" aria-label="Parts of the gallery">
      <ul>
        {entry("All", [], table.total[folding.symmetry] ?? 0)}
        {shown.map(
          (row) =>
            !!row.counts[folding.symmetry] &&
            entry(rowName(row, titles), row.values, row.counts[folding.symmetry] ?? 0),
        )}
      </ul>
      {more}
    </nav>
  );
}

export function CountTable({ table, split }: Props) {
  const { address, folding } = useOpened("gallery");
  const { shown, more } = useFirstRows(table.rows);
  const compares = table.rows.some(({ unfolded }) => unfolded !== null);
  const cells = (counts: Table["total"]) =>
    SETTINGS.map(([setting]) => (
      <td key={setting} className={setting === folding.symmetry ? "current" : undefined}>
        {figure(counts[setting])}
      </td>
    ));
  const titles = split.length ? titlesOf(table, split) : ["Boards"];
  return (
    <div className="scroller" tabIndex={0} role="region" aria-label="Table of counts">
      <table className="counts">
        <thead>
          <tr>
            {titles.map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
            {compares && (
              <th scope="col" className="figure">
                Unfolded (symmetry {folding.symmetry})
              </th>
            )}
            {SETTINGS.map(([setting, name]) => (
              <th key={setting} scope="col" className="figure">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {split.length > 0 &&
            shown.map((row) => (
              <tr key={row.values.join()}>
                {row.texts.map((text, i) => (
                  <th key={i} scope="row">
                    {i || !row.counts[folding.symmetry] ? (
                      text
                    ) : (
                      <Link to={{ ...address, show: "boards", pick: row.values }}>{text}</Link>
                    )}
                  </th>
                ))}
                {compares && <td>{figure(row.unfolded)}</td>}
                {cells(row.counts)}
              </tr>
            ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={titles.length}>
              All {more}
            </th>
            {compares && <td>{number(table.rows.reduce((sum, row) => sum + (row.unfolded ?? 0), 0))}</td>}
            {cells(table.total)}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}

export function CountChart({ table, split }: Props) {
  const { address, game, folding } = useOpened("gallery");
  const [measure, { width }] = useSize<HTMLDivElement>();
  const title = `${game.title}, step ${address.step}, symmetry ${folding.symmetry}`;
  const sheetAt = (wide: number) => chartSheet(table, split, folding.symmetry, title, wide, address.scale === "log");
  const sheet = sheetAt(Math.min(Math.max(width - 32, 340), 1000));
  const paper = sheetAt(820);
  useOffers(paper && { title: "This chart", name: "chart", sheet: () => paper });
  return (
    <div className="scroller" ref={measure} tabIndex={0} role="region" aria-label="Chart of counts">
      {sheet ? (
        <Svg
          className="chart"
          box={sheet.box}
          shapes={sheet.shapes}
          label="Bar chart of the counts. The table has the same figures."
        />
      ) : (
        <div className="notice">
          <p>
            A chart has room for {CHART_LIMITS.columns} values of the first field, {CHART_LIMITS.series} of the second
            and {CHART_LIMITS.panels} of the third. Add a filter, or split by other fields.
          </p>
          <p>
            <button onClick={() => go({ ...address, split: ["depth", "winner"] })}>Split by depth and winner</button>
          </p>
        </div>
      )}
    </div>
  );
}
