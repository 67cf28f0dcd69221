/** The form for one rule. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Fault } from "../editor/fields";
import { useOpened } from "../shell/context";
import { Dialog } from "../shell/Dialog";
import { capital } from "../text/words";
import { alone, MAX_TESTS, nameOf, type Names, type Rule, type Strategy, withName } from "./document";
import {
  BOUNDS,
  COMPARISONS,
  draftOf,
  gapIn,
  hasTests,
  isComparison,
  KINDS,
  NEW_RULE,
  NEW_TEST,
  type Relation,
  type RuleDraft,
  type RuleKind,
  ruleOf,
  type TestDraft,
} from "./drafts";
import { MeasureMenu } from "./MeasureMenu";
import { exampleQuery, measuresQuery, wordsQuery } from "./queries";

interface TestProps {
  title: string;
  strategy: Strategy;
  names: Names;
  test: TestDraft;
  /** The relations on offer. With none, it is only a measure. */
  relations: [string, string][];
  onChange(test: TestDraft): void;
  onChoose(): void;
  onRemove?(): void;
}

function TestFields({ title, strategy, names, test, relations, onChange, onChoose, onRemove }: TestProps) {
  const { space } = useOpened();
  const { measure, relation } = test;
  const { data: example } = useQuery({ ...exampleQuery(space, strategy.player, measure, 0), enabled: !!measure });
  const { data: menu } = useQuery(measuresQuery(space, strategy.player));
  // A count of replies is, before the move, a count of one's own moves, so the two do not compare.
  const compares = menu?.measures.find((each) => each.measure === measure)?.suits_change ?? true;
  const offered = relations.filter(([value]) => compares || value === relation || value in BOUNDS);
  const bound = (part: "bound" | "upTo", name: string) => (
    <input
      type="number"
      aria-label={name}
      value={test[part]}
      onChange={({ target }) => onChange({ ...test, [part]: target.value })}
    />
  );
  return (
    <fieldset className="rule-test">
      <legend>{title}</legend>
      <button className="measure-button" onClick={onChoose}>
        {measure ? capital(nameOf(names, measure) ?? example?.text ?? measure) : "Choose a measure…"}
      </button>
      <div className="row">
        {relations.length > 0 && (
          <>
            <select
              aria-label="Comparison"
              value={relation}
              onChange={({ target }) => onChange({ ...test, relation: target.value as Relation })}
            >
              {offered.map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </select>
            {!isComparison(relation) && bound("bound", "Number")}
            {relation === "between" && <>and {bound("upTo", "Upper number")}</>}
          </>
        )}
        {onRemove && (
          <button className="quiet" onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
    </fieldset>
  );
}

const BEFORE_THE_MOVE = Object.entries(BOUNDS);
const AFTER_THE_MOVE = [
  ...BEFORE_THE_MOVE,
  ...Object.entries(COMPARISONS).map(([value, { text }]): [string, string] => [value, text]),
];

/** A test's index, or the condition. */
type Slot = number | "when";

const testAt = (draft: RuleDraft, slot: Slot): TestDraft =>
  (slot === "when" ? draft.when : draft.tests[slot]) ?? NEW_TEST;

const withTest = (draft: RuleDraft, slot: Slot, test: TestDraft): RuleDraft =>
  slot === "when" ? { ...draft, when: test } : { ...draft, tests: draft.tests.with(slot, test) };

interface Props {
  strategy: Strategy;
  names: Names;
  /** Undefined for a new rule. */
  rule?: Rule;
  onDone(rule: Rule, names: Names): void;
  onClose(): void;
}

export function RuleDialog({ strategy, rule, onDone, onClose, ...given }: Props) {
  const { space } = useOpened();
  const [draft, setDraft] = useState(rule ? draftOf(rule) : NEW_RULE);
  const [names, setNames] = useState(given.names);
  const [choosing, setChoosing] = useState<Slot>();
  const gap = gapIn(draft);
  const words = useQuery({
    ...wordsQuery(space, alone({ names }, { ...strategy, boards: [], rules: gap ? [] : [ruleOf(draft)] })),
    enabled: !gap,
    placeholderData: keepPreviousData,
  });

  if (choosing !== undefined)
    return (
      <Dialog key="menu" title="Choose a measure" firm onClose={() => setChoosing(undefined)}>
        <MeasureMenu
          player={strategy.player}
          names={names}
          current={testAt(draft, choosing).measure}
          onChoose={(measure, name) => {
            setDraft(withTest(draft, choosing, { ...testAt(draft, choosing), measure }));
            setNames(withName(names, measure, name));
            setChoosing(undefined);
          }}
        />
      </Dialog>
    );

  const fieldsAt = (slot: Slot) => ({
    strategy,
    names,
    test: testAt(draft, slot),
    onChange: (test: TestDraft) => setDraft(withTest(draft, slot, test)),
    onChoose: () => setChoosing(slot),
  });
  const { kind, tests } = draft;
  return (
    <Dialog key="form" title={rule ? "Change the rule" : "A new rule"} firm onClose={onClose}>
      <div className="rule-form">
        {draft.when && (
          <TestFields
            title="Only if, before you move"
            {...fieldsAt("when")}
            relations={BEFORE_THE_MOVE}
            onRemove={() => setDraft({ ...draft, when: undefined })}
          />
        )}
        <select
          data-first
          aria-label="Kind of rule"
          value={kind}
          onChange={({ target }) => setDraft({ ...draft, kind: target.value as RuleKind })}
        >
          {Object.entries(KINDS).map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
        {hasTests(kind) ? (
          tests.map((_, i) => (
            <TestFields
              key={i}
              title={`Test ${i + 1}`}
              {...fieldsAt(i)}
              relations={AFTER_THE_MOVE}
              onRemove={tests.length > 1 ? () => setDraft({ ...draft, tests: tests.toSpliced(i, 1) }) : undefined}
            />
          ))
        ) : (
          <TestFields title="The measure" {...fieldsAt(0)} relations={[]} />
        )}
        <div className="row">
          {hasTests(kind) && tests.length < MAX_TESTS && (
            <button className="quiet" onClick={() => setDraft({ ...draft, tests: [...tests, NEW_TEST] })}>
              Add a test that must also hold
            </button>
          )}
          {!draft.when && (
            <button className="quiet" onClick={() => setDraft({ ...draft, when: NEW_TEST })}>
              Use it only in some positions
            </button>
          )}
        </div>
      </div>
      <div className="dialog-foot">
        {!gap && words.error ? (
          <Fault error={words.error} />
        ) : (
          <p role="status" className={gap ? "muted" : "rule-preview"} aria-busy={words.isFetching}>
            {gap ?? words.data?.rules[0]?.text}
          </p>
        )}
        <div className="row">
          <button className="primary" disabled={!!gap} onClick={() => onDone(ruleOf(draft), names)}>
            {rule ? "Change the rule" : "Add the rule"}
          </button>
          <button onClick={onClose}>Cancel</button>
        </div>
      </div>
    </Dialog>
  );
}
