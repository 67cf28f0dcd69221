import { Link } from "../address/navigation";
import { useAttempt } from "../editor/fields";
import { download } from "../editor/Saving";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { coachedPlay, drillOf, playAgainst, reachedView, strategyPage } from "../strategy/addresses";
import { NEW_FILE } from "../strategy/document";
import type { Result } from "../strategy/queries";

/** What a reader can do next with a strategy. One that is too large for a link can only be downloaded. */
export function StrategyActions({ result: { link, player, document } }: { result: Result }) {
  const { address, game } = useOpened();
  const [news, attempt] = useAttempt();
  const name = `${game.name}-${player}`.slice(-60);
  if (published)
    return (
      link && (
        <div className="guide-actions unprinted">
          <Link to={playAgainst(address, link, player)}>
            {game.drawing.players > 1 ? "Play against it" : "Watch it play"}
          </Link>
        </div>
      )
    );
  return (
    <div className="guide-actions unprinted">
      {link && (
        <>
          <Link to={coachedPlay(address, link, player)}>Play it with a coach</Link>
          <Link to={drillOf(address, link)}>Drill it</Link>
          <Link to={strategyPage(address, link)}>Edit it</Link>
          <Link to={reachedView(address, link)}>Explore the positions that it reaches</Link>
        </>
      )}
      <div className="on-screen">
        <button onClick={() => attempt(() => download("strategy", { ...NEW_FILE, ...document, name }))}>
          Save it as YAML
        </button>
        {news}
      </div>
    </div>
  );
}
