import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import type { GraphAddress, Space } from "../address/address";
import { isPacked, pack, unpack } from "../address/packing";
import { accessQuery, credentials, maySave } from "../api/access";
import { api, reply } from "../api/client";
import { whenReady } from "../api/jobs";
import { about, foldingQuery, queryClient, request, spaceQuery } from "../api/queries";
import type { Game, Schemas } from "../api/types";
import type { Kind, NamedPattern, Documents } from "./documents";
import { discard, isOwn, keep, ownDocuments, WORDED } from "./browserDocuments";
import { roundAfter } from "./recipes";

export interface Entry<K extends Kind> {
  name: string;
  revision: string | null;
  document: Documents[K];
}

/** What an address keeps of a saved work, and `save` takes as `replacing`. A built-in one has none. */
export const revisionOf = ({ name, revision }: Entry<Kind>): string | undefined =>
  revision ? `${name}@${revision}` : undefined;

/** A link carries a saved work whole, so that later changes to it leave the link alone. */
export const referenceTo = ({ name, revision, document }: Entry<Kind>): string => (revision ? pack(document) : name);

interface Reading<K extends Kind> {
  document: Documents[K];
  yaml: string;
  sentence: string | null;
}

/** The API types a document only as an object. */
const data = (document: object) => document as Record<string, unknown>;

export const documentsQuery = <K extends Kind>(kind: K) =>
  queryOptions({
    queryKey: ["works", kind],
    // Another tab may have changed them.
    staleTime: 0,
    async queryFn() {
      const { works } = await reply<Schemas["Listing"]>(api.GET("/api/works/{kind}", { params: { path: { kind } } }));
      return [...ownDocuments(kind), ...works] as unknown as Entry<K>[];
    },
  });

/** The concepts or tactics that people have saved for a game. Of those that share a name, the one that is used. */
export function useSaved<K extends "concept" | "tactic">(kind: K, game: string): Entry<K>[] {
  const { data = [] } = useQuery(documentsQuery(kind));
  return data
    .filter(({ document }) => (document.game ?? game) === game)
    .toSorted((a, b) => Number(!a.document.game) - Number(!b.document.game))
    .filter(({ name }, i, all) => all.findIndex((first) => first.name === name) === i);
}

/** Only a pattern's reading depends on the game, whose players its sentence names. */
const readingKey = (kind: Kind, reference?: string, game?: string) =>
  ["reading", kind, reference, kind === "pattern" ? game : undefined] as const;

/** Has the server check a file. An address that then carries the document needs no second check. */
export async function read<K extends Kind>(
  kind: K,
  file: string | Blob,
  game?: string,
  signal?: AbortSignal,
): Promise<Reading<K>> {
  const init = { params: { path: { kind }, query: { game } }, body: "", bodySerializer: () => file, signal };
  const reading = (await reply<Schemas["DocumentText"]>(
    api.POST("/api/readings/{kind}", init),
  )) as unknown as Reading<K>;
  signal?.throwIfAborted();
  queryClient.setQueryData(readingKey(kind, pack(reading.document), game), reading);
  return reading;
}

/** Each game has a default recipe of its own. */
export const recipeOf = ({ recipe }: Space, game: Game): string => (recipe === "default" ? game.recipe : recipe);

/** A document that an address names or carries, as the server has checked it. */
export function useReading<K extends Kind>(kind: K, reference: string | undefined, game: string) {
  return useQuery({
    queryKey: readingKey(kind, reference, game),
    enabled: !!reference,
    placeholderData: reference ? keepPreviousData : undefined,
    async queryFn({ signal }) {
      const named = async () =>
        (await queryClient.fetchQuery(documentsQuery(kind))).find(
          ({ name, revision }) => name === reference && !revision,
        )?.document;
      const document = reference && isPacked(reference) ? unpack(reference) : await named();
      if (!document) throw new Error(`There is no ${kind} called “${reference?.slice(0, 60)}”.`);
      return read(kind, JSON.stringify(document, null, 1), game, signal);
    },
  });
}

async function changing<T>(kind: Kind, change: Promise<T>): Promise<T> {
  try {
    return await change;
  } finally {
    await queryClient.invalidateQueries({ queryKey: ["works", kind] });
    if (kind === "concept" || kind === "tactic")
      await queryClient.invalidateQueries({ predicate: ({ queryKey }) => WORDED.includes(String(queryKey[0])) });
  }
}

/** `replacing` is `name@revision`. Gives the same for what was saved. */
export async function save(kind: Kind, document: object, replacing?: string): Promise<string> {
  const [, name = "", revision] = /^(.*)@(\w+)$/.exec(replacing ?? "") ?? [];
  const old = revision ? { name, revision } : null;
  async function put(): Promise<Pick<Entry<Kind>, "name" | "revision">> {
    if (isOwn(revision) || !(await maySave()))
      return keep(kind, (await read(kind, JSON.stringify(document))).document, old);
    const body = { document: data(document), replacing: old };
    return reply<Schemas["Entry"]>(
      api.POST("/api/works/{kind}", { params: { path: { kind } }, body, headers: credentials() }),
    );
  }
  const saved = await changing(kind, put());
  return `${saved.name}@${saved.revision}`;
}

export function remove(kind: Kind, name: string, revision: string): Promise<unknown> {
  const init = { params: { path: { kind, name }, query: { revision } }, headers: credentials() };
  const drop = async () =>
    isOwn(revision)
      ? discard(kind, { name, revision })
      : reply<Schemas["Listing"]>(api.DELETE("/api/works/{kind}/{name}", init));
  return changing(kind, drop());
}

/** Whether this person may rename or delete a work. */
export function useMayChange(): (entry: Pick<Entry<Kind>, "revision">) => boolean {
  const keeper = useQuery(accessQuery).data?.may_save;
  return ({ revision }) => !!revision && (isOwn(revision) || !!keeper);
}

/** A newer question has another key, and the one left unobserved is aborted. */
export function useTrial(space: Space, { draft, edit, step }: GraphAddress, among: string[], offset = 0) {
  const enabled = edit === "pattern" && !!draft;
  return useQuery({
    queryKey: ["trial", space, step, draft, among, offset],
    enabled,
    placeholderData: enabled ? keepPreviousData : undefined,
    async queryFn({ signal }) {
      const { steps } = await queryClient.ensureQueryData(foldingQuery(space));
      const depth = roundAfter(steps[step]?.place);
      const body = { pattern: data(unpack(draft ?? "") ?? {}), depth, among, offset };
      return whenReady(
        space,
        () =>
          reply<Schemas["Trial"]>(
            api.POST("/api/games/{game}/editor/trial", { ...request(space, { step }, signal), body }),
          ),
        signal,
      );
    },
  });
}

export function failuresQuery(space: Space, step: number, at: string, draft: string) {
  return about(
    draft,
    spaceQuery("failures", space, { step, at }, (init) => {
      const body = { pattern: data(unpack(draft) ?? {}) };
      return reply<Schemas["Failures"]>(api.POST("/api/games/{game}/editor/failures", { ...init, body }));
    }),
  );
}

export const suggestionsQuery = (space: Space, step: number) =>
  spaceQuery("suggestions", space, { step }, (init) =>
    reply<Schemas["Ideas"]>(api.GET("/api/games/{game}/editor/suggestions", init)),
  );

export async function patternFrom(space: Space, step: number, positions: string[]): Promise<NamedPattern> {
  const init = { ...request(space, { step }), body: { positions } };
  const idea = await whenReady(space, () => reply<Schemas["Idea"]>(api.POST("/api/games/{game}/editor/example", init)));
  return idea.pattern as unknown as NamedPattern;
}
