/** The groups that two recipes make, label by label. */
import { useQueries } from "@tanstack/react-query";
import type { Space } from "../address/address";
import { foldingQuery, queryClient, tableQuery } from "../api/queries";
import { item } from "../api/types";
import { useOffers } from "../shell/downloads";
import { Waiting } from "../shell/notices";
import { number } from "../text/words";
import { plainMessage } from "./fields";

async function labelCounts(space: Space): Promise<Map<string, number>> {
  const { steps, symmetry } = await queryClient.fetchQuery(foldingQuery(space));
  const { rows } = await queryClient.fetchQuery(
    tableQuery(space, { step: steps.length - 1, scope: "made", filters: {} }, ["label"]),
  );
  const counts = new Map<string, number>();
  for (const row of rows)
    counts.set(item(row.texts, 0), (counts.get(item(row.texts, 0)) ?? 0) + (row.counts[symmetry] ?? 0));
  return counts;
}

export function Comparison({ space, versus }: { space: Space; versus: string }) {
  const both = useQueries({
    queries: [space, { ...space, recipe: versus }].map((each) => ({
      queryKey: ["labels", each],
      queryFn: () => labelCounts(each),
    })),
  });
  const [own, other] = both.map(({ data }) => data);
  const rows =
    own &&
    other &&
    [...new Set([...own.keys(), ...other.keys()])].map(
      (text) => [text, own.get(text) ?? 0, other.get(text) ?? 0] as const,
    );
  useOffers(
    rows && {
      title: "The two recipes' labels",
      name: "labels",
      rows: () => [["Label", "This recipe", "The other"], ...rows.map((row) => [...row])],
    },
  );
  const error = both.find((query) => query.error)?.error;
  if (error)
    return (
      <p role="alert" className="fault">
        {plainMessage(error)}
      </p>
    );
  if (!rows) return <Waiting>Comparing…</Waiting>;
  return (
    <table className="comparison">
      <thead>
        <tr>
          <th scope="col">Groups made</th>
          <th scope="col">This</th>
          <th scope="col">Other</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([text, mine, theirs]) => (
          <tr key={text} className={mine === theirs ? "muted" : undefined}>
            <th scope="row">{text}</th>
            <td>{number(mine)}</td>
            <td>{number(theirs)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
