import { queryOptions } from "@tanstack/react-query";
import { credentials } from "../api/access";
import { api, reply } from "../api/client";
import { graphsQuery, queryClient } from "../api/queries";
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

/** Has the server keep a graph file, with its node table if it has one. Gives the graph's name. */
export async function importGraph(file: File, nodes?: File): Promise<string> {
  const query = { name: file.name, nodes_name: nodes?.name, nodes_bytes: nodes?.size };
  const headers = { ...credentials(), "content-type": "application/octet-stream" };
  const bodySerializer = () => new Blob(nodes ? [file, nodes] : [file]);
  const preview = await reply<Preview>(
    api.POST("/api/graphs", { params: { query }, body: "", bodySerializer, headers }),
  );
  void queryClient.invalidateQueries({ queryKey: graphsQuery.queryKey });
  return remember(preview);
}
