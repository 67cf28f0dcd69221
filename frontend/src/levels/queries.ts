import { queryOptions } from "@tanstack/react-query";
import { api, reply } from "../api/client";
import type { Schemas } from "../api/types";
import { type Family, type Painting, textOf } from "./painting";

export type Levels = Schemas["LevelsReply"];

/** A file's or a pasted text's bytes, which only the server decodes. */
export interface LevelSource {
  content: Blob;
  name?: string;
  family?: Family;
}

export const readLevels = ({ content, name, family }: LevelSource, level = 1) =>
  reply<Levels>(
    api.POST("/api/levels", {
      params: { query: { name, family, level } },
      body: "",
      bodySerializer: () => content,
      headers: { "Content-Type": "application/octet-stream" },
    }),
  );

export const paintingQuery = (painting: Painting) =>
  queryOptions({
    queryKey: ["level", painting],
    queryFn: () => readLevels({ content: new Blob([textOf(painting)]), family: painting.family }),
  });
