/** A game's strategies: the one that Statefold finds, the person's own, and a drill of either. */
import { useQuery } from "@tanstack/react-query";
import type { StrategyAddress } from "../address/address";
import { Link } from "../address/navigation";
import { SIDES } from "../api/types";
import { playerName } from "../board/BoardView";
import { opponentsQuery } from "../play/queries";
import { useOpened } from "../shell/context";
import { ErrorNotice, ProblemNotice, Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { unpackFile } from "./document";
import { FoundStrategy } from "./FoundStrategy";
import { readSearch, searchLink, DEFAULT_EFFORT } from "./links";
import { OwnStrategy } from "./OwnStrategy";
import { StrategyDrill } from "./StrategyDrill";
import "./strategy.css";

const TABS = [
  ["found", "A proved strategy"],
  ["own", "Test your own rule of thumb"],
] as const;

export function StrategyPage() {
  const { address, space, game } = useOpened("strategy");
  const { data: opponents, error } = useQuery(opponentsQuery(space));
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!game.has_measures)
    return (
      <section className="notice">
        <h2>No strategy for this game</h2>
        <p>A strategy’s rules are about a board or counters, and this game has neither.</p>
      </section>
    );
  if (!opponents) return <Waiting>Opening…</Waiting>;

  const aims = opponents.strategy_aims;
  const written = address.show === "own" && address.own ? unpackFile(address.own)?.strategies[0]?.player : undefined;
  const link = address.search ?? written ?? SIDES.find((_, i) => aims[i]) ?? "first";
  const search = readSearch(link);
  if (!search) {
    const message = `“${link.slice(0, 40)}” names no search. One is first.0.${DEFAULT_EFFORT}: a player, a seed and an effort.`;
    return <ProblemNotice problem={{ code: "bad-input", message, field: "search" }} address={address} />;
  }
  if (address.show === "drill") return <StrategyDrill link={address.coach ?? link} />;

  const side = SIDES.indexOf(search.player);
  const aim = aims[side] ?? undefined;
  const to = (changes: Partial<StrategyAddress>): StrategyAddress => ({ ...address, mend: "off", ...changes });
  return (
    <div className="strategy-page">
      <div className={`strategy-sheet ${address.show}`}>
        <div className="row strategy-tabs">
          <nav className="segments" aria-label="Strategies">
            {TABS.map(([show, title]) => (
              <Link
                key={show}
                className="button"
                to={to({ show, search: link })}
                aria-current={show === address.show || undefined}
              >
                {title}
              </Link>
            ))}
          </nav>
          {game.drawing.players === 2 && (
            <nav className="segments" aria-label="Player">
              {SIDES.map((player, i) => (
                <Link
                  key={player}
                  className="button"
                  to={to({ search: i === side ? link : searchLink({ ...search, player }) })}
                  aria-current={i === side || undefined}
                >
                  For {playerName(game.drawing, i)}
                </Link>
              ))}
            </nav>
          )}
        </div>
        {!aim ? (
          <p className="strategy-card">
            {game.drawing.players === 2
              ? `${capital(playerName(game.drawing, side))} loses against best play, so no strategy can be proved.`
              : "This puzzle cannot be solved, so no strategy can be proved."}
          </p>
        ) : address.show === "own" ? (
          <OwnStrategy search={search} aim={aim} />
        ) : (
          <FoundStrategy key={link} link={link} search={search} aim={aim} />
        )}
      </div>
    </div>
  );
}
