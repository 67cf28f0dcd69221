/** The designer's address, which carries the whole design, and what the server says of that design. */
import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { currentRoute, go } from "../address/navigation";
import { isPacked, pack, unpack } from "../address/packing";
import { api, reply } from "../api/client";
import { queryClient } from "../api/queries";
import type { Schemas } from "../api/types";
import { freeName } from "../editor/patterns";
import { worksQuery } from "../editor/queries";
import { BLANK, type Design, fileName, isDesign, tidy } from "./design";

const NAMES = ["game", "compare", "saved", "line", "show"] as const;

/** `game` and `compare` are built-in names or packed files, and `line` is the positions played through. */
export type Whereabouts = Partial<Record<(typeof NAMES)[number], string>>;

export const whereaboutsOf = (parameters: URLSearchParams): Whereabouts =>
  Object.fromEntries(NAMES.map((name) => [name, parameters.get(name) ?? undefined]));

export function designHref(where: Whereabouts): string {
  const pairs = NAMES.flatMap((name) => (where[name] ? [[name, where[name]]] : []));
  return `/design${pairs.length ? `#${new URLSearchParams(pairs)}` : ""}`;
}

const of = (game: string, signal: AbortSignal) => ({ params: { path: { game } }, signal });

export const sizeQuery = (game: string) =>
  queryOptions({
    queryKey: ["design-size", game],
    queryFn: ({ signal }) => reply<Schemas["DesignSize"]>(api.GET("/api/games/{game}/design/size", of(game, signal))),
  });

export const symmetriesQuery = (game: string) =>
  queryOptions({
    queryKey: ["design-symmetries", game],
    queryFn: ({ signal }) =>
      reply<Schemas["DesignSymmetries"]>(api.GET("/api/games/{game}/design/symmetries", of(game, signal))),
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
export function useDesign(game?: string): { design?: Design; error?: Error | null } {
  const carried = useMemo(() => (game && isPacked(game) ? unpack(game) : undefined), [game]);
  // A file that no browser packed may list its points in an order that unpacking has lost. The server mends that.
  const asks = useMemo(() => !!game && (carried ? pack(carried) !== game : !isPacked(game)), [game, carried]);
  const named = useQuery({
    queryKey: ["design", game],
    enabled: asks,
    queryFn: ({ signal }) => reply<Schemas["DesignFile"]>(api.GET("/api/games/{game}/design", of(game ?? "", signal))),
  });
  if (!game) return { design: BLANK };
  if (asks && named.isPending) return {};
  const document = named.data?.document ?? carried;
  if (isDesign(document)) return { design: document };
  const garbled = new Error("The game in this link is cut short or garbled. Copy the whole link again.");
  return { error: isPacked(game) ? garbled : named.error };
}

/** Its own name, unless a game with another title has that. Titles that differ may give one `fileName`. */
export async function nameToSave({ name, title }: Design): Promise<string> {
  const games = await queryClient.fetchQuery(worksQuery("game"));
  const others = games.filter(({ document }) => document.title !== title);
  return freeName(
    name,
    others.map((other) => other.name),
  );
}

/** Changes the address as it is now, since a reply may come late. */
function amend(changes: Whereabouts): void {
  const route = currentRoute();
  if (route.kind === "design") go(designHref({ ...whereaboutsOf(route.parameters), ...changes }), { replace: true });
}

/** Edits replace the address, so that Back leaves the page. They have a history of their own. */
export function useEdits(where: Whereabouts, design?: Design) {
  const [{ past, future }, setHistory] = useState({ past: [] as Whereabouts[], future: [] as Whereabouts[] });
  // The revision goes back only where another game was opened, so that undoing past a save keeps it.
  const before = (changes: Whereabouts): Whereabouts =>
    "saved" in changes ? { game: where.game, saved: where.saved } : { game: where.game };
  function open(changes: Whereabouts) {
    setHistory({ past: [...past, before(changes)], future: [] });
    amend({ line: undefined, ...changes });
  }
  function edit(changed: Design) {
    if (design && JSON.stringify(tidy(changed)) === JSON.stringify(tidy(design))) return;
    if (!where.game || isPacked(where.game)) return open({ game: pack(tidy(changed)) });
    // A built-in game, once changed, is no longer that game. It is the natural one to compare with.
    const title = changed.title === design?.title ? `${changed.title}, varied` : changed.title;
    const name = changed.name === design?.name ? fileName(title) : changed.name;
    open({ game: pack(tidy({ ...changed, name, title })), compare: where.compare ?? where.game });
  }
  function travel(to: Whereabouts, history: { past: Whereabouts[]; future: Whereabouts[] }) {
    setHistory(history);
    amend({ ...to, line: undefined });
  }
  const last = past.at(-1);
  const next = future.at(-1);
  return {
    amend,
    open,
    edit,
    undo: last && (() => travel(last, { past: past.slice(0, -1), future: [...future, before(last)] })),
    redo: next && (() => travel(next, { past: [...past, before(next)], future: future.slice(0, -1) })),
  };
}

export interface Editing {
  design: Design;
  edit(design: Design): void;
}
