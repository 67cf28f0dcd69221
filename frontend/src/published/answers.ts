/** In a published file this stands in for the server, and answers each request from what was recorded. */
import { unpack } from "../address/packing";
import type { Folding, Game, Page, Problem, Schemas } from "../api/types";
import { heldSpace, published } from "./contents";
import { mapPoints, mapScene, mapView } from "./maps";
import { match, reached } from "./matches";
import { picture } from "./pictures";
import { offence, position, sequence } from "./positions";
import { type Named, Replies, Unrecorded } from "./record";

const UNRECORDED: Problem = { code: "unpublished", message: "This file does not hold that." };
const BOARDS_IN_A_PAGE = 120;

const spaces = published?.spaces.map((held) => new Replies(held)) ?? [];

interface Body {
  concepts?: { signs: unknown }[];
  positions?: string[];
}

/** Some requests are answered as they were recorded, and the rest are put together from several replies. */
function answerInSpace(replies: Replies, route: string, query: URLSearchParams, body: Body): unknown {
  const text = (name: string) => query.get(name) ?? undefined;
  const number = (name: string) => (query.has(name) ? Number(query.get(name)) : undefined);
  const lists = (...names: string[]) => Object.fromEntries(names.map((name) => [name, query.getAll(name)]));
  const asRecorded = (...names: string[]) => replies.get(route, lists(...names));
  const step = number("step") ?? 0;
  const offset = number("offset");
  const inside = query.getAll("in");
  const at = text("at") ?? replies.get<Folding>("folding").start.notation;
  const gallery = lists("step", "scope", "where", "has");
  const signs = JSON.stringify(body.concepts?.map((each) => each.signs));

  function tactic(): Named {
    if (offset) throw new Unrecorded();
    const plans = JSON.stringify((unpack(text("tactic_plans") ?? "") as { plans?: unknown } | undefined)?.plans);
    const { tactics } = replies.get<Schemas["TacticsReport"]>("tactics", gallery);
    const rank = tactics.findIndex((each) => JSON.stringify(each.plans) === plans) + 1;
    return { ...gallery, tactic_rank: number("tactic_rank") ?? rank };
  }

  switch (route) {
    case "folding":
    case "guide/overview":
    case "map":
      return asRecorded();
    case "strategies":
    case "guide/tutorials":
      return asRecorded("link");
    case "pools":
      return asRecorded("step", "pool", "by", "offset");
    case "pool":
      return asRecorded("step", "pool");
    case "picture":
      return picture(replies, {
        ...(lists("in", "open", "full", "closed", "pool") as Record<
          "in" | "open" | "full" | "closed" | "pool",
          string[]
        >),
        step,
        offset,
        focus: text("focus"),
        at: text("at"),
        lookahead: number("lookahead"),
      });
    case "region":
      return asRecorded("step", "at");
    case "position":
      return position(replies, at, step, number("stood"));
    case "offence":
      return offence(replies, at, number("lookahead") ?? 0);
    case "sequence":
      return query.has("via") ? undefined : sequence(replies, text("group") ?? "");
    case "gallery/table":
      return offset ? undefined : replies.get(route, { ...gallery, ...lists("split") });
    case "gallery/boards": {
      const within = (offset ?? 0) % BOARDS_IN_A_PAGE;
      const page = replies.get<Page>(route, { ...gallery, offset: (offset ?? 0) - within });
      return { ...page, offset, exhibits: page.exhibits.slice(within, within + (number("limit") ?? 0)) };
    }
    case "gallery/moves":
      return asRecorded("step", "limit");
    case "concepts":
      return replies.get(route, { ...gallery, ...lists("against") });
    case "concepts/boards":
      return offset ? undefined : replies.get(route, { ...gallery, ...lists("against", "which"), signs });
    case "concepts/outlines": {
      const outlines = new Map(Object.entries(replies.get<object>(route, { signs })));
      return { outlines: body.positions?.map((each) => (outlines.has(each) ? outlines.get(each) : [])) };
    }
    case "tactics":
      return replies.get(route, gallery);
    case "tactics/linked":
    case "tactics/members":
      return replies.get(route, tactic());
    case "match":
      return match(replies, at, query.getAll("moves"));
    case "match/reply":
    case "match/review":
      return replies.get(route, { at: reached(replies, at, query.getAll("moves")), ...lists("player", "move") });
    case "map/view":
      return mapView(replies, step, inside);
    case "map/colours":
      return replies.get(route, { ...mapScene(replies, step, inside), by: text("by") });
    case "map/boards":
      return asRecorded("page");
    case "map/points":
      return mapPoints(replies, query.getAll("at"));
  }
}

/** Undefined if the file has no answer. */
function answer(path: string, query: URLSearchParams, body: Body): unknown {
  const [resource, name, ...rest] = path.split("/").slice(2).map(decodeURIComponent);
  const tour = name === "tour" ? published?.tour : undefined;
  if (resource === "works") return { works: tour ? [{ name: tour.name, revision: null, document: tour }] : [] };
  if (resource === "readings") return tour ? { document: tour, yaml: "", sentence: null } : undefined;
  if (resource !== "games") return undefined;
  if (!name) return { games: spaces.map((each) => each.get<Game>("game")) };
  if (!rest.length) return spaces.find(({ held }) => held.space.game === name)?.get<Game>("game");
  const held = heldSpace({ ...Object.fromEntries(query), game: name });
  const replies = spaces.find((each) => each.held === held);
  return replies && answerInSpace(replies, rest.join("/"), query, body);
}

export async function fetchRecorded(request: Request): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  const body = JSON.parse((await request.text()) || "{}") as Body;
  try {
    const found = answer(pathname, searchParams, body);
    if (found !== undefined) return Response.json(found);
  } catch (error) {
    if (!(error instanceof Unrecorded)) throw error;
  }
  return Response.json({ error: UNRECORDED }, { status: 404 });
}
