import type { GraphAddress, Space } from "../address/address";
import { api, reply } from "../api/client";
import { spaceQuery } from "../api/queries";
import type { PoolGraph, Schemas, Study } from "../api/types";
import { hasField } from "./addresses";

export type PoolScene = Pick<GraphAddress, "step" | "pool"> & Partial<Pick<GraphAddress, "by" | "offset">>;

/** The work that a pool needs. It is the same at every step, so that one job serves them all. */
export function poolStudy({ pool, by }: Pick<PoolScene, "pool" | "by">): Study {
  const way = hasField(pool, "tactic") ? "tactic" : hasField(pool, "concept") ? "concept" : (by ?? "concept");
  if (!hasField(pool, "label") || (way !== "concept" && way !== "tactic")) return { kind: "pools" };
  return { kind: "pools", pool: pool.filter((split) => hasField([split], "label")), by: way };
}

/** A `draft` does not wait for the moves to be counted, or for a label's concepts. */
export const poolGraphQuery = (space: Space, scene: PoolScene, draft?: true) =>
  spaceQuery(
    "pools",
    space,
    { ...scene, draft },
    (init) => reply<PoolGraph>(api.GET("/api/games/{game}/pools", init)),
    poolStudy(scene),
  );

export const poolQuery = (space: Space, step: number, pool: string[]) =>
  spaceQuery(
    "pool",
    space,
    { step, pool },
    (init) => reply<Schemas["PoolInspection"]>(api.GET("/api/games/{game}/pool", init)),
    poolStudy({ pool, by: "boards" }),
  );
