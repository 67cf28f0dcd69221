import { useOpened } from "../shell/context";
import type { Collapse, NamedPattern, Player } from "./documents";
import { Field, Tick } from "./fields";
import { heldBy, holding, kindOf } from "./patterns";
import { playerWords } from "./tests";

const KINDS = {
  mark: "mark: only label it",
  leaf: "leaf: end the game here",
  absorb: "absorb: hide some moves",
  merge: "merge: make like nodes one",
  contract: "contract: make the match one node",
};
const KEYS = [
  "label",
  "pattern",
  "variant",
  "winner",
  "depth",
  "win_kind",
  "mover",
  "value",
  "board",
  "class",
  "links",
];
/** The keys that are computed from the view's moves. A merge has at most one, and is then of the roots. */
const GRAPH_KEYS: Record<string, string> = {
  region: "lie in one region",
  bisimulation: "behave alike (bisimulation)",
  "branching-bisimulation": "behave alike, with tau and i silent",
};

const toggled = (names: string[], name: string, on: boolean) => [
  ...names.filter((other) => other !== name),
  ...(on ? [name] : []),
];

/** A collapse of that kind which holds the first branch, and for a leaf, takes its outcome. */
function firstGuess(kind: string, pattern: NamedPattern): Collapse {
  const held = Object.keys(pattern.moves ?? {}).slice(0, 1);
  const to = Object.values(pattern.moves ?? {})[0]?.to;
  const guesses: Record<string, Collapse> = {
    leaf: { leaf: held, outcome: to?.winner ?? (to?.drawn ? "draw" : "mover") },
    absorb: { absorb: held },
    merge: { merge: ["label"], among: held[0] },
    contract: { contract: held },
  };
  return guesses[kind] ?? "mark";
}

export function CollapseForm({ pattern, onChange }: { pattern: NamedPattern; onChange(pattern: NamedPattern): void }) {
  const { drawing } = useOpened().game;
  const { collapse } = pattern;
  const kind = kindOf(collapse);
  const held = heldBy(collapse);
  const change = (next: Collapse) =>
    onChange({ ...pattern, collapse: next, outermost: pattern.outermost && kindOf(next) === kind });
  const branches = Object.keys({ ...pattern.moves, ...(kind === "contract" ? pattern.parents : {}) });
  const details = collapse === "mark" ? undefined : collapse;
  const keys = details && "merge" in details ? details.merge : [];
  const graphKey = keys.find((key) => key in GRAPH_KEYS);
  return (
    <>
      <Field name="Collapse">
        <select value={kind} onChange={(event) => change(firstGuess(event.target.value, pattern))}>
          {Object.entries(KINDS).map(([value, words]) => (
            <option key={value} value={value}>
              {words}
            </option>
          ))}
        </select>
      </Field>
      {details && branches.length > 0 && !graphKey && (
        <div className="field" role="group" aria-label="Branches taken">
          <span>{kind === "merge" ? "Among" : "Holding"}</span>
          <div className="row">
            {branches.map((name) => (
              <Tick
                key={name}
                name={name}
                on={held.includes(name)}
                onChange={(on) => change(holding(collapse, toggled(held, name, on)))}
              />
            ))}
          </div>
        </div>
      )}
      {details && "leaf" in details && (
        <Field name="Outcome">
          <select
            value={details.outcome}
            onChange={(event) => change({ ...details, outcome: event.target.value as Player })}
          >
            {Object.entries(playerWords(drawing)).map(([value, words]) => (
              <option key={value} value={value}>
                won by {words}
              </option>
            ))}
            <option value="draw">drawn</option>
            <option value="none">none</option>
          </select>
        </Field>
      )}
      {details && "merge" in details && (
        <div className="field" role="group" aria-label="What they share">
          <span>Sharing</span>
          <div className="row">
            {KEYS.map((key) => (
              <Tick
                key={key}
                name={key.replace("win_kind", "kind of win")}
                on={details.merge.includes(key)}
                onChange={(on) => change({ ...details, merge: toggled(details.merge, key, on) })}
              />
            ))}
          </div>
        </div>
      )}
      {details && "merge" in details && (
        <Field name="By their moves">
          <select
            value={graphKey ?? ""}
            onChange={({ target }) => {
              const others = keys.filter((key) => !(key in GRAPH_KEYS));
              change({ ...details, among: undefined, merge: target.value ? [...others, target.value] : others });
            }}
          >
            <option value="">need not be alike</option>
            {Object.entries(GRAPH_KEYS).map(([key, words]) => (
              <option key={key} value={key}>
                {words}
              </option>
            ))}
          </select>
        </Field>
      )}
      {details && "contract" in details && (
        <Tick name="Join matches that overlap" on={details.join} onChange={(join) => change({ ...details, join })} />
      )}
      {(kind === "leaf" || kind === "absorb") && (
        <Tick
          name="Only the outermost matches"
          on={pattern.outermost}
          onChange={(outermost) => onChange({ ...pattern, outermost })}
        />
      )}
    </>
  );
}
