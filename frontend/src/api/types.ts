import type { components } from "./schema";

export type Schemas = components["schemas"];

export type Board = Schemas["BoardPicture"];
export type Counts = Schemas["Counts"];
export type Crumb = Schemas["Crumb"];
export type Drawing = Schemas["Drawing"];
export type Exhibit = Schemas["Exhibit"];
export type Facet = Schemas["Facet"];
export type Folding = Schemas["FoldingReply"];
export type Game = Schemas["GameReply"];
export type Inspection = Schemas["Inspection"];
export type Job = Schemas["Job"];
export type Label = Schemas["Label"];
export type Mark = Schemas["Mark"];
export type Option = Schemas["Option"];
export type Page = Schemas["Page"];
export type Picture = Schemas["Picture"];
export type Pool = Schemas["Pool"];
export type PoolGraph = Schemas["PoolGraph"];
export type Problem = Schemas["Problem"];
export type Row = Schemas["Row"];
export type Step = Schemas["StepSize"];
export type Table = Schemas["Table"];
export type Study = Partial<Schemas["Study"]>;
export type Symmetry = Schemas["JobRequest"]["symmetry"];
export type Way = PoolGraph["by"];

export const SIDES = ["first", "second"] as const;
export type Side = (typeof SIDES)[number];

/** The item at an index that the server, or a layout, has promised is there. */
export function item<T>(items: ArrayLike<T>, index: number): T {
  const found = items[index];
  if (found === undefined) throw new RangeError(`No item ${index} among ${items.length}`);
  return found;
}
