/** The strategy that the search finds for one player. */
import { useQuery } from "@tanstack/react-query";
import { Link } from "../address/navigation";
import { useAttempt } from "../editor/fields";
import { download } from "../editor/Saving";
import { useOpened } from "../shell/context";
import { ErrorNotice } from "../shell/notices";
import { count } from "../text/words";
import { type Aim, NEW_FILE, unpackFile, withStrategy } from "./document";
import { LearntBoards } from "./LearntBoards";
import type { Search } from "./links";
import { aimInWords, Notes, Proof, Steps, Uses } from "./parts";
import { type Result, strategyOf, strategyQuery } from "./queries";
import { SearchForm } from "./SearchForm";
import { SearchProgress } from "./SearchProgress";
import { commitFile } from "./useOwnStrategy";

function Alternatives({ alternatives }: Pick<Result, "alternatives">) {
  const { address } = useOpened("strategy");
  if (alternatives.length < 2) return null;
  const most = Math.max(...alternatives.map(({ boards }) => boards));
  return (
    <section>
      <h3>More rules, or more boards</h3>
      <p className="muted">Each of these is proved too. With fewer rules there are more boards to learn by sight.</p>
      <ul className="alternatives">
        {alternatives.map(({ link, rules, boards, chosen }) => (
          <li key={rules}>
            <Link to={{ ...address, search: link ?? address.search }} aria-current={chosen || undefined}>
              <span>
                {count(rules, "rule")} and {count(boards, "board")}
              </span>
              <span aria-hidden>
                <i style={{ width: `${(100 * boards) / (most || 1)}%` }} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Found({ link, method, result }: { link: string; method: string; result: Result }) {
  const { address, game } = useOpened("strategy");
  const [news, attempt] = useAttempt();
  const { report } = result;
  const strategy = strategyOf(result);
  const learnt = strategy.boards?.length ?? 0;
  const own = (address.own && unpackFile(address.own)) || NEW_FILE;
  const name = `${game.name}-${strategy.player}`.slice(-60);
  return (
    <>
      <section className="strategy-card" aria-label="The strategy">
        <p className="muted">{method}</p>
        <Steps report={report} />
        {learnt > 0 && <p>The steps go wrong on {count(learnt, "board")}, shown below.</p>}
        <Notes notes={report.notes} />
        <Proof report={report} />
        <div className="row">
          <button className="primary" onClick={() => commitFile(withStrategy(own, strategy), { search: link })}>
            Change it, and test it
          </button>
          <button
            className="quiet"
            onClick={() => attempt(() => download("strategy", { ...NEW_FILE, ...result.document, name }))}
          >
            Download YAML
          </button>
        </div>
        {news}
      </section>
      <Uses link={link} player={strategy.player} />
      <LearntBoards source={link} total={learnt} />
      <Alternatives alternatives={result.alternatives} />
    </>
  );
}

export function FoundStrategy({ link, search, aim }: { link: string; search: Search; aim: Aim }) {
  const { address, space, game } = useOpened("strategy");
  const { data, error } = useQuery(strategyQuery(space, link));
  const result = data?.strategies[0];
  return (
    <>
      <h2>How to {aimInWords(game.drawing, search.player, aim)}</h2>
      {error && <ErrorNotice error={error} address={address} />}
      {!data && !error && <SearchProgress link={link} />}
      {data && (result ? <Found link={link} method={data.method} result={result} /> : <p>{data.lost.join(" ")}</p>)}
      <SearchForm search={search} />
    </>
  );
}
