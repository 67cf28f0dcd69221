/** Looking up recorded replies. A route's section is unpacked when it is first needed. */
import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { item } from "../api/types";
import type { HeldSpace } from "./contents";

/** The file holds no reply to a request. */
export class Unrecorded extends Error {}

export type Named = Record<string, string | number | string[] | null | undefined>;

/** The same for the same request, however it is written. */
function keyOf(parameters: Named): string {
  const given = Object.entries(parameters).flatMap(([name, value]): [string, unknown][] => {
    const values = [value ?? []].flat().map(String);
    if (name === "where") values.sort();
    if (name === "signs") return [[name, values.map((json) => JSON.parse(json) as unknown)]];
    return values.length ? [[name, values]] : [];
  });
  return JSON.stringify(given.sort(([a], [b]) => (a < b ? -1 : 1)));
}

interface Section {
  lines: string[];
  index: Map<string, number>;
}

export class Replies {
  private sections = new Map<string, Section>();

  constructor(readonly held: HeldSpace) {}

  private section(route: string): Section {
    const known = this.sections.get(route);
    if (known) return known;
    const packed = this.held.sections[route];
    const lines = packed ? strFromU8(gunzipSync(strToU8(atob(packed), true))).split("\n") : ["[]"];
    const requests = JSON.parse(item(lines, 0)) as [Named, number][];
    const section = { lines, index: new Map(requests.map(([parameters, line]) => [keyOf(parameters), line])) };
    this.sections.set(route, section);
    return section;
  }

  /** A copy of the reply, which the caller may change. */
  find<T>(route: string, parameters: Named = {}): T | undefined {
    const { lines, index } = this.section(route);
    const line = index.get(keyOf(parameters));
    return line === undefined ? undefined : (JSON.parse(item(lines, line)) as T);
  }

  get<T>(route: string, parameters: Named = {}): T {
    const found = this.find<T>(route, parameters);
    if (found === undefined) throw new Unrecorded();
    return found;
  }
}

/** `make`'s result for each file's space is kept. */
export function oncePerSpace<T>(make: (replies: Replies) => T): (replies: Replies) => T {
  const made = new WeakMap<Replies, T>();
  return (replies) => made.get(replies) ?? (made.set(replies, make(replies)).get(replies) as T);
}
