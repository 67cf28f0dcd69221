import { fresh } from "../address/address";
import { Link } from "../address/navigation";
import { isLarge, zoomedOut } from "../address/transitions";
import { type Crumb, item } from "../api/types";
import { BoardView } from "../board/BoardView";
import { useOpened } from "../shell/context";
import { capital } from "../text/words";

export function Breadcrumbs({ trail }: { trail: Crumb[] }) {
  const { address, game, folding } = useOpened();
  const whole = isLarge(folding, address.step) ? "Overview" : "Whole view";
  const top = address.focus || isLarge(folding, address.step) ? fresh(address) : zoomedOut(address, 0);
  const deep = trail.length > 0;
  return (
    <nav className="crumbs" aria-label="Zoom">
      <ol>
        <li>{deep || address.focus ? <Link to={top}>{whole}</Link> : <span aria-current="location">{whole}</span>}</li>
        {address.focus && (
          <li>
            {deep ? (
              <Link to={zoomedOut(address, 0)}>Around a position</Link>
            ) : (
              <span aria-current="location">Around a position</span>
            )}
          </li>
        )}
        {trail.map((crumb, depth) => {
          const label = item(folding.labels, crumb.label);
          const board = <BoardView drawing={game.drawing} board={crumb.board} label={label} outline={4} decorative />;
          return (
            <li key={depth}>
              {depth === trail.length - 1 ? (
                <span aria-current="location">
                  {board}
                  {label.text}
                </span>
              ) : (
                <Link to={zoomedOut(address, depth + 1)} title={label.text} aria-label={label.text}>
                  {board}
                  {trail.length < 4
                    ? `${label.caption || capital(label.pattern)}, step ${crumb.made}`
                    : `step ${crumb.made}`}
                </Link>
              )}
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
