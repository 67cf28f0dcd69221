/** A visitor's saved work, which stays in this browser. Like the server's, a change names the revision that it was made to. */
import { pack } from "../address/packing";
import { ROOT } from "../address/root";
import { api, ApiError } from "../api/client";
import { gameQuery, queryClient } from "../api/queries";
import { store, stored } from "../shell/storage";
import type { Kind, Named } from "./documents";

interface Own {
  name: string;
  revision: string;
  document: Named & { game?: string };
}
type Revision = Pick<Own, "name" | "revision">;

const MARK = "own_";
/** Proxies refuse a longer header. */
const MOST_NAMES = 7_000;

const keyOf = (kind: Kind): string => `works-1${ROOT}/${kind}`;

export const isOwn = (revision?: string | null): boolean => !!revision?.startsWith(MARK);

export function ownDocuments(kind: Kind): Own[] {
  try {
    return JSON.parse(stored(keyOf(kind)) ?? "[]") as Own[];
  } catch {
    return [];
  }
}

const conflict = (message: string) => new ApiError({ code: "conflict", message });

function without(kind: Kind, old: Revision | null): Own[] {
  const works = ownDocuments(kind);
  const rest = works.filter(({ revision }) => revision !== old?.revision);
  if (old && isOwn(old.revision) && rest.length === works.length && works.some(({ name }) => name === old.name))
    throw conflict(`The ${kind} “${old.name}” has been changed in another tab, and is left as it is.`);
  return rest;
}

function write(kind: Kind, works: Own[]): void {
  if (!store(keyOf(kind), JSON.stringify(works)))
    throw new Error("This browser will not store that. Copy the link, which carries your work, or download it.");
}

function packedNames(game: string, changed: Partial<Record<Kind, Own[]>> = {}): string | undefined {
  const [concepts = [], tactics = []] = (["concept", "tactic"] as const).map((kind) =>
    (changed[kind] ?? ownDocuments(kind))
      .map(({ document }) => document)
      .filter((work) => (work.game ?? game) === game),
  );
  return concepts.length + tactics.length ? pack({ concepts, tactics }) : undefined;
}

export function keep(kind: Kind, document: Own["document"], old: Revision | null): Own {
  const rest = without(kind, old);
  if (rest.some((other) => other.name === document.name && other.document.game === document.game))
    throw conflict(`You already have a ${kind} called “${document.name}”. Give this one another name.`);
  const own = { name: document.name, revision: MARK + Math.random().toString(36).slice(2), document };
  const works = [...rest, own].sort((a, b) => a.name.localeCompare(b.name));
  if (document.game && (packedNames(document.game, { [kind]: works })?.length ?? 0) > MOST_NAMES)
    throw new Error("This browser holds as many names and notes as one game can use. Delete one, or shorten a note.");
  write(kind, works);
  return own;
}

export const discard = (kind: Kind, old: Revision): void => write(kind, without(kind, old));

/** The routes, and their queries, whose replies depend on people's concepts and tactics. */
export const WORDED = ["concepts", "scores", "tactics", "linked-tactic", "members", "sequence", "overview", "drill"];

/** The server puts concepts and tactics into words, so it is told the visitor's names for those of the game `id`. */
export function namesHeader(id: string): Record<string, string> {
  const names = packedNames(queryClient.getQueryData(gameQuery(id).queryKey)?.name ?? id);
  return names ? { "statefold-names": names } : {};
}

api.use({
  onRequest({ request, schemaPath, params }) {
    if (!WORDED.some((route) => schemaPath.endsWith(`/${route}`))) return;
    for (const [name, value] of Object.entries(namesHeader(String(params.path?.game))))
      request.headers.set(name, value);
  },
});
