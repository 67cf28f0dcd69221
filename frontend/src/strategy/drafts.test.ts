import { expect, test } from "vitest";
import type { Rule } from "./document";
import { draftOf, gapIn, NEW_RULE, NEW_TEST, ruleOf } from "./drafts";

const RULES: Rule[] = [
  { least: "count(mine)" },
  { most: "change(count(mine))", when: { measure: "count(empty)", at_least: 2, at_most: 5 } },
  { prefer: [{ measure: "change(count(mine))", at_most: -1 }] },
  { prefer: [{ measure: "change(count(mine))", at_most: -2 }] },
  { avoid: [{ measure: "change(count(mine)) - change(count(theirs))", at_least: 1 }] },
  {
    avoid: [
      { measure: "count(mine)", at_least: 0, at_most: 0 },
      { measure: "count(theirs)", at_most: 3 },
    ],
  },
];

test.each(RULES)("the form gives back the rule that it was given: %j", (rule) => {
  expect(gapIn(draftOf(rule))).toBeUndefined();
  expect(ruleOf(draftOf(rule))).toEqual(rule);
});

test("only a whole change is a comparison with before", () => {
  expect(RULES.slice(2, 5).map((rule) => draftOf(rule).tests[0]?.relation)).toEqual(["smaller", "most", "least"]);
});

test("a draft says what it lacks", () => {
  const test = { ...NEW_TEST, measure: "count(mine)" };
  expect(gapIn(NEW_RULE)).toBe("Choose a measure.");
  expect(gapIn({ kind: "prefer", tests: [{ ...test, bound: "1.5" }] })).toBe("Give a whole number.");
  expect(gapIn({ kind: "avoid", tests: [{ ...test, relation: "between", bound: "3" }] })).toMatch("smaller number");
});
