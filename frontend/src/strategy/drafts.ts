/** A rule as its form holds it, while parts of it may be missing. */
import type { Criterion, Rule } from "./document";

export const KINDS = {
  least: "Make a measure as small as you can",
  most: "Make a measure as large as you can",
  prefer: "Prefer a move after which…",
  avoid: "Avoid a move after which…",
};
export type RuleKind = keyof typeof KINDS;

export const BOUNDS = { most: "is at most", least: "is at least", exactly: "is exactly", between: "is between" };

/** Each is a pair of bounds on the change in a measure. */
export const COMPARISONS = {
  smaller: { text: "is smaller than before", at_least: undefined, at_most: -1 },
  "no-larger": { text: "is no larger than before", at_least: undefined, at_most: 0 },
  same: { text: "is the same as before", at_least: 0, at_most: 0 },
  "no-smaller": { text: "is no smaller than before", at_least: 0, at_most: undefined },
  larger: { text: "is larger than before", at_least: 1, at_most: undefined },
};
type Comparison = keyof typeof COMPARISONS;
export type Relation = keyof typeof BOUNDS | Comparison;

export interface TestDraft {
  /** Empty until one is chosen. */
  measure: string;
  relation: Relation;
  /** As typed. `upTo` is the upper bound of "between". */
  bound: string;
  upTo: string;
}

export interface RuleDraft {
  kind: RuleKind;
  /** "Least" and "most" read only the measure of the first. */
  tests: TestDraft[];
  when?: TestDraft;
}

export const NEW_TEST: TestDraft = { measure: "", relation: "least", bound: "1", upTo: "2" };
export const NEW_RULE: RuleDraft = { kind: "least", tests: [NEW_TEST] };

export const isComparison = (relation: Relation): relation is Comparison => relation in COMPARISONS;
export const hasTests = (kind: RuleKind): boolean => kind === "prefer" || kind === "avoid";

/** The measure within `change(...)`, if that is the whole of the text. */
function changedMeasure(measure: string): string | undefined {
  const inner = /^change\((.*)\)$/.exec(measure)?.[1];
  let depth = 0;
  for (const mark of inner ?? "") {
    depth += Number(mark === "(") - Number(mark === ")");
    if (depth < 0) return undefined;
  }
  return inner;
}

function testDraftOf({ measure, ...bounds }: Criterion): TestDraft {
  const low = bounds.at_least ?? undefined;
  const high = bounds.at_most ?? undefined;
  const changed = changedMeasure(measure);
  const [comparison] =
    Object.entries(COMPARISONS).find(([, each]) => each.at_least === low && each.at_most === high) ?? [];
  if (changed && comparison) return { ...NEW_TEST, measure: changed, relation: comparison as Comparison };
  const relation = low === undefined ? "most" : high === undefined ? "least" : low === high ? "exactly" : "between";
  return { measure, relation, bound: String(low ?? high ?? ""), upTo: String(high ?? low ?? "") };
}

export function draftOf(rule: Rule): RuleDraft {
  const when = rule.when ? testDraftOf(rule.when) : undefined;
  const extreme = rule.least ?? rule.most;
  if (extreme) return { kind: rule.least ? "least" : "most", tests: [{ ...NEW_TEST, measure: extreme }], when };
  const kind = rule.prefer?.length ? "prefer" : "avoid";
  return { kind, tests: rule[kind]?.length ? rule[kind].map(testDraftOf) : [NEW_TEST], when };
}

const isWhole = (text: string): boolean => /^-?\d{1,9}$/.test(text);

function gapInTest({ measure, relation, bound, upTo }: TestDraft): string | undefined {
  if (!measure) return "Choose a measure.";
  if (isComparison(relation)) return undefined;
  if (!isWhole(bound) || (relation === "between" && !isWhole(upTo))) return "Give a whole number.";
  return relation === "between" && Number(upTo) < Number(bound) ? "Put the smaller number first." : undefined;
}

/** What the person has still to do before the draft is a rule. */
export function gapIn({ kind, tests, when }: RuleDraft): string | undefined {
  const used = hasTests(kind) ? tests : [{ ...NEW_TEST, measure: tests[0]?.measure ?? "" }];
  return [...used, ...(when ? [when] : [])].map(gapInTest).find(Boolean);
}

function criterionOf({ measure, relation, bound, upTo }: TestDraft): Criterion {
  if (isComparison(relation)) {
    const { at_least, at_most } = COMPARISONS[relation];
    return { measure: `change(${measure})`, at_least, at_most };
  }
  const at_least = relation === "most" ? undefined : Number(bound);
  const at_most = relation === "least" ? undefined : Number(relation === "between" ? upTo : bound);
  return { measure, at_least, at_most };
}

/** For a draft with no gap. */
export const ruleOf = ({ kind, tests, when }: RuleDraft): Rule => ({
  when: when && criterionOf(when),
  [kind]: hasTests(kind) ? tests.map(criterionOf) : tests[0]?.measure,
});

/** A rule by its formulas, for when the server has no words for it. */
export function formulaOf(rule: Rule): string {
  const { kind, tests } = draftOf(rule);
  return `${KINDS[kind].replace("…", "")}: ${tests.map(({ measure }) => measure).join("; ")}`;
}
