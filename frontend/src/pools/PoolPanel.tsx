import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Address, GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { focusOn, galleryOf, isLarge, lastGallery } from "../address/transitions";
import { item, type Pool, type Schemas } from "../api/types";
import { groupBy } from "../groupBy";
import { Part, Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { ErrorNotice, Waiting } from "../shell/notices";
import { capital, count, number, percent } from "../text/words";
import { hasField, intoPool, selectPool } from "./addresses";
import type { PoolFigure } from "./figure";
import { poolQuery } from "./queries";
import { countOf, TONE_ORDER, toneNames, TONES } from "./tones";
import "./pools.css";

type PoolLabel = Schemas["PoolLabel"];

/** More labels than this are gathered under their kinds. */
const FEW_LABELS = 8;
const MOST_MOVE_ROWS = 8;

function Mix({ pool }: { pool: Pool }) {
  const { game, folding } = useOpened();
  const names = toneNames(game.drawing, folding.labels);
  return (
    <ul className="pool-rows" aria-label="Its mix of labels">
      {TONE_ORDER.filter((tone) => countOf(pool, tone)).map((tone) => (
        <li key={tone}>
          <i style={{ background: `var(--${TONES[tone].fill})`, opacity: TONES[tone].opacity }} />
          {names[tone]} <span>{percent(countOf(pool, tone) / pool.size)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The moves that leave or enter the selected pool, by the pool at their other end. */
function Moves({ figure, way }: { figure: PoolFigure; way: "out" | "in" }) {
  const { address } = useOpened("graph");
  const { selected } = figure;
  if (selected === undefined) return null;
  const rows = figure.movesAt(selected, way);
  if (!rows.length) return null;
  const total = (some: typeof rows) => number(some.reduce((sum, { moves }) => sum + moves, 0));
  const named = rows.filter(({ pool }) => pool).slice(0, MOST_MOVE_ROWS);
  const rest = rows.filter((row) => !named.includes(row));
  const where = figure.isOutside(selected) ? { out: " to these pools", in: " from these pools" }[way] : ` ${way}`;
  return (
    <Part title={`Moves${where}`} aside={<span className="muted">{total(rows)}</span>}>
      <ul className="pool-rows">
        {named.map(({ pool, moves }) => (
          <li key={pool?.path.join()}>
            {pool === figure.pool(selected) ? (
              "Within this pool"
            ) : (
              <Link to={selectPool(address, pool?.path)}>{capital(pool?.text ?? "")}</Link>
            )}{" "}
            <span>{number(moves)}</span>
          </li>
        ))}
        {rest.length > 0 && (
          <li>
            Other pools <span>{total(rest)}</span>
          </li>
        )}
      </ul>
    </Part>
  );
}

function LabelList({ labels, path }: { labels: PoolLabel[]; path: string[] }) {
  const { address, folding } = useOpened("graph");
  /** Its boards in the graph, or in a gallery if no large view has them. */
  function boardsOf({ name, step }: PoolLabel): Address {
    if (step === null || !isLarge(folding, step)) return lastGallery(address, folding, [`label=${name}`]);
    return intoPool({ ...address, step }, [...path, `label:${name}`], "boards");
  }
  return (
    <ul className="pool-rows">
      {labels.map((label) => (
        <li key={label.name}>
          <Link to={boardsOf(label)}>{label.text}</Link>{" "}
          <span>
            {label.count ? number(label.count) : label.step === null ? "within groups" : `step ${label.step}`}
          </span>
        </li>
      ))}
    </ul>
  );
}

function LabelKind({ kind, labels, path }: { kind: string; labels: PoolLabel[]; path: string[] }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="pool-kind" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {kind} <span>{count(labels.length, "label")}</span>
      </summary>
      {isOpen && <LabelList labels={labels} path={path} />}
    </details>
  );
}

function Labels({ found }: { found: Schemas["PoolInspection"] }) {
  const { labels, labels_left_out: leftOut, pool } = found;
  if (!labels.length || hasField(pool.path, "label")) return null;
  const kinds = [...groupBy(labels, ({ kind }) => kind)];
  return (
    <Part
      title={pool.path.length ? "Labels" : "Labels of every step"}
      aside={leftOut > 0 && <span className="muted">{number(leftOut)} are not listed</span>}
    >
      <div>
        {labels.length <= FEW_LABELS || kinds.length === 1 ? (
          <LabelList labels={labels} path={pool.path} />
        ) : (
          kinds.map(([kind, own]) =>
            own.length > 1 ? (
              <LabelKind key={kind} kind={kind} labels={own} path={pool.path} />
            ) : (
              <LabelList key={kind} labels={own} path={pool.path} />
            ),
          )
        )}
      </div>
    </Part>
  );
}

function Highlights() {
  const { game } = useOpened();
  return (
    <Part title="Worth seeing">
      <ul className="highlights">
        {game.highlights.map(({ title, address: rest }) => (
          <li key={title}>
            <Link to={`/games/${game.id}${rest}`}>{title}</Link>
          </li>
        ))}
      </ul>
    </Part>
  );
}

/** The inspector of a pool: the one that the figure has selected, or else the one zoomed into. */
export function PoolPanel({ address, figure }: { address: GraphAddress; figure?: PoolFigure }) {
  const { space, game, folding } = useOpened();
  const {
    data: found,
    error,
    isPlaceholderData,
  } = useQuery({
    ...poolQuery(space, address.step, figure?.selectedPool?.path ?? address.pool),
    placeholderData: keepPreviousData,
  });
  if (error) return <ErrorNotice error={error} />;
  if (!found) return <Waiting>Counting…</Waiting>;

  const { pool, trail, share, exhibits, filters } = found;
  const { path } = pool;
  const size = count(pool.size, "position");
  const isEntered = path.join() === address.pool.join();
  const thumbs = exhibits.map((exhibit) => ({
    ...exhibit,
    label: item(folding.labels, exhibit.label),
    to: focusOn(isEntered ? address : intoPool(address, path), exhibit.board.notation),
  }));
  return (
    <div className="inspector" aria-busy={isPlaceholderData}>
      <div aria-live="polite">
        <h2>{path.length ? capital(pool.text) : size}</h2>
        <p className="muted">
          {path.length
            ? `${size}${trail.length > 1 ? ` in ${trail.slice(0, -1).join(" › ")}` : ""}, ${percent(share)} of the view`
            : "Too many to draw one by one, so they are pooled. Select a pool, or double-click to zoom into it."}
        </p>
      </div>
      {pool.size > 0 && (
        <>
          {path.length > 0 && (!isEntered || figure) && (
            <div className="actions">
              {!isEntered && (
                <Link className="button primary" to={intoPool(address, path)}>
                  Zoom in
                </Link>
              )}
              <Link className="button" to={intoPool(address, path, "boards")}>
                Show its boards
              </Link>
            </div>
          )}
          <Mix pool={pool} />
          <Part
            title="Some boards"
            aside={filters && <Link to={galleryOf(address, "positions", filters)}>Open gallery</Link>}
          >
            <Thumbs thumbs={thumbs} />
          </Part>
        </>
      )}
      <Labels found={found} />
      {figure && <Moves figure={figure} way="out" />}
      {figure && <Moves figure={figure} way="in" />}
      {!path.length && game.highlights.length > 0 && <Highlights />}
    </div>
  );
}
