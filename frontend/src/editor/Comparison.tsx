/** The groups that two recipes make, label by label. */
import { useQueries } from "@tanstack/react-query";
import type { Space } from "../address/address";
import { labelCounts } from "../api/queries";
import { useOffers } from "../shell/downloads";
import { Waiting } from "../shell/notices";
import { number } from "../text/words";
import { Fault, reveal } from "./fields";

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
  if (error) return <Fault error={error} />;
  if (!rows) return <Waiting>Comparing…</Waiting>;
  return (
    <table className="comparison">
      <thead ref={reveal}>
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
