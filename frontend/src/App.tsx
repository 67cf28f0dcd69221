import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useEffect } from "react";
import { type Address, type Space, spaceOf } from "./address/address";
import { amend, useRoute } from "./address/navigation";
import { toStep } from "./address/transitions";
import { useJob } from "./api/jobs";
import { foldingQuery, gameQuery, gamesQuery } from "./api/queries";
import type { Problem } from "./api/types";
import { Editor } from "./editor/Editor";
import { Explorer } from "./explorer/Explorer";
import { Find } from "./explorer/Find";
import { GalleryPage } from "./gallery/GalleryPage";
import { GuidePage } from "./guide/GuidePage";
import { Home } from "./home/Home";
import { LearnersPage } from "./learners/LearnersPage";
import { showsMap } from "./map/controls";
import { MapExplorer } from "./map/MapExplorer";
import { PlayPage } from "./play/PlayPage";
import { OpenedContext } from "./shell/context";
import { EmbeddedHeader } from "./shell/Embedding";
import { GameHeader, Header } from "./shell/Header";
import { useTitle } from "./shell/hooks";
import { ErrorNotice, JobProgress, ProblemNotice, Waiting } from "./shell/notices";
import { StrategyPage } from "./strategy/StrategyPage";
import { capital } from "./text/words";
import { TourBar } from "./tours/TourBar";
import { WritingBar } from "./tours/WritingBar";

const STANDALONE_PAGES = {
  compare: lazy(() => import("./compare/ComparePage")),
  design: lazy(() => import("./designer/DesignPage")),
  go: lazy(() => import("./go/GoPage")),
  gomoku: lazy(() => import("./learners/human/GomokuPage")),
  import: lazy(() => import("./importer/ImportPage")),
  level: lazy(() => import("./levels/LevelPage")),
};

function GamePage({ address, damage }: { address: Address; damage?: Problem }) {
  const space: Space = spaceOf(address);
  const catalogue = useQuery(gamesQuery);
  const { data: folding, error } = useQuery({ ...foldingQuery(space), enabled: !damage });
  const job = useJob(space);
  const { data: game, error: unknown } = useQuery({ ...gameQuery(address.game), enabled: !damage });
  const rival = useQuery({ ...gameQuery(address.compare ?? ""), enabled: !!address.compare && !damage });
  const listed = catalogue.data?.games ?? [];
  const games = [...new Map([game, rival.data, ...listed].flatMap((each) => (each ? [[each.id, each]] : []))).values()];
  const step = folding?.steps[address.step];
  const title = game?.title ?? "Statefold";
  const opened = game && folding && step && !damage ? { address, space, game, games, folding } : undefined;
  const editing = !!address.edit && address.page === "graph" && !damage;
  const last = folding && folding.steps.length - 1;
  useTitle(
    [
      address.page === "graph" || address.page === "gallery" ? step?.name : capital(address.page),
      game?.title,
      "Statefold",
    ]
      .filter(Boolean)
      .join(" · "),
  );
  // An edit may well shorten the recipe, and that is no damage.
  useEffect(() => {
    if (editing && last !== undefined && address.step > last) amend({ step: last });
  }, [editing, last, address.step]);

  function content(): ReactNode {
    const failure = unknown ?? error;
    if (damage) return <ProblemNotice problem={damage} nearest={address} />;
    if (failure) return <ErrorNotice error={failure} address={address} />;
    if (!game || last === undefined || (editing && !opened))
      return job ? null : <Waiting>Opening {game?.title ?? "the game"}…</Waiting>;
    if (address.compare && rival.error) {
      const message = `There is no game to compare with. ${rival.error.message}`;
      return <ProblemNotice problem={{ code: "not-found", message, field: "compare" }} address={address} />;
    }
    if (!opened) {
      const message = `There is no step ${address.step}: this folding has steps 0 to ${last}.`;
      return <ProblemNotice problem={{ code: "not-found", message }} nearest={toStep(address, last)} />;
    }
    return (
      <OpenedContext key={JSON.stringify(space)} value={opened}>
        {
          {
            graph: showsMap(address, opened.folding) ? <MapExplorer /> : <Explorer />,
            gallery: <GalleryPage />,
            guide: <GuidePage />,
            strategy: <StrategyPage />,
            play: <PlayPage />,
            learners: <LearnersPage />,
          }[address.page]
        }
        {address.find !== undefined && <Find />}
      </OpenedContext>
    );
  }

  return (
    <div className="app">
      {address.embed === "on" ? (
        <EmbeddedHeader address={address} title={title} />
      ) : game ? (
        <GameHeader address={address} game={game} games={games} folding={folding} />
      ) : (
        <Header />
      )}
      <main>
        <h1 className="unseen">{title}</h1>
        {address.tour && <TourBar address={address} reference={address.tour} />}
        <WritingBar address={address} />
        <div className="workspace">
          <div className="content">
            {content()}
            {job && (
              <div className="cover">
                <JobProgress job={job} title={title} />
              </div>
            )}
          </div>
          {editing && game && <Editor address={address} game={game} opened={opened} />}
        </div>
      </main>
    </div>
  );
}

export function App() {
  const route = useRoute();
  if (route.kind === "game") return <GamePage address={route.address} damage={route.damage} />;
  if (route.kind === "home") return <Home parameters={route.parameters} />;
  if (route.kind !== "lost") {
    const Page = STANDALONE_PAGES[route.kind];
    return (
      <Suspense fallback={<Waiting>Opening…</Waiting>}>
        <Page parameters={route.parameters} />
      </Suspense>
    );
  }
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
