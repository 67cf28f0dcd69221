import { useQuery } from "@tanstack/react-query";
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { gamesQuery, graphsQuery } from "../api/queries";
import { documentsQuery } from "../editor/queries";
import { stopOf } from "../tours/stops";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { ErrorNotice, Waiting } from "../shell/notices";
import { count } from "../text/words";
import { Catalogue } from "./Catalogue";
import { FirstChoices } from "./GameCard";
import { OpenLink } from "./OpenLink";
import "./home.css";

const MOST_GRAPHS = 12;

const TOOLS = [
  ["/design#blank=grid", "Design a game", "Paint a board and its moves, or change a rule, and see what that does."],
  ["/import", "Import a graph", "GraphML, DOT, CSV, a model checker's output, and more."],
  ["/level", "Open a puzzle level", "Paste or paint Sokoban, Rush Hour or sliding blocks."],
  ["/go", "Set a Go problem", "Paint a corner or open an SGF file: alive, dead, seki or ko?"],
  ["/compare", "Compare two", "Any games, levels or graphs, with their figures side by side."],
] as const;

function Yours() {
  const designs = useQuery(documentsQuery("game")).data?.filter(({ revision }) => revision) ?? [];
  const graphs = useQuery(graphsQuery).data?.graphs ?? [];
  const kept = [
    ...designs.map(({ document }) => ({ id: pack(document), title: document.title })),
    ...graphs.slice(0, MOST_GRAPHS).map(({ game, title }) => ({ id: game, title })),
  ];
  return (
    <section aria-labelledby="your-own">
      <h2 id="your-own">Bring your own</h2>
      <ul className="tool-cards">
        {TOOLS.map(([path, title, words]) => (
          <li key={path} className="card">
            <h3>
              <Link to={path}>{title}</Link>
            </h3>
            <p className="muted">{words}</p>
          </li>
        ))}
      </ul>
      <OpenLink />
      {kept.length > 0 && (
        <p className="row kept">
          <span className="muted">Saved here:</span>
          {kept.map(({ id, title }, i) => (
            <Link key={i} className="button" to={addressOf(id)}>
              {title.slice(0, 40)}
            </Link>
          ))}
          {graphs.length > MOST_GRAPHS && <Link to="/import">All {count(graphs.length, "graph")}</Link>}
        </p>
      )}
    </section>
  );
}

function Tours() {
  const [first, ...others] = useQuery(documentsQuery("tour")).data?.filter(({ revision }) => !revision) ?? [];
  if (!first) return <div className="tours" />;
  return (
    <div className="tours">
      <Link className="button primary" to={stopOf(first.name, first.document, 0)}>
        Take the tour: {first.document.title.toLowerCase()}
      </Link>
      <details>
        <summary>More tours</summary>
        <ul>
          {others.map(({ name, document }) => (
            <li key={name}>
              <Link to={stopOf(name, document, 0)}>{document.title}</Link>
            </li>
          ))}
        </ul>
      </details>
    </div>
  );
}

export function Home({ parameters }: { parameters: URLSearchParams }) {
  const { data, error } = useQuery(gamesQuery);
  useTitle("Statefold");
  return (
    <div>
      <Header />
      <main className="home">
        <h1>
          Solvers say who wins. <span>Statefold shows why.</span>
        </h1>
        <p className="lead">
          Every position of a game, and every move between them, is one graph. Statefold finds the shapes that recur in
          it (a win, a fork, a forced avoidance, a draw), folds each into a labelled node, and repeats until what is
          left can be read.
        </p>
        <Tours />
        {error && <ErrorNotice error={error} />}
        {!data && !error && <Waiting>Fetching the games…</Waiting>}
        {data && <FirstChoices games={data.games} />}
        <Yours />
        {data && <Catalogue games={data.games} parameters={parameters} />}
        <p className="muted credit">
          The method, and the figures and tables named here, are from Roberts, <cite>Use-Driven Concept Formation</cite>{" "}
          (2010). Programs can use the <a href="docs">API</a>.
        </p>
      </main>
    </div>
  );
}
