/** Where zooming into pools, and out of them, leads. A pool's path has `field:value` for each split on the way to it. */
import type { GraphAddress } from "../address/address";
import { zoomTo } from "../address/transitions";
import type { Way } from "../api/types";

const fieldOf = (split: string): string => split.slice(0, split.indexOf(":"));

export const hasField = (path: string[], field: string): boolean => path.some((split) => fieldOf(split) === field);

/** The way of splitting that gives each field. */
const WAYS: Record<string, Way> = {
  stage: "stage",
  kind: "label",
  depth: "label",
  label: "label",
  concept: "concept",
  tactic: "tactic",
};

/** The path of the selected pool, if there is one. */
export function selectedPath({ stage, pick }: GraphAddress): string[] | undefined {
  if (stage) return [`stage:${stage}`];
  return pick.length ? pick : undefined;
}

export function selectPool(address: GraphAddress, path: string[] = []): GraphAddress {
  const [first = "", ...rest] = path;
  const stage = !rest.length && fieldOf(first) === "stage" ? first.slice("stage:".length) : undefined;
  return { ...address, stage, pick: stage ? [] : path, at: undefined };
}

export const intoPool = (address: GraphAddress, pool: string[], by?: Way): GraphAddress => ({
  ...selectPool(zoomTo(address, [])),
  focus: undefined,
  pool,
  by,
  offset: 0,
});

/** Out to `depth` pools deep, split as it was, and with the pool that was left selected. */
export function outOfPool(address: GraphAddress, depth = address.pool.length - 1): GraphAddress {
  const { pool } = address;
  const left = pool[depth];
  if (!left) return { ...intoPool(address, pool, address.by), offset: address.offset };
  const way = WAYS[fieldOf(left)];
  const outer = intoPool(address, pool.slice(0, depth), !depth && way === "stage" ? undefined : way);
  return selectPool(outer, pool.slice(0, depth + 1));
}
