/** The paper's words. */
import type { Schemas } from "../../api/types";

export type Report = Schemas["SlimReport"];
export type Network = Schemas["DescentNetwork"];
export type FanOut = Schemas["FanOut"];
export type Insight = Schemas["Insight"];
type Opponent = Network["opponent"];

export const OPPONENTS: Record<Opponent, { title: string; habit: string }> = {
  "highly-structured": { title: "Highly structured", habit: "the centre, else a corner, else a side" },
  structured: { title: "Structured", habit: "the centre or a corner, else a side" },
  unstructured: { title: "Unstructured", habit: "any cell" },
};

export const isOpponent = (text = ""): text is Opponent => Object.hasOwn(OPPONENTS, text);

export const KINSHIPS: Record<FanOut["kinship"], string> = {
  central: "It generates strategies that generate it in turn.",
  feeder: "It leads to other strategies, and none of them leads back.",
  teaser: "It stumbles on forks that are too unlike it to make a plan from.",
  mule: "It wins by its own plan, and never by another fork.",
  winless: "It never wins, so no strategy comes of it.",
};

export const MECHANISMS: Record<Insight["mechanism"], string> = {
  PTM: "Terminal modification",
  GCD: "Centre deletion",
  PCA: "Constraint",
  PGF: "Plan failure",
};

export const plansOf = (plans: string[]): string => plans.map((plan) => `[${plan}]`).join(" and ");

export function lessonOf({ mechanism, goal, template, plans, constraint }: Insight): string {
  if (constraint)
    return `[${template}] loses, and will hold back from ${constraint.cell} if REO has two of {${constraint.line}}.`;
  if (mechanism === "PGF") return `It wins by the fork {${goal}}, but no plan that it knows is near enough to change.`;
  return `It wins by the fork {${goal}}, and makes ${plansOf(plans)} from [${template}].`;
}
