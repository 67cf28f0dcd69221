/** In the explorer: the way into the view of only the positions that a strategy reaches, and the way out. */
import { useQuery } from "@tanstack/react-query";
import { go, Link } from "../address/navigation";
import { isPacked } from "../address/packing";
import { SIDES } from "../api/types";
import { playerName } from "../board/BoardView";
import { opponentsQuery } from "../play/queries";
import { useOpened } from "../shell/context";
import { reachedView, strategyPage, wholeView } from "./addresses";
import { ownLink, playersOf } from "./links";
import "./strategy.css";

export function ReachedMenu() {
  const { address, space, game } = useOpened("graph");
  const { data: opponents } = useQuery({ ...opponentsQuery(space), enabled: game.has_measures });
  const choices = SIDES.flatMap((side, i) => {
    if (!opponents?.strategy_aims[i]) return [];
    const forPlayer = game.drawing.players === 2 ? ` for ${playerName(game.drawing, i)}` : "";
    const own = ownLink(address, side);
    return [[side, `A proved strategy${forPlayer}`], ...(own ? [[own, `Your rule of thumb${forPlayer}`]] : [])];
  });
  if (!choices.length) return null;
  return (
    <select
      className="reached-menu"
      aria-label="Show only the positions that a strategy reaches"
      title="Show only the positions that a strategy reaches"
      value=""
      onChange={({ target }) => go(reachedView(address, target.value))}
    >
      <option value="">All play</option>
      {choices.map(([link, title]) => (
        <option key={link} value={link}>
          {title}
        </option>
      ))}
    </select>
  );
}

export function ReachedNote({ link }: { link: string }) {
  const { address, game } = useOpened("graph");
  const [player = "first"] = playersOf(link);
  return (
    <p className="reached-note" role="status">
      These are only the positions that arise when {playerName(game.drawing, SIDES.indexOf(player))} follows{" "}
      <Link to={strategyPage(address, link)}>{isPacked(link) ? "this rule of thumb" : "the proved strategy"}</Link>.{" "}
      Values and labels are those of such play. <Link to={wholeView(address)}>Back to the whole game</Link>
    </p>
  );
}
