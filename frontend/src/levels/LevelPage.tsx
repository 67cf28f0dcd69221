/** Bringing a puzzle's level: paste, open or paint it, see it as a game, and explore or play that. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { addressOf } from "../address/address";
import { go, Link } from "../address/navigation";
import { gameQuery } from "../api/queries";
import { BoardView } from "../board/BoardView";
import { compareHref } from "../compare/address";
import { designHref } from "../designer/address";
import { saveFile } from "../shell/downloads";
import { CopyLink } from "../share/CopyLink";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { Painter } from "./Painter";
import { addressOfPainting, exampleOf, FAMILIES, type Family, type Painting, readPainting, textOf } from "./painting";
import { paintingQuery } from "./queries";
import { Source } from "./Source";
import "./levels.css";

const SUFFIXES = { sokoban: "xsb", "rush-hour": "rush", blocks: "blocks" };

/** A message about a painting's text, with the board's own rows in place of that text's lines. */
function aboutBoard(message: string, { title, rows }: Painting): string {
  const reworded = message.replace(/^The text(?:, line (\d+))?(?:, (column \d+))?:?\s*/, (_, line, column) => {
    const row = Number(line) - (title ? 2 : 0);
    if (!column) return line ? "" : "The board ";
    return row > rows.length ? `The goal's row ${row - rows.length - 1}, ${column}: ` : `Row ${row}, ${column}: `;
  });
  // How to write something is no help to one who paints it.
  return capital(reworded.replace(/ (Write|Below it, write|If these are|A level is) .*/, ""));
}

function Result({ painting }: { painting: Painting }) {
  const read = useQuery({ ...paintingQuery(painting), placeholderData: keepPreviousData });
  const chosen = read.data?.chosen;
  const opened = useQuery({ ...gameQuery(chosen?.game ?? ""), enabled: !!chosen, placeholderData: keepPreviousData });
  const fault = read.error?.message ?? read.data?.fault ?? opened.error?.message;
  if (fault) return <p className="level-note">{aboutBoard(fault, painting)}</p>;
  if (!chosen || !opened.data) return <Waiting>Reading the level…</Waiting>;
  const game = opened.data;
  const save = (text: string, suffix: string) => saveFile(new Blob([text]), game.name, suffix);
  return (
    <div className="level-result" aria-busy={read.isPlaceholderData || opened.isPlaceholderData}>
      <h3>{game.title}</h3>
      <BoardView drawing={game.drawing} board={game.sample} outline={0.8} />
      <div className="row">
        <Link className="button primary" to={addressOf(chosen.game)}>
          Explore
        </Link>
        <Link className="button" to={addressOf(chosen.game, "play")}>
          Play
        </Link>
        <Link className="button" to={addressOf(chosen.game, "guide")}>
          Solution and fatal moves
        </Link>
      </div>
      <div className="row">
        <Link className="button" to={designHref({ game: chosen.game })}>
          Change its rules
        </Link>
        <Link className="button" to={compareHref({ first: chosen.game })}>
          Compare
        </Link>
      </div>
      <div className="row">
        <button onClick={() => save(textOf(painting), SUFFIXES[painting.family])}>Save the level</button>
        <button onClick={() => save(chosen.file, "yaml")}>Save as a game file</button>
      </div>
    </div>
  );
}

export default function LevelPage({ parameters }: { parameters: URLSearchParams }) {
  const painting = readPainting(parameters);
  useTitle([painting.title, "Puzzle levels", "Statefold"].filter(Boolean).join(" · "));
  return (
    <div>
      <Header tools={<CopyLink />} />
      <main className="upload-page levels">
        <h1>Open a puzzle level</h1>
        <p className="muted">
          Paste, open or paint a level of Sokoban, Rush Hour or sliding blocks, and see every position that it has.
        </p>
        <div className="level-columns">
          <Source />
          <section aria-label="Paint">
            <div className="row level-heading">
              <h2>Paint</h2>
              <select
                aria-label="Puzzle"
                value={painting.family}
                onChange={({ target }) => go(addressOfPainting(exampleOf(target.value as Family)))}
              >
                {Object.entries(FAMILIES).map(([family, name]) => (
                  <option key={family} value={family}>
                    {name}
                  </option>
                ))}
              </select>
            </div>
            <Painter key={painting.family} painting={painting} onChange={(next) => go(addressOfPainting(next))} />
          </section>
          <section aria-label="Preview" aria-live="polite">
            <h2>Preview</h2>
            <Result painting={painting} />
          </section>
        </div>
      </main>
    </div>
  );
}
