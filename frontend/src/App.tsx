import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Address, spaceOf } from "./address/address";
import { useRoute } from "./address/navigation";
import { toStep } from "./address/transitions";
import { useJob } from "./api/jobs";
import { foldingQuery, gamesQuery } from "./api/queries";
import type { Problem } from "./api/types";
import { Explorer } from "./explorer/Explorer";
import { Find } from "./explorer/Find";
import { GalleryPage } from "./gallery/GalleryPage";
import { Home } from "./home/Home";
import { OpenedContext } from "./shell/context";
import { GameHeader, Header } from "./shell/Header";
import { useTitle } from "./shell/hooks";
import { ErrorNotice, JobProgress, ProblemNotice, Waiting } from "./shell/notices";

function GamePage({ address, damage }: { address: Address; damage?: Problem }) {
  const space = spaceOf(address);
  const catalogue = useQuery(gamesQuery);
  const { data: folding, error } = useQuery({ ...foldingQuery(space), enabled: !damage });
  const job = useJob(space);
  const games = catalogue.data?.games ?? [];
  const game = games.find(({ name }) => name === address.game);
  const step = folding?.steps[address.step];
  const title = game?.title ?? "Statefold";
  useTitle([step?.name, game?.title, "Statefold"].filter(Boolean).join(" · "));

  function content(): ReactNode {
    const failure = error ?? catalogue.error;
    if (damage) return <ProblemNotice problem={damage} nearest={address} />;
    if (failure) return <ErrorNotice error={failure} address={address} />;
    if (!game || !folding) return job ? null : <Waiting>Opening {game?.title ?? "the game"}…</Waiting>;
    if (address.compare && !games.some(({ name }) => name === address.compare)) {
      const message = `There is no game called '${address.compare.slice(0, 60)}' to compare with.`;
      return <ProblemNotice problem={{ code: "not-found", message, field: "compare" }} address={address} />;
    }
    if (!step) {
      const last = folding.steps.length - 1;
      const message = `There is no step ${address.step}: this folding has steps 0 to ${last}.`;
      return <ProblemNotice problem={{ code: "not-found", message }} nearest={toStep(address, last)} />;
    }
    return (
      <OpenedContext key={JSON.stringify(space)} value={{ address, space, game, games, folding }}>
        {address.page === "graph" ? <Explorer /> : <GalleryPage />}
        {address.find !== undefined && <Find />}
      </OpenedContext>
    );
  }

  return (
    <div className="app">
      {game ? <GameHeader address={address} games={games} /> : <Header />}
      <main>
        <h1 className="unseen">{title}</h1>
        {content()}
        {job && (
          <div className="cover">
            <JobProgress job={job} title={title} />
          </div>
        )}
      </main>
    </div>
  );
}

export function App() {
  const route = useRoute();
  if (route.kind === "game") return <GamePage address={route.address} damage={route.damage} />;
  if (route.kind === "home") return <Home />;
  return (
    <div className="app">
      <Header />
      <main>
        <h1 className="unseen">Statefold</h1>
        <ProblemNotice problem={{ code: "not-found", message: `There is no page at “${route.path.slice(0, 80)}”.` }} />
      </main>
    </div>
  );
}
