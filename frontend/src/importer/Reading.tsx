/** What was read from a graph's file, and the choices of what it means. */
import { queryOptions } from "@tanstack/react-query";
import { type FormEvent, useState } from "react";
import { addressOf } from "../address/address";
import { go, Link } from "../address/navigation";
import { credentials } from "../api/access";
import { api, reply } from "../api/client";
import { graphsQuery, queryClient } from "../api/queries";
import type { Drawing, Schemas } from "../api/types";
import { BoardView } from "../board/BoardView";
import { useAttempt } from "../editor/fields";
import { count, number } from "../text/words";

export type Preview = Schemas["GraphPreview"];
type Choices = Preview["choices"];

export const previewQuery = (graph: string) =>
  queryOptions({
    queryKey: ["graph", graph],
    queryFn: () => reply<Preview>(api.GET("/api/graphs/{graph}", { params: { path: { graph } } })),
  });

/** Gives the graph's name. */
export function remember(preview: Preview): string {
  queryClient.setQueryData(previewQuery(preview.game).queryKey, preview);
  return preview.game;
}

const CARDS: Drawing = {
  style: "cards",
  points: [],
  links: [],
  pieces: [],
  kinds: [],
  scenery: "",
  in_hand: 0,
  asks_mover: false,
  players: 0,
};

const MEANINGS = [
  ["caption", "Caption", "the node's name", "Heads each card."],
  ["mover", "Mover", "nobody", "Says which of two players moves."],
  ["outcome", "Outcome", "none", "A winner, draw, win, loss or goal."],
] as const;

const NUMBERS = {
  winner: "the winner's name",
  first: "the first player's score",
  mover: "the score of whoever moves",
} satisfies Record<NonNullable<Choices["numbers"]>, string>;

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

export function Reading({ preview }: { preview: Preview }) {
  const { game, choices, nodes, edges, starts, start_count, reached } = preview;
  const [news, attempt] = useAttempt();
  const [typed, setTyped] = useState("");
  const choose = (changes: Partial<Choices>, then = () => {}) =>
    attempt(async () => {
      const init = { params: { path: { graph: game } }, body: { ...choices, ...changes }, headers: credentials() };
      go(`/import?graph=${remember(await reply<Preview>(api.POST("/api/graphs/{graph}/choices", init)))}`);
      then();
      await queryClient.invalidateQueries({ queryKey: graphsQuery.queryKey });
    });
  function addStart(event: FormEvent) {
    event.preventDefault();
    if (typed) void choose({ starts: [...new Set([...choices.starts, typed])] }, () => setTyped(""));
  }
  const chosen = { ...preview, outcome: preview.outcome ?? preview.unclear_outcome };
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
          </div>
          <Link className="button primary" to={addressOf(game)}>
            Fold it
          </Link>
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
      <section>
        <h2>What it means</h2>
        <p className="muted">
          {preview.unclear_outcome ? "To fold it as a game, say what its numbers are." : "None of this is required."}
        </p>
        <div className="meanings">
          {MEANINGS.map(([field, title, none, hint]) => (
            <label key={field}>
              <b>{title}</b>
              <select value={chosen[field] ?? ""} onChange={({ target }) => choose({ [field]: target.value })}>
                <option value="">{none}</option>
                {preview.node_attributes.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
              <span className="muted">{field === "mover" && preview.mover ? preview.players.join(" and ") : hint}</span>
            </label>
          ))}
          {(preview.unclear_outcome || choices.numbers) && (
            <label>
              <b>Numbers</b>
              <select
                value={choices.numbers ?? ""}
                onChange={({ target }) => choose({ numbers: (target.value || null) as Choices["numbers"] })}
              >
                <option value="">not said</option>
                {Object.entries(NUMBERS).map(([meaning, words]) => (
                  <option key={meaning} value={meaning}>
                    {words}
                  </option>
                ))}
              </select>
              <span className="muted">What a number means as an outcome.</span>
            </label>
          )}
        </div>
        <form className="starts" onSubmit={addStart}>
          <b>Starts</b>
          <div className="row">
            {choices.starts.map((name) => (
              <span className="chip" key={name}>
                {name.slice(0, 40)}
                <button
                  type="button"
                  className="quiet"
                  aria-label={`Remove the start ${name}`}
                  onClick={() => choose({ starts: choices.starts.filter((other) => other !== name) })}
                >
                  ✕
                </button>
              </span>
            ))}
            <input
              aria-label="A start"
              placeholder="A node's name"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <button disabled={!typed}>Add as a start</button>
          </div>
          <p className="muted">
            {choices.starts.length
              ? `${number(reached)} of the ${count(nodes, "node")} can be reached from there.`
              : `Unless you choose, ${start_count > 1 ? `${number(start_count)} starts reach` : "one start reaches"} every node: ${starts.join(", ")}${start_count > starts.length ? "…" : "."}`}
          </p>
        </form>
        {news}
      </section>
      <section className="tables">
        <Fields title="Attributes of the nodes" fields={preview.node_attributes} total={nodes} />
        <Fields title="Attributes of the edges" fields={preview.edge_attributes} total={edges} />
        {edges > 0 && (
          <table>
            <caption>{edges > preview.first_edges.length ? "The first edges" : "The edges"}</caption>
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
        )}
      </section>
    </>
  );
}
