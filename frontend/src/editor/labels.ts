/** Telling apart saved works that share a name: a visitor's own, the server's and a built-in one. */
import type { Kind } from "./documents";
import { isOwn } from "./browserDocuments";
import type { Entry } from "./queries";

export function originOf({ revision }: Entry<Kind>): string {
  if (!revision) return "built in";
  return isOwn(revision) ? "yours" : "on the server";
}

/** The game that a concept or tactic was named in. */
export const gameOf = ({ document }: Pick<Entry<Kind>, "document">): string | undefined =>
  "game" in document ? document.game : undefined;

/** Its name, and where another of `among` has that name too, what tells them apart. */
export function labelOf(entry: Entry<Kind>, among: Entry<Kind>[]): string {
  const namesakes = among.filter((other) => other !== entry && other.name === entry.name);
  const marks = [gameOf, originOf]
    .filter((markOf) => namesakes.some((other) => markOf(other) !== markOf(entry)))
    .map((markOf) => markOf(entry) ?? "any game");
  return marks.length ? `${entry.name} (${marks.join(", ")})` : entry.name;
}

export const byLabel = <K extends Kind>(entries: Entry<K>[]): Map<string, Entry<K>> =>
  new Map(entries.map((entry) => [labelOf(entry, entries), entry]));
