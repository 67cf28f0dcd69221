import { queryOptions } from "@tanstack/react-query";
import { spaceFor } from "../address/address";
import { api, reply } from "../api/client";
import { spaceQuery } from "../api/queries";
import type { Schemas } from "../api/types";

export type Enclosure = Schemas["EnclosureReply"];
export type EyeShape = Schemas["EyeShape"];
export type Life = Schemas["Life"];
export type Collection = "small" | "five" | "six" | "classic";

export const enclosureQuery = (game: string) =>
  queryOptions({
    queryKey: ["enclosure", game],
    queryFn: ({ signal }) =>
      reply<Enclosure>(api.GET("/api/games/{game}/enclosure", { params: { path: { game } }, signal })),
  });

export const lifeQuery = (game: string) =>
  spaceQuery("life", spaceFor(game), {}, (init) => reply<Life>(api.GET("/api/games/{game}/life", init)));

export const shapesQuery = (shelf: Collection) =>
  queryOptions({
    queryKey: ["shapes", shelf],
    queryFn: async () =>
      (await reply<{ shapes: EyeShape[] }>(api.GET("/api/life/shapes/{shelf}", { params: { path: { shelf } } })))
        .shapes,
  });

export const readProblem = async (file: File) =>
  reply<Schemas["GoProblem"]>(
    api.POST("/api/life/sgf", {
      params: { query: { name: file.name } },
      body: (await file.arrayBuffer()) as never,
      bodySerializer: (body: unknown) => body,
      headers: { "Content-Type": "application/octet-stream" },
    }),
  );
