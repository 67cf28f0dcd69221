/** What was read from a graph's file. */
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import type { Drawing } from "../api/types";
import { BoardView } from "../board/BoardView";
import { compareHref } from "../compare/address";
import { DeadlockList } from "../guide/DeadlockList";
import { count, number } from "../text/words";
import { ChoicesForm } from "./ChoicesForm";
import type { Preview } from "./queries";

const CARDS: Drawing = {
  style: "cards",
  points: [],
  links: [],
  pieces: [],
  kinds: [],
  scenery: "",
  in_hand: 0,
  asks_mover: false,
  borders: [],
  walls: [],
  goals: [],
  players: 0,
};

const FOLDS: Record<string, string> = {
  graph: "With no outcomes, it folds into trees, chains and strongly connected components.",
  puzzle: "With outcomes but no mover, it folds as a puzzle: by distance to the goal.",
  default: "It folds as a game, into wins, forks, avoidances and draws.",
};

function Fields({ title, fields, total }: { title: string; fields: Preview["node_attributes"]; total: number }) {
  if (!fields.length) return null;
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          <th>Name</th>
          <th>Given for</th>
          <th>Values</th>
        </tr>
      </thead>
      <tbody>
        {fields.map(({ name, given, distinct, examples }) => (
          <tr key={name}>
            <td>{name}</td>
            <td>{given === total ? "all" : number(given)}</td>
            <td>
              {examples.map((text) => text.slice(0, 40)).join(", ")}
              {distinct > examples.length && (
                <span className="muted"> and {number(distinct - examples.length)} more</span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function EdgeTable({ preview }: { preview: Preview }) {
  return (
    <table>
      <caption>{preview.edges > preview.first_edges.length ? "The first edges" : "The edges"}</caption>
      <thead>
        <tr>
          <th>From</th>
          <th>To</th>
          <th>Label</th>
        </tr>
      </thead>
      <tbody>
        {preview.first_edges.map((cells, i) => (
          <tr key={i}>
            {cells.map((cell, j) => (
              <td key={j}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function GraphPreview({ preview }: { preview: Preview }) {
  const { game, nodes, edges } = preview;
  const kinds = [
    preview.undirected && `${preview.undirected === edges ? "all" : number(preview.undirected)} undirected`,
    preview.self_loops && count(preview.self_loops, "self-loop"),
  ].filter(Boolean);

  return (
    <>
      <section className="read">
        <div className="row read-head">
          <div>
            <h2>{preview.title}</h2>
            <p className="muted">
              {count(nodes, "node")} and {count(edges, "edge")}
              {kinds.length > 0 && ` (${kinds.join(", ")})`}. {FOLDS[preview.recipe]}
            </p>
            {preview.recipe === "graph" && (
              <p className="muted">
                Or merge the states that behave alike, by{" "}
                <Link to={{ ...addressOf(game), recipe: "bisimulation" }}>bisimulation</Link> or{" "}
                <Link to={{ ...addressOf(game), recipe: "branching-bisimulation" }}>branching bisimulation</Link>.
              </p>
            )}
          </div>
          <div className="row read-actions">
            <Link className="button primary" to={addressOf(game)}>
              Fold it
            </Link>
            <Link className="button" to={compareHref({ first: game })}>
              Compare
            </Link>
          </div>
        </div>
        {preview.notes.length > 0 && (
          <ul className="notes" aria-label="Notes">
            {preview.notes.map((note, i) => (
              <li key={i}>{note}</li>
            ))}
          </ul>
        )}
        <div className="sample-cards">
          {preview.cards.map((board) => (
            <BoardView key={board.notation} drawing={CARDS} board={board} outline={1.4} />
          ))}
        </div>
      </section>
      <section className="read" aria-labelledby="deadlocks">
        <h2 id="deadlocks">Deadlocks</h2>
        <DeadlockList deadlocks={preview.deadlocks} addressOf={(at) => ({ ...addressOf(game), at, reveal: "on" })} />
      </section>
      <ChoicesForm preview={preview} />
      <section className="tables">
        <Fields title="Attributes of the nodes" fields={preview.node_attributes} total={nodes} />
        <Fields title="Attributes of the edges" fields={preview.edge_attributes} total={edges} />
        {edges > 0 && <EdgeTable preview={preview} />}
      </section>
    </>
  );
}
