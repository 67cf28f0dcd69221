import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "../api/client";
import { queryClient } from "../api/queries";
import type { Schemas } from "../api/types";

export type Preview = Schemas["GraphPreview"];

export const previewQuery = (graph: string) =>
  queryOptions({
    queryKey: ["graph", graph],
    queryFn: () => reply<Preview>(api.GET("/api/graphs/{graph}", { params: { path: { graph } } })),
  });

/** Gives the graph's name. */
export function remember(preview: Preview): string {
  queryClient.setQueryData(previewQuery(preview.game).queryKey, preview);
  return preview.game;
}
