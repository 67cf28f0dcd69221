import { QueryClient, queryOptions } from "@tanstack/react-query";
import type { GalleryAddress, GraphAddress, Space } from "../address/address";
import { credentials } from "./access";
import { api, reply } from "./client";
import { whenReady } from "./jobs";
import {
  type Folding,
  type Game,
  type Inspection,
  item,
  type Page,
  type Picture,
  type Schemas,
  type Study,
  type Table,
} from "./types";

// A reply never changes. A server on this machine is there even when the browser thinks it is offline.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Infinity, gcTime: 60_000, retry: false, networkMode: "always", structuralSharing: false },
  },
});

export type Scene = Pick<GraphAddress, "step"> &
  Partial<Pick<GraphAddress, "in" | "open" | "full" | "closed" | "focus" | "at" | "lookahead" | "pool" | "offset">>;
export type Selection = Pick<GalleryAddress, "step" | "scope" | "filters"> & { has?: string };

export function request<Q>({ game, ...space }: Space, query: Q, signal?: AbortSignal) {
  return { params: { path: { game }, query: { ...space, ...query } }, signal };
}

/** `study` is the work that the reply needs beyond the folding. */
export function spaceQuery<Q, T>(
  name: string,
  space: Space,
  query: Q,
  get: (init: ReturnType<typeof request<Q>>) => Promise<T>,
  study?: Study,
) {
  return queryOptions({
    queryKey: [name, space, query],
    queryFn: ({ signal }) => whenReady({ ...space, study }, () => get(request(space, query, signal)), signal),
  });
}

/** A question with a body, which is then part of its key. */
export function about<Q extends { queryKey: readonly unknown[] }>(body: unknown, query: Q): Q {
  return { ...query, queryKey: [...query.queryKey, body] };
}

export const offenceStudy = (lookahead?: number): Study | undefined =>
  lookahead === undefined ? undefined : { kind: "offence", lookahead };

export const where = ({ step, scope, filters, has }: Selection) => ({
  step,
  scope,
  has,
  where: Object.entries(filters).flatMap(([field, values]) => values.map((value) => `${field}=${value}`)),
});

export const gamesQuery = queryOptions({
  queryKey: ["games"],
  queryFn: () => reply<{ games: Game[] }>(api.GET("/api/games")),
});

export const graphsQuery = queryOptions({
  queryKey: ["graphs"],
  staleTime: 0,
  queryFn: () => reply<Schemas["KeptGraphs"]>(api.GET("/api/graphs", { headers: credentials() })),
});

export const gameQuery = (game: string) =>
  queryOptions({
    queryKey: ["game", game],
    queryFn: () => reply<Game>(api.GET("/api/games/{game}", { params: { path: { game } } })),
  });

export const foldingQuery = (space: Space) =>
  spaceQuery("folding", space, {}, (init) => reply<Folding>(api.GET("/api/games/{game}/folding", init)));

export const pictureQuery = (space: Space, scene: Scene) =>
  spaceQuery(
    "picture",
    space,
    scene,
    (init) => reply<Picture>(api.GET("/api/games/{game}/picture", init)),
    offenceStudy(scene.lookahead),
  );

export const positionQuery = (space: Space, query: { at: string; step: number; stood?: number }) =>
  spaceQuery("position", space, query, (init) => reply<Inspection>(api.GET("/api/games/{game}/position", init)));

/** A whole table. The server sends its rows a page at a time. */
export const tableQuery = (space: Space, selection: Selection, split: string[]) =>
  spaceQuery("table", space, { ...where(selection), split }, async ({ params, signal }) => {
    const pageAt = (offset: number) =>
      reply<Table>(
        api.GET("/api/games/{game}/gallery/table", {
          params: { ...params, query: { ...params.query, offset } },
          signal,
        }),
      );
    let table = await pageAt(0);
    while (table.rows_left_out) {
      const next = await pageAt(table.rows.length);
      table = { ...next, rows: [...table.rows, ...next.rows] };
    }
    return table;
  });

export const boardsQuery = (space: Space, selection: Selection, offset: number, limit: number) =>
  spaceQuery("boards", space, { ...where(selection), offset, limit }, (init) =>
    reply<Page>(api.GET("/api/games/{game}/gallery/boards", init)),
  );

export const crossingsQuery = (space: Space, step: number, limit?: number) =>
  spaceQuery("crossings", space, { step, limit }, (init) =>
    reply<Schemas["GroupMoves"]>(api.GET("/api/games/{game}/gallery/moves", init)),
  );

/** How many groups a folding makes, by the words of their label. */
export async function labelCounts(space: Space): Promise<Map<string, number>> {
  const { steps, symmetry } = await queryClient.fetchQuery(foldingQuery(space));
  const { rows } = await queryClient.fetchQuery(
    tableQuery(space, { step: steps.length - 1, scope: "made", filters: {} }, ["label"]),
  );
  const counts = new Map<string, number>();
  for (const row of rows)
    counts.set(item(row.texts, 0), (counts.get(item(row.texts, 0)) ?? 0) + (row.counts[symmetry] ?? 0));
  return counts;
}
