/** Every built-in game, by family, under a search. The address holds the search and the chosen family. */
import { useQuery } from "@tanstack/react-query";
import { go } from "../address/navigation";
import { gameQuery } from "../api/queries";
import type { Game } from "../api/types";
import { byFamily, headingOf } from "../shell/families";
import { count } from "../text/words";
import { GameCard } from "./GameCard";
import { matching, sizedName } from "./search";

const LONGEST_SEARCH = 80;

function show(search: string, family: string): void {
  const query = String(new URLSearchParams(Object.entries({ search, family }).filter(([, value]) => value)));
  go(query ? `/?${query}` : "/", { replace: true });
}

function Cards({ heading, games }: { heading: string; games: Game[] }) {
  return (
    <section>
      <h2>{heading}</h2>
      <ul className="cards">
        {games.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </ul>
    </section>
  );
}

export function Catalogue({ games, parameters }: { games: Game[]; parameters: URLSearchParams }) {
  const search = (parameters.get("search") ?? "").slice(0, LONGEST_SEARCH);
  const families = [...new Set(byFamily(games).flatMap(([, members]) => members.map((game) => game.family)))];
  const family = families.find((each) => each === parameters.get("family")) ?? "";
  const found = matching(games, search);
  const shown = found.filter((game) => !family || game.family === family);
  const name = sizedName(search) ?? "";
  const unlisted = games.some((game) => game.name === name) ? "" : name;
  const sized = useQuery({ ...gameQuery(unlisted), enabled: !!unlisted });

  function status(): string {
    if (shown.length) return search || family ? `${shown.length} of ${count(games.length, "game")}` : "";
    if (found.length) return `None here, but ${found.length} under All.`;
    if (sized.isLoading || sized.data) return "";
    return sized.error?.message ?? "No game has those words. You can design it, or import its graph.";
  }

  return (
    <div className="catalogue">
      <div role="search" className="finder">
        <h2>The catalogue</h2>
        <input
          type="search"
          aria-label="Search the catalogue"
          placeholder="Search, or give a size: connect four 6x3"
          maxLength={LONGEST_SEARCH}
          value={search}
          onChange={(event) => show(event.target.value, "")}
        />
        <div role="group" aria-label="Kind of game" className="row">
          {["", ...families].map((each) => (
            <button key={each} aria-pressed={each === family} onClick={() => show(search, each)}>
              {each ? headingOf(each) : "All"}
            </button>
          ))}
        </div>
        <p role="status" className="muted">
          {status()}
        </p>
      </div>
      {sized.data && <Cards heading="In the size that you gave" games={[sized.data]} />}
      {byFamily(shown).map(([heading, members]) => (
        <Cards key={heading} heading={heading} games={members} />
      ))}
    </div>
  );
}
