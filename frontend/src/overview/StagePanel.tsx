import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "../address/navigation";
import { galleryOf, placeOf } from "../address/transitions";
import { boardsQuery, tableQuery } from "../api/queries";
import { item } from "../api/types";
import { Part, Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { ErrorNotice, Waiting } from "../shell/notices";
import { count, number } from "../text/words";

const SAMPLES = 8;
const LABELS = 8;

/** Beside the overview: the selected stage, or the whole view, by its boards and its commonest labels. */
export function StagePanel() {
  const { address, space, game, folding } = useOpened("graph");
  const gallery = galleryOf(address, "positions", address.stage ? { stage: [address.stage] } : {});
  const { data: table, error } = useQuery({
    ...tableQuery(space, gallery, ["label"]),
    placeholderData: keepPreviousData,
  });
  const total = table?.total[folding.symmetry] ?? 0;
  const middle = Math.max(0, Math.floor((total - SAMPLES) / 2));
  const { data: page } = useQuery({
    ...boardsQuery(space, gallery, middle, SAMPLES),
    enabled: !!table,
    placeholderData: keepPreviousData,
  });
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!table) return <Waiting>Counting…</Waiting>;

  const rows = table.rows
    .filter(({ values }) => values[0] !== "position")
    .map((row) => ({
      name: item(row.values, 0),
      text: item(row.texts, 0),
      count: row.counts[folding.symmetry] ?? 0,
    }));
  return (
    <div className="inspector">
      <div>
        <h2>
          {address.stage ? `${address.stage}: ` : ""}
          {count(total, "position")}
        </h2>
        <p className="muted">
          {address.stage
            ? "Pick a board to browse the graph around it."
            : "Too many to draw at once. Pick a bar to open its gallery, or a board to browse the graph around it."}
        </p>
      </div>
      {total > 0 && (
        <>
          <Part title="Some boards" aside={<Link to={gallery}>Open gallery</Link>}>
            <Thumbs
              thumbs={
                page?.exhibits.map((exhibit) => ({
                  ...exhibit,
                  label: item(folding.labels, exhibit.label),
                  to: placeOf(address, folding, exhibit),
                })) ?? []
              }
            />
          </Part>
          {rows.length > 0 && (
            <Part title="Commonest labels" aside={rows.length > LABELS && <Link to={gallery}>All {rows.length}</Link>}>
              <ul className="moves labels">
                {rows
                  .toSorted((a, b) => b.count - a.count)
                  .slice(0, LABELS)
                  .map((row) => (
                    <li key={row.name}>
                      <Link to={{ ...gallery, pick: [row.name] }}>
                        {row.text} <span className="muted">{number(row.count)}</span>
                      </Link>
                    </li>
                  ))}
              </ul>
            </Part>
          )}
        </>
      )}
      {game.highlights.length > 0 && (
        <Part title="Worth seeing">
          <ul className="highlights">
            {game.highlights.map(({ title, address: rest }) => (
              <li key={title}>
                <Link to={`/games/${game.id}${rest}`}>{title}</Link>
              </li>
            ))}
          </ul>
        </Part>
      )}
    </div>
  );
}
