/** Ways to begin a pattern: from nothing, from an example, from a suggestion, or from another. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Changes, GraphAddress } from "../address/address";
import { amendPage } from "../address/navigation";
import { pack } from "../address/packing";
import { useOpened } from "../shell/context";
import { Waiting } from "../shell/notices";
import { count } from "../text/words";
import { Chooser } from "./Chooser";
import { NEW_PATTERN } from "./documents";
import { plainMessage, useAttempt } from "./fields";
import { byLabel } from "./labels";
import { patternFrom, revisionOf, suggestionsQuery, documentsQuery } from "./queries";

export const openPattern = (pattern: object, more: Changes<GraphAddress> = {}): Changes<GraphAddress> => ({
  edit: "pattern",
  draft: pack(pattern),
  slot: undefined,
  kept: undefined,
  picked: undefined,
  ...more,
});

function ByExample({ picked, onMade }: { picked: string[]; onMade(pattern: object): void }) {
  const { address, space } = useOpened("graph");
  const [news, attempt] = useAttempt();
  return (
    <div className="hidden-note">
      <p>
        Click nodes in the graph, or press Space on them: a root and the children that matter, several like nodes, or a
        loop. {count(picked.length, "node")} selected.
      </p>
      <button
        className="primary"
        disabled={!picked.length}
        onClick={() => attempt(async () => onMade(await patternFrom(space, address.step, picked)))}
      >
        Make a pattern
      </button>
      {news}
    </div>
  );
}

function Suggestions({ onChoose }: { onChoose(pattern: object): void }) {
  const { address, space } = useOpened("graph");
  const ideas = useQuery(suggestionsQuery(space, address.step));
  return (
    <ol className="ideas" aria-label="Suggestions">
      {ideas.isPending && (
        <li>
          <Waiting>Looking for shapes…</Waiting>
        </li>
      )}
      {ideas.error && <li className="fault">{plainMessage(ideas.error)}</li>}
      {ideas.data?.suggestions.length === 0 && (
        <li className="muted">No node of this view has a move to a won, lost or drawn leaf.</li>
      )}
      {ideas.data?.suggestions.map((idea) => (
        <li key={idea.sentence}>
          <button onClick={() => onChoose(idea.pattern)}>
            <b>
              Removes {count(idea.positions_removed, "position")} and {count(idea.edges_removed, "edge")}, in{" "}
              {count(idea.groups, "match", "matches")}
            </b>{" "}
            {idea.sentence}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function Starters({ commit }: { commit(changes: Changes<GraphAddress>): void }) {
  const { address } = useOpened("graph");
  const [suggesting, setSuggesting] = useState(false);
  const { data: patterns = [] } = useQuery(documentsQuery("pattern"));
  const { picked } = address;
  function begin(pattern: object, more?: Changes<GraphAddress>) {
    setSuggesting(false);
    commit(openPattern(pattern, more));
  }
  return (
    <>
      <div className="row">
        <button onClick={() => begin(NEW_PATTERN)}>New</button>
        <button
          aria-pressed={!!picked}
          onClick={() => {
            setSuggesting(false);
            amendPage("graph", { picked: picked ? undefined : address.at ? [address.at] : [] });
          }}
        >
          By example
        </button>
        <button
          aria-pressed={suggesting}
          onClick={() => {
            setSuggesting(!suggesting);
            amendPage("graph", { picked: undefined });
          }}
        >
          Suggest
        </button>
        <Chooser
          className="opener"
          name="Open a pattern"
          prompt="Open…"
          choices={byLabel(patterns)}
          onChoose={(entry) => begin(entry.document, { kept: revisionOf(entry) })}
        />
      </div>
      {picked && <ByExample picked={picked} onMade={(pattern) => begin(pattern, { at: undefined })} />}
      {suggesting && <Suggestions onChoose={begin} />}
    </>
  );
}
