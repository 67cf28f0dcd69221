import { openPage } from "../address/address";
import { Link } from "../address/navigation";
import { useOpened } from "../shell/context";
import { count, number } from "../text/words";
import type { PanelProps } from "./training";

export default function ReaderPanel({ training }: PanelProps) {
  const { address } = useOpened();
  const size = training?.concepts;
  if (!size) return null;
  const ratio = size.table_bytes / size.bytes;
  return (
    <section>
      <h3>Its size, against the full table</h3>
      <table className="figures">
        <thead>
          <tr>
            <th>Player</th>
            <th>Things to know</th>
            <th>Bytes</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>
              {count(size.tactics, "rule")} and {count(size.boards, "board")}
            </th>
            <td>{count(size.signs + size.boards, "test or board", "tests and boards")}</td>
            <td>{number(size.bytes)}</td>
          </tr>
          <tr>
            <th>The table of values</th>
            <td>{count(size.table_entries, "position")}</td>
            <td>{number(size.table_bytes)}</td>
          </tr>
        </tbody>
      </table>
      <p className="muted">
        {ratio >= 1
          ? `The table is ${number(Math.round(ratio))} times larger.`
          : "In a game this small, the table is the smaller in bytes."}{" "}
        It is counted at five values to a byte, and the strategies as compressed JSON.{" "}
        <Link to={openPage(address, "guide")}>The guide</Link> shows them.
      </p>
    </section>
  );
}
