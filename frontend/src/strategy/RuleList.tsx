/** A strategy's lookahead and rules, to edit. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { item } from "../api/types";
import { useOpened } from "../shell/context";
import { useHeld } from "../shell/hooks";
import { count } from "../text/words";
import { alone, MAX_RULES, type Names, type Rule, type Strategy } from "./document";
import { formulaOf } from "./drafts";
import { Notes } from "./parts";
import { wordsQuery } from "./queries";
import { RuleDialog } from "./RuleDialog";

/** A rule that was there before keeps its sentence while the server is asked again. */
function useWords(strategy: Strategy, names: Names) {
  const { space } = useOpened();
  const { data, isPlaceholderData, isFetching } = useQuery({
    ...wordsQuery(space, alone({ names }, { ...strategy, boards: [] })),
    placeholderData: keepPreviousData,
  });
  const worded = JSON.parse(useHeld(JSON.stringify(strategy.rules ?? []), !isPlaceholderData)) as Rule[];
  const sentences = new Map(worded.map((rule, i) => [JSON.stringify(rule), data?.rules[i]?.text]));
  const sentenceOf = (rule: Rule) => sentences.get(JSON.stringify(rule)) ?? formulaOf(rule);
  return { words: data, sentenceOf, isFetching };
}

interface Props {
  strategy: Strategy;
  names: Names;
  onChange(strategy: Strategy, names?: Names): void;
}

export function RuleList({ strategy, names, onChange }: Props) {
  const { rules = [], lookahead = 0 } = strategy;
  const { words, sentenceOf, isFetching } = useWords(strategy, names);
  // One past the last rule stands for a new one.
  const [editing, setEditing] = useState<number>();
  const swap = (i: number, j: number) =>
    onChange({ ...strategy, rules: rules.with(i, item(rules, j)).with(j, item(rules, i)) });
  // A rule's key follows it when it is moved, and so the keyboard's focus does.
  const written = rules.map((rule) => JSON.stringify(rule));
  const keys = written.map((text, i) => `${text} ${written.slice(0, i).filter((other) => other === text).length}`);
  return (
    <div className="rule-list" aria-busy={isFetching}>
      <label className="row">
        <b>First, look ahead</b>
        <select value={lookahead} onChange={({ target }) => onChange({ ...strategy, lookahead: Number(target.value) })}>
          {[0, 1, 2].map((moves) => (
            <option key={moves} value={moves}>
              {moves ? count(moves, "move") : "not at all"}
            </option>
          ))}
        </select>
      </label>
      {lookahead > 0 && <p className="muted">{words?.lookahead_text}</p>}
      <ol className="rule-steps" aria-label="Your rules">
        {rules.map((rule, i) => (
          <li key={keys[i]}>
            <div>
              <p>{sentenceOf(rule)}</p>
              <div className="rule-buttons">
                <button className="quiet" aria-label={`Change rule ${i + 1}`} onClick={() => setEditing(i)}>
                  Change
                </button>
                <button
                  className="quiet"
                  aria-label={`Remove rule ${i + 1}`}
                  onClick={() => onChange({ ...strategy, rules: rules.toSpliced(i, 1) })}
                >
                  Remove
                </button>
                <button
                  className="quiet"
                  aria-label={`Move rule ${i + 1} up`}
                  disabled={!i}
                  onClick={() => swap(i, i - 1)}
                >
                  ↑
                </button>
                <button
                  className="quiet"
                  aria-label={`Move rule ${i + 1} down`}
                  disabled={i === rules.length - 1}
                  onClick={() => swap(i, i + 1)}
                >
                  ↓
                </button>
              </div>
            </div>
          </li>
        ))}
      </ol>
      {!rules.length && <p className="muted">With no rules, any move that is left may be played.</p>}
      <div className="row">
        <button
          className={rules.length ? undefined : "primary"}
          disabled={rules.length >= MAX_RULES}
          onClick={() => setEditing(rules.length)}
        >
          Add a rule
        </button>
        {rules.length >= MAX_RULES && <span className="muted">A strategy has at most {MAX_RULES} rules.</span>}
      </div>
      <Notes notes={words?.notes ?? []} />
      {editing !== undefined && (
        <RuleDialog
          strategy={strategy}
          names={names}
          rule={rules[editing]}
          onClose={() => setEditing(undefined)}
          onDone={(rule, renamed) => {
            setEditing(undefined);
            onChange({ ...strategy, rules: rules.toSpliced(editing, 1, rule) }, renamed);
          }}
        />
      )}
    </div>
  );
}
