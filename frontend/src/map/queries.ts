import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import type { Space } from "../address/address";
import { api, reply } from "../api/client";
import { queryClient, spaceQuery } from "../api/queries";
import { item, type Schemas, type Study } from "../api/types";
import { useOpened } from "../shell/context";
import { MapGraph } from "./graph";
import { MapScene } from "./scene";

export const MAP_STUDY: Study = { kind: "map" };

const graphQuery = (space: Space) =>
  spaceQuery(
    "map",
    space,
    {},
    async (init) => new MapGraph(await reply<Schemas["MapReply"]>(api.GET("/api/games/{game}/map", init))),
    MAP_STUDY,
  );

interface View {
  step: number;
  in: string[];
}

const viewQuery = (space: Space, view: View) =>
  spaceQuery(
    "map view",
    space,
    view,
    (init) => reply<Schemas["MapView"]>(api.GET("/api/games/{game}/map/view", init)),
    MAP_STUDY,
  );

const coloursQuery = (space: Space, view: View, by: string) =>
  spaceQuery(
    "map colours",
    space,
    { ...view, by },
    (init) => reply<Schemas["MapColours"]>(api.GET("/api/games/{game}/map/colours", init)),
    MAP_STUDY,
  );

export const mapBoardsQuery = (space: Space, page: number) =>
  spaceQuery(
    "map boards",
    space,
    { page },
    (init) => reply<Schemas["MapBoards"]>(api.GET("/api/games/{game}/map/boards", init)),
    MAP_STUDY,
  );

export const pointsQuery = (space: Space, at: string[]) =>
  spaceQuery(
    "map points",
    space,
    { at },
    (init) => reply<Schemas["MapPoints"]>(api.GET("/api/games/{game}/map/points", init)),
    MAP_STUDY,
  );

const sceneQuery = (space: Space, view: View, colour: string | undefined, showsLine: boolean, opened: MapScene["of"]) =>
  queryOptions({
    queryKey: ["map scene", space, view, colour, showsLine],
    async queryFn({ signal }) {
      // The view is asked for first, since it may be refused without a layout. Its job is given up with this query.
      const asked = viewQuery(space, view);
      signal.addEventListener("abort", () => void queryClient.cancelQueries({ queryKey: asked.queryKey }));
      const folds = await queryClient.fetchQuery(asked);
      const graph = await queryClient.fetchQuery(graphQuery(space));
      // A colouring is carried from space to space, and not every one has it.
      const colouring = graph.colourings.find(({ name }) => name === colour) ?? item(graph.colourings, 0);
      const colours = await queryClient.fetchQuery(coloursQuery(space, view, colouring.name));
      return new MapScene(opened, graph, folds, { ...colours, ...colouring }, showsLine);
    },
  });

/** The map of a view of the open folding. The last one stays until the next is ready. */
export function useMapScene(view: View, showsLine: boolean) {
  const { address, space, game, folding } = useOpened();
  const opened = { drawing: game.drawing, labels: folding.labels };
  return useQuery({
    ...sceneQuery(space, view, address.colour_by, showsLine, opened),
    placeholderData: keepPreviousData,
  });
}
