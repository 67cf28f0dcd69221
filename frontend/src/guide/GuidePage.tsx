/** One page to learn a game from. The rest of it is shown while its strategies are sought. */
import { useQuery } from "@tanstack/react-query";
import { href } from "../address/routes";
import { api, reply } from "../api/client";
import { queryClient, spaceQuery } from "../api/queries";
import type { Schemas } from "../api/types";
import { published } from "../published/contents";
import { sharing } from "../share/opening";
import { publicationQuery } from "../share/queries";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Studying } from "../shell/notices";
import { strategyQuery } from "../strategy/queries";
import { SearchProgress } from "../strategy/SearchProgress";
import { GuideArticle } from "./GuideArticle";
import { HowToPlay, type Tutorial } from "./HowToPlay";
import { StrategyActions } from "./StrategyActions";

const OVERVIEW = { kind: "overview" } as const;

function LoadedGuide({ overview }: { overview: Schemas["Overview"] }) {
  const { address, space, game } = useOpened("guide");
  const link = address.teach;
  const study = { kind: "tutorials", link } as const;
  // The search is asked for by itself, so that its job is the one that the Strategy page shares.
  const found = useQuery({ ...strategyQuery(space, link), enabled: !overview.why_no_strategy });
  const taught = useQuery({
    ...spaceQuery(
      "tutorials",
      space,
      { link },
      (init) => reply<Schemas["Tutorials"]>(api.GET("/api/games/{game}/guide/tutorials", init)),
      study,
    ),
    enabled: found.isSuccess,
  });
  const error = found.error ?? taught.error;
  const html = async () => (await queryClient.fetchQuery(publicationQuery(href(address), game.id))).html;
  useOffers(!published && { title: "This guide", name: "guide", html });

  function actionsOf({ report }: Tutorial) {
    const result = found.data?.strategies.find(({ player }) => player === report.player);
    return result && <StrategyActions result={result} />;
  }
  const howToPlay = taught.data ? (
    <HowToPlay tutorials={taught.data} actionsOf={actionsOf} />
  ) : (
    <>
      <div className="on-screen">
        {error ? (
          <ErrorNotice error={error} address={address} />
        ) : found.isSuccess ? (
          <Studying work={{ ...space, study }}>Finding examples…</Studying>
        ) : (
          <SearchProgress link={link} />
        )}
      </div>
      <p className="on-paper">No strategy had been found when this copy was made.</p>
    </>
  );
  const controls = (
    <>
      <p className="muted unprinted">Every picture opens in the explorer.</p>
      <p className="row on-screen">
        <button onClick={() => print()}>Print</button>
        {!published && <button onClick={() => sharing.set(true)}>Save as one HTML file</button>}
      </p>
    </>
  );
  return (
    <div className="guide-page">
      <GuideArticle tutorials={taught.data?.tutorials ?? []} {...{ overview, howToPlay, controls }} />
    </div>
  );
}

export function GuidePage() {
  const { address, space } = useOpened();
  const { data: overview, error } = useQuery(
    spaceQuery(
      "overview",
      space,
      {},
      (init) => reply<Schemas["Overview"]>(api.GET("/api/games/{game}/guide/overview", init)),
      OVERVIEW,
    ),
  );
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!overview) return <Studying work={{ ...space, study: OVERVIEW }}>Writing the guide…</Studying>;
  return <LoadedGuide overview={overview} />;
}
