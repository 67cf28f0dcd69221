import type { Space } from "../../address/address";
import { api, reply } from "../../api/client";
import { whenReady } from "../../api/jobs";
import { about, request, spaceQuery } from "../../api/queries";
import type { Schemas, Side, Study } from "../../api/types";

export type Audit = Schemas["Audit"];

export const auditStudy = (schooling: Schemas["Schooling"]): Study => ({ kind: "audit", schooling });

export function learnerAuditQuery(space: Space, body: Schemas["Schooling"]) {
  const ask = spaceQuery(
    "learner audit",
    space,
    {},
    (init) => reply<Audit>(api.POST("/api/games/{game}/training/audit", { ...init, body })),
    auditStudy(body),
  );
  return about(body, ask);
}

/** A table of position and move, and how it is to be played. */
export interface Upload {
  file: File;
  /** Tells one choosing of a file from the next, since it may have been changed. */
  chosenAt: number;
  player?: Side;
  greedy: boolean;
}

export function tableAuditQuery(space: Space, { file, chosenAt, player, greedy }: Upload) {
  const send = (signal: AbortSignal) =>
    reply<Audit>(
      api.POST("/api/games/{game}/audit", {
        ...request(space, { name: file.name, player, greedy }, signal),
        body: "",
        bodySerializer: () => file,
        headers: { "content-type": "application/octet-stream" },
      }),
    );
  return {
    queryKey: ["table audit", space, chosenAt, player, greedy],
    queryFn: ({ signal }: { signal: AbortSignal }) => whenReady(space, () => send(signal), signal),
  };
}
