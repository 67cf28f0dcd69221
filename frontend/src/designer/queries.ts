/** What the server says of a design. */
import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { isPacked, pack, unpack } from "../address/packing";
import { api, reply } from "../api/client";
import { queryClient } from "../api/queries";
import type { Schemas } from "../api/types";
import { freeName } from "../editor/patterns";
import { documentsQuery } from "../editor/queries";
import { type AnyDesign, BLANK, isDesign } from "./design";
import { BLANK_GRID, isDrawnDesign } from "./drawn/design";

const requestFor = (game: string, signal: AbortSignal) => ({ params: { path: { game } }, signal });

export const sizeQuery = (game: string) =>
  queryOptions({
    queryKey: ["design-size", game],
    queryFn: ({ signal }) =>
      reply<Schemas["DesignSize"]>(api.GET("/api/games/{game}/design/size", requestFor(game, signal))),
  });

export const symmetriesQuery = (game: string) =>
  queryOptions({
    queryKey: ["design-symmetries", game],
    queryFn: ({ signal }) =>
      reply<Schemas["DesignSymmetries"]>(api.GET("/api/games/{game}/design/symmetries", requestFor(game, signal))),
  });

export const unmadeQuery = (game: string) =>
  queryOptions({
    queryKey: ["design-unmade", game],
    queryFn: ({ signal }) =>
      reply<Schemas["UnmadeMoves"]>(api.GET("/api/games/{game}/design/unmade", requestFor(game, signal))),
  });

export const turnQuery = (game: string, at?: string) =>
  queryOptions({
    queryKey: ["design-moves", game, at],
    placeholderData: keepPreviousData,
    queryFn: ({ signal }) =>
      reply<Schemas["DesignTurn"]>(
        api.GET("/api/games/{game}/design/moves", { params: { path: { game }, query: { at } }, signal }),
      ),
  });

/** The design that a name or a packed file stands for. With neither, a blank one. */
export function useDesign(game?: string, blank?: string): { design?: AnyDesign; error?: Error | null } {
  const carried = useMemo(() => (game && isPacked(game) ? unpack(game) : undefined), [game]);
  // A file that no browser packed may list its points in an order that unpacking has lost. The server mends that.
  const asks = useMemo(() => !!game && (carried ? pack(carried) !== game : !isPacked(game)), [game, carried]);
  const named = useQuery({
    queryKey: ["design", game],
    enabled: asks,
    queryFn: ({ signal }) =>
      reply<Schemas["DesignFile"]>(api.GET("/api/games/{game}/design", requestFor(game ?? "", signal))),
  });
  if (!game) return { design: blank === "grid" ? BLANK_GRID : BLANK };
  if (asks && named.isPending) return {};
  const document = named.data?.document ?? carried;
  if (isDrawnDesign(document) || isDesign(document)) return { design: document };
  const garbled = new Error("The game in this link is cut short or garbled. Copy the whole link again.");
  return { error: isPacked(game) ? garbled : named.error };
}

/**
 * Its own name, unless a game with another title has that. Titles that differ may give one `fileName`. A saved game
 * keeps a name that the catalogue has gained since.
 */
export async function nameToSave({ name, title }: AnyDesign): Promise<string> {
  const games = await queryClient.fetchQuery(documentsQuery("game"));
  if (games.some((game) => game.revision && game.name === name && game.document.title === title)) return name;
  const others = games.filter(({ document }) => document.title !== title);
  return freeName(
    name,
    others.map((other) => other.name),
  );
}
