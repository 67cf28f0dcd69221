/** Any two games, levels or graphs, side by side. */
import { useQuery } from "@tanstack/react-query";
import { currentRoute, go } from "../address/navigation";
import { gameQuery } from "../api/queries";
import { CopyLink } from "../share/CopyLink";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { capital } from "../text/words";
import { type CompareAddress, compareHref, readCompareAddress, SIDES } from "./address";
import { ComparedResults } from "./ComparedResults";
import { ComparedRules } from "./ComparedRules";
import { GamePicker } from "./GamePicker";

/** Changes the address as it is now, since a file may be read late. */
function choose(changes: CompareAddress): void {
  const route = currentRoute();
  if (route.kind === "compare") go(compareHref({ ...readCompareAddress(route.parameters), ...changes }));
}

export default function ComparePage({ parameters }: { parameters: URLSearchParams }) {
  const address = readCompareAddress(parameters);
  const { data: own } = useQuery({ ...gameQuery(address.first ?? ""), enabled: !!address.first });
  const { data: other } = useQuery({ ...gameQuery(address.second ?? ""), enabled: !!address.second });
  useTitle(`${own && other ? `${own.title} and ${other.title} · ` : ""}Compare · Statefold`);
  return (
    <div>
      <Header tools={<CopyLink />} />
      <main className="compare">
        <h1>Compare two games, levels or graphs</h1>
        <div className="game-pickers">
          {SIDES.map((side) => (
            <GamePicker
              key={side}
              name={capital(side)}
              chosen={address[side]}
              onChoose={(game) => choose({ [side]: game })}
            />
          ))}
        </div>
        {own && other ? (
          <>
            <ComparedRules own={own} other={other} />
            <ComparedResults own={own} other={other} />
          </>
        ) : (
          <p className="muted">
            Choose each from the catalogue or from what is saved here, or paste or open it: a level of Sokoban, Rush
            Hour or sliding blocks, a game file, a Go problem or a graph. The link to this page carries both.
          </p>
        )}
      </main>
    </div>
  );
}
