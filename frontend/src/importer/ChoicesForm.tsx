/** The choices of what a graph's attributes mean, and of where it starts. */
import { type FormEvent, useState } from "react";
import { go } from "../address/navigation";
import { credentials } from "../api/access";
import { api, reply } from "../api/client";
import { graphsQuery, queryClient } from "../api/queries";
import { useAttempt } from "../editor/fields";
import { count, number } from "../text/words";
import { type Preview, remember } from "./queries";

type Choices = Preview["choices"];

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

interface Props {
  preview: Preview;
  /** Calls `then` once the server has accepted the changes. */
  choose(changes: Partial<Choices>, then?: () => void): void;
}

function Meanings({ preview, choose }: Props) {
  const { choices } = preview;
  const chosen = { ...preview, outcome: preview.outcome ?? preview.unclear_outcome };
  return (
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
  );
}

function Starts({ preview, choose }: Props) {
  const { choices, nodes, starts, start_count, reached } = preview;
  const [typed, setTyped] = useState("");
  function addStart(event: FormEvent) {
    event.preventDefault();
    if (typed) choose({ starts: [...new Set([...choices.starts, typed])] }, () => setTyped(""));
  }
  return (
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
  );
}

export function ChoicesForm({ preview }: { preview: Preview }) {
  const { game, choices } = preview;
  const [news, attempt] = useAttempt();
  const choose = (changes: Partial<Choices>, then = () => {}) =>
    attempt(async () => {
      const init = { params: { path: { graph: game } }, body: { ...choices, ...changes }, headers: credentials() };
      go(`/import?graph=${remember(await reply<Preview>(api.POST("/api/graphs/{graph}/choices", init)))}`);
      then();
      await queryClient.invalidateQueries({ queryKey: graphsQuery.queryKey });
    });
  return (
    <section>
      <h2>What it means</h2>
      <p className="muted">
        {preview.unclear_outcome ? "To fold it as a game, say what its numbers are." : "None of this is required."}
      </p>
      <Meanings preview={preview} choose={choose} />
      <Starts preview={preview} choose={choose} />
      {news}
    </section>
  );
}
