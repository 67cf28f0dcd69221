import type { Space } from "../address/address";
import { api, reply } from "../api/client";
import { about, spaceQuery } from "../api/queries";
import { item, type Schemas, type Side, type Study } from "../api/types";
import type { alone, Strategy, StrategyFile } from "./document";
import { searchStudy } from "./links";

type Strategies = Schemas["ShownStrategies"];
export type Result = Strategies["strategies"][number];
export type Report = Result["report"];
export type Advice = Schemas["Coaching"];
export type AdvisedMove = Advice["moves"][number];

type Written = ReturnType<typeof alone>;

/** A link, or a strategy written out, which may be too long for a link. */
export type Source = string | Written;

export const BOARDS_AT_ONCE = 24;

export const strategyOf = ({ document }: Result): Strategy => item((document as unknown as StrategyFile).strategies, 0);

export const studyOf = (source: Source): Study =>
  typeof source === "string" ? searchStudy(source) : { kind: "strategy", document: source as never };

/** A strategy with its proof or its defeat, and its boards from `offset` on. */
export function strategyQuery(space: Space, source: Source, offset = 0) {
  const ask = spaceQuery(
    "strategy",
    space,
    { offset, limit: BOARDS_AT_ONCE },
    ({ params, signal }) =>
      reply<Strategies>(
        typeof source === "string"
          ? api.GET("/api/games/{game}/strategies", {
              params: { ...params, query: { ...params.query, link: source } },
              signal,
            })
          : api.POST("/api/games/{game}/strategies/check", { params, signal, body: { document: source } }),
      ),
    studyOf(source),
  );
  return about(source, ask);
}

/** The sentences alone, which need no proof. */
export function wordsQuery(space: Space, document: Written) {
  const ask = spaceQuery("strategy-words", space, {}, async (init) => {
    const request = api.POST("/api/games/{game}/strategies/words", { ...init, body: { document } });
    return item((await reply<Schemas["WordedStrategies"]>(request)).strategies, 0);
  });
  return about(document, ask);
}

export function adviceQuery(space: Space, link: string, at: string) {
  const ask = spaceQuery(
    "advice",
    space,
    { at },
    (init) => reply<Advice>(api.POST("/api/games/{game}/strategies/advice", { ...init, body: { link } })),
    searchStudy(link),
  );
  return about(link, ask);
}

export const measuresQuery = (space: Space, player: Side) =>
  spaceQuery("measures", space, { player }, (init) =>
    reply<Schemas["MeasureMenu"]>(api.GET("/api/games/{game}/measures", init)),
  );

/** A measure read on one of several boards that show it well. */
export const exampleQuery = (space: Space, player: Side, measure: string, example: number) =>
  spaceQuery("measure-example", space, { player, measure, example }, (init) =>
    reply<Schemas["NotedReading"]>(api.GET("/api/games/{game}/measures/reading", init)),
  );

export const drillQuery = (space: Space, coach: string, number: number) =>
  spaceQuery(
    "strategy-drill",
    space,
    { coach, number },
    (init) => reply<Schemas["Drill"]>(api.GET("/api/games/{game}/drill", init)),
    searchStudy(coach),
  );
