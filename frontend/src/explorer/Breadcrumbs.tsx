import type { GraphAddress } from "../address/address";
import { go, Link } from "../address/navigation";
import { isLarge, zoomOut } from "../address/transitions";
import { type Board, type Crumb, item, type Pool } from "../api/types";
import { BoardView } from "../board/BoardView";
import { showsMap } from "../map/controls";
import { outOfPool } from "../pools/addresses";
import { useOpened } from "../shell/context";
import { useSize } from "../shell/hooks";
import { capital } from "../text/words";

/** Below this width, the crumbs keep to one line. */
const NARROW = 480;
/** How many of the innermost levels have a crumb. Those outside them are in a menu. */
const MOST_CRUMBS = { narrow: 2, wide: 7 };

/** A place to zoom out to. */
interface Level {
  name: string;
  to: GraphAddress;
  board?: Board;
  /** For a group. */
  crumb?: Crumb;
}

function LevelMenu({ levels }: { levels: Level[] }) {
  return (
    <select aria-label="Zoom out to" value="" onChange={({ target }) => go(item(levels, Number(target.value)).to)}>
      <option value="" hidden>
        …
      </option>
      {levels.map(({ name, crumb }, index) => (
        <option key={index} value={index}>
          {crumb ? `${name} (step ${crumb.made})` : name}
        </option>
      ))}
    </select>
  );
}

/** `pools` are those zoomed into, and `trail` the groups within them. */
export function Breadcrumbs({ trail, pools = [] }: { trail: Crumb[]; pools?: Pool[] }) {
  const { address, game, folding } = useOpened("graph");
  const [measure, { width }] = useSize<HTMLElement>();
  const narrow = width < NARROW;
  const large = isLarge(folding, address.step) && !showsMap(address, folding);
  const top: Level = {
    name: "Whole view",
    to: address.focus || large ? outOfPool(address, 0) : zoomOut(address, 0),
  };
  const levels: Level[] = [
    ...pools.map(({ text, board }, depth) => ({ name: capital(text), to: outOfPool(address, depth + 1), board })),
    ...(address.focus ? [{ name: "Around a position", to: zoomOut(address, 0) }] : []),
    ...trail.map((crumb, depth) => ({
      name: item(folding.labels, crumb.label).text,
      to: zoomOut(address, depth + 1),
      board: crumb.board,
      crumb,
    })),
  ];
  const current = levels.at(-1) ?? top;
  const most = MOST_CRUMBS[narrow ? "narrow" : "wide"];
  const outer = levels.slice(0, -most);

  function shortName({ name, board, crumb }: Level): string {
    if (board && narrow) return "";
    if (!crumb) return name;
    const { caption, pattern } = item(folding.labels, crumb.label);
    return trail.length < 4 ? `${caption || capital(pattern)}, step ${crumb.made}` : `step ${crumb.made}`;
  }

  function crumbFor(level: Level, key?: number) {
    const { name, to, crumb } = level;
    const label = crumb && item(folding.labels, crumb.label);
    const board = level.board && (
      <BoardView drawing={game.drawing} board={level.board} label={label} outline={4} decorative />
    );
    return level === current ? (
      <li key={key} aria-current="location" title={name}>
        {board}
        <span>{name}</span>
      </li>
    ) : (
      <li key={key}>
        <Link to={to} title={board && name} aria-label={board && name}>
          {board}
          {shortName(level)}
        </Link>
      </li>
    );
  }

  return (
    <nav ref={measure} className={narrow ? "crumbs narrow" : "crumbs"} aria-label="Zoom">
      <ol>
        {crumbFor(top)}
        {outer.length > 0 && (
          <li>
            <LevelMenu levels={outer} />
          </li>
        )}
        {levels.slice(-most).map(crumbFor)}
      </ol>
    </nav>
  );
}
