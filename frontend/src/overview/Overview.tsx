import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "../address/navigation";
import { galleryOf } from "../address/transitions";
import { tableQuery } from "../api/queries";
import { item } from "../api/types";
import { BoardView } from "../board/BoardView";
import { groupBy } from "../groupBy";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Waiting } from "../shell/notices";
import { brief, capital, count } from "../text/words";
import { kindsIn, overviewSheet, PALE, type Pool, POOL_FIELDS, type Stage, stagesOf } from "./pools";
import "./overview.css";

const paintOf = ({ colour, pale }: Pool) => ({
  background: `color-mix(in srgb, var(--${colour}) ${pale ? PALE * 100 : 100}%, var(--paper))`,
});

function StageRow({
  stage,
  most,
  letters,
  pictured,
}: {
  stage: Stage;
  most: number;
  letters: number;
  pictured: boolean;
}) {
  const { address, game } = useOpened("graph");
  const chosen = address.stage === stage.name && !address.at;
  return (
    <li className={chosen ? "chosen" : undefined}>
      <Link
        className="stage-name"
        to={{ ...address, stage: chosen ? undefined : stage.name, at: undefined }}
        aria-current={chosen || undefined}
        title={stage.name}
        style={{ width: `calc(${Math.min(letters, 22) + 1}ch + ${pictured ? 44 : 0}px)` }}
      >
        {pictured && <BoardView drawing={game.drawing} board={stage.sample} outline={3} decorative />}
        <span>{stage.name}</span>
      </Link>
      <div className="pools">
        {stage.pools.map((pool) => {
          const words = `${stage.name}, ${pool.name.toLowerCase()}: ${count(pool.count, "position")}`;
          const width = `calc(${pool.count / most} * (100% - 84px))`;
          return (
            <Link
              key={pool.name}
              to={galleryOf(address, "positions", pool.filters)}
              title={words}
              aria-label={words}
              style={{ ...paintOf(pool), width }}
            />
          );
        })}
        <span className="muted">{stage.count ? brief(stage.count) : "none left"}</span>
      </div>
    </li>
  );
}

export function Overview() {
  const { address, space, game, folding } = useOpened("graph");
  const everything = { step: address.step, scope: "positions", filters: {} } as const;
  const totals = useQuery({ ...tableQuery(space, everything, ["phase", "stage"]), placeholderData: keepPreviousData });
  const pools = useQuery({ ...tableQuery(space, everything, POOL_FIELDS), placeholderData: keepPreviousData });
  const stages =
    totals.data &&
    pools.data &&
    stagesOf(totals.data.rows, pools.data.rows, folding.labels, folding.symmetry, game.drawing.players);
  const name = `overview-step-${address.step}`;
  useOffers(
    stages && {
      title: "This overview",
      name,
      sheet: () => overviewSheet(stages, game.drawing, `${game.title}: ${item(folding.steps, address.step).name}`),
    },
    stages && {
      title: "The overview's pools",
      name,
      rows: () => [
        ["Stage", "Pool", "Positions"],
        ...stages.flatMap((stage) => stage.pools.map((pool) => [stage.name, pool.name, pool.count])),
      ],
    },
  );
  const error = totals.error ?? pools.error;
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!stages) return <Waiting>Counting…</Waiting>;

  const most = Math.max(1, ...stages.map((stage) => stage.count));
  const players = game.drawing.pieces.map(({ player }) => player).join(" v ");
  return (
    <div className="overview" aria-busy={totals.isPlaceholderData || pools.isPlaceholderData}>
      <div className="phases">
        {[...groupBy(stages, ({ phase }) => phase)].map(([phase, rows]) => (
          <section key={phase}>
            <h2>
              {capital(phase)}
              {/^\d+v\d+$/.test(item(rows, 0).name) && <span className="muted">, by pieces in play: {players}</span>}
            </h2>
            <ol>
              {rows.map((stage) => (
                <StageRow
                  key={stage.name}
                  stage={stage}
                  most={most}
                  letters={Math.max(...rows.map(({ name }) => name.length))}
                  pictured={rows.length <= 14}
                />
              ))}
            </ol>
          </section>
        ))}
      </div>
      <div className="graph-foot">
        <ul className="legend" aria-label="Legend">
          {kindsIn(stages).map((pool) => (
            <li key={pool.name}>
              <i style={paintOf(pool)} />
              {pool.name}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}
