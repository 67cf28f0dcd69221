/** All that each corner strategy can lead to, against one opponent. */
import { addressOf } from "../../address/address";
import { Link } from "../../address/navigation";
import { item } from "../../api/types";
import { placeOnBoard } from "../../board/BoardView";
import { Svg } from "../../drawing/svg";
import { Latest } from "../../play/Latest";
import { useOpened } from "../../shell/context";
import { useOffers } from "../../shell/downloads";
import { count } from "../../text/words";
import { BOX, cardOf, networkShapes } from "./arrows";
import { Lesson } from "./boards";
import { type FanOut, isOpponent, KINSHIPS, type Network, OPPONENTS, plansOf, type Report } from "./terms";

const COLUMNS = [
  ["games", "Games"],
  ["wins", "Wins"],
  ["losses", "Losses"],
  ["draws", "Draws"],
  ["new_strategies", "New strategies"],
  ["constraints", "Constraints"],
] as const;

const generatedBy = ({ children }: FanOut) => plansOf(children.flatMap((each) => each.plans)) || "nothing";

function NetworkView({ network, chosen }: { network: Network; chosen: FanOut }) {
  const { address } = useOpened("learners");
  return (
    <div className="slim-network" role="group" aria-label="The descent network">
      <Svg box={BOX} shapes={networkShapes(network, chosen)} />
      {network.strategies.map((strategy) => {
        const { plan, kinship } = strategy;
        const card = cardOf(plan);
        return (
          <Link
            key={plan}
            to={{ ...address, at: plan }}
            aria-label={`[${plan}], ${kinship}: generates ${generatedBy(strategy)}`}
            aria-current={plan === chosen.plan || undefined}
            style={{ ...placeOnBoard(card, card.width, BOX), height: `${(card.height / BOX.height) * 100}%` }}
          />
        );
      })}
    </div>
  );
}

function StrategyDetails({ strategy }: { strategy: FanOut }) {
  const { plan, number, kinship, space, games, episodes, descendants } = strategy;
  return (
    <div className="slim-chosen">
      <h4>
        [{plan}], GAC {number}: {kinship}
      </h4>
      <p>
        {KINSHIPS[kinship]}{" "}
        {descendants.length > 0 && `In the end it gives ${count(descendants.length, "other strategy", "others")}.`}
      </p>
      <Link className="button primary" to={addressOf(space)}>
        Explore its {count(games, "game")}
      </Link>
      {episodes.length > 0 && (
        <ol key={space} tabIndex={0} aria-label={`What is learned from [${plan}]`}>
          {episodes.map(({ insight, run, intended }, i) => (
            <Lesson key={i} insight={insight} when={`in pass ${run}, playing [${intended}]`} />
          ))}
        </ol>
      )}
    </div>
  );
}

/** The paper prints this table for one opponent. */
function FirstPass({ network: { strategies }, printed }: { network: Network; printed?: Record<string, number[]> }) {
  const same = COLUMNS.flatMap(([field]) => strategies.filter((each, i) => each[field] === printed?.[field]?.[i]));
  return (
    <>
      <div className="slim-wide" tabIndex={0} role="region" aria-label="The first pass">
        <table className="figures">
          <thead>
            <tr>
              <th>GAC</th>
              {strategies.map(({ plan, number, space }) => (
                <th key={plan}>
                  {number}
                  <Link to={addressOf(space)} title="Its space of experience">
                    [{plan}]
                  </Link>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {COLUMNS.map(([field, heading]) => (
              <tr key={field}>
                <th>{heading}</th>
                {strategies.map((each) => (
                  <td key={each.plan} className={each[field] ? undefined : "muted"}>
                    {each[field]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="muted">
        The first pass, with each strategy as the only one known. A plan opens its space in the explorer.
        {printed &&
          ` ${same.length} of these ${COLUMNS.length * strategies.length} figures are as the paper prints them.`}
      </p>
    </>
  );
}

export function Descent({ report }: { report: Report }) {
  const { address } = useOpened("learners");
  const opponent = isOpponent(address.part) ? address.part : report.opponent;
  const network = report.networks.find((each) => each.opponent === opponent) ?? item(report.networks, 0);
  const { strategies } = network;
  const wanted = address.at ?? item(report.strategies, 0).plan;
  const chosen = strategies.find(({ plan }) => plan === wanted) ?? item(strategies, 0);
  const title = `SLIM's descent network, against ${OPPONENTS[opponent].title.toLowerCase()} REO`;
  useOffers(
    {
      title: "The descent network",
      name: `slim-${opponent}`,
      sheet: () => ({ title, box: BOX, shapes: networkShapes(network) }),
    },
    {
      title: "Each strategy's first pass",
      name: `slim-${opponent}`,
      rows: () => [
        ["GAC", "Plan", "Kind", ...COLUMNS.map(([, heading]) => heading)],
        ...strategies.map((each) => [each.number, each.plan, each.kinship, ...COLUMNS.map(([field]) => each[field])]),
      ],
    },
  );
  return (
    <section>
      <h3>All that it could learn</h3>
      <p className="muted">
        Every game from each of the {strategies.length} corner strategies, with no chance in it. An arrow leads to a
        strategy that one of those games teaches. Choose a strategy to see how.
      </p>
      <nav className="segments slim-opponents" aria-label="The network's opponent">
        {report.networks.map((each) => (
          <Link
            key={each.opponent}
            className="button"
            to={{ ...address, part: each.opponent }}
            aria-current={each === network || undefined}
          >
            {OPPONENTS[each.opponent].title}
          </Link>
        ))}
      </nav>
      <p className="muted">With nothing to win or block, this REO takes {OPPONENTS[opponent].habit}.</p>
      <div className="slim-descent">
        <div className="slim-wide">
          <NetworkView network={network} chosen={chosen} />
        </div>
        <Latest>
          [{chosen.plan}] generates {generatedBy(chosen)}.
        </Latest>
        <StrategyDetails strategy={chosen} />
      </div>
      <FirstPass network={network} printed={opponent === "highly-structured" ? report.comparison.summary : undefined} />
    </section>
  );
}
