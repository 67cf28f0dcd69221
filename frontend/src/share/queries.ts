import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "../api/client";
import { waitFor, type Work } from "../api/jobs";
import type { Schemas } from "../api/types";
import { namesHeader } from "../editor/browserDocuments";

/** Foldings come first, and then their studies. */
const MOST_ROUNDS = 3;

/** The file for a link. `onWork` hears of each job that it waits for, and of none once it is being recorded. */
export const publicationQuery = (link: string, game: string, whole = false, onWork?: (work?: Work) => void) =>
  queryOptions({
    queryKey: ["publication", link, whole],
    // Names may have changed by the next time.
    gcTime: 0,
    async queryFn({ signal }) {
      const init = { body: { link, whole }, signal };
      for (let round = 0; round < MOST_ROUNDS; round++) {
        const { jobs } = await reply<Schemas["MissingWork"]>(api.POST("/api/publications/work", init));
        if (!jobs.length) break;
        for (const work of jobs as Work[]) {
          onWork?.(work);
          await waitFor(work, signal);
        }
      }
      onWork?.();
      return reply<Schemas["Publication"]>(api.POST("/api/publications", { ...init, headers: namesHeader(game) }));
    },
  });
