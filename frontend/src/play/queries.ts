import type { PlayAddress, Space } from "../address/address";
import { api, reply } from "../api/client";
import { offenceStudy, spaceQuery } from "../api/queries";
import type { Schemas, Study } from "../api/types";
import { type Learner, LEARNERS, optionsOf, trainingStudy } from "../learners/training";
import { linkOfSeat, searchStudy } from "../strategy/links";

export type Move = Schemas["MatchMove"];
export type Match = Schemas["Match"];
export type Reply = Schemas["Reply"];
export type Review = Schemas["Review"];

export const matchQuery = (space: Space, at: string | undefined, moves: string[]) =>
  spaceQuery("match", space, { at, moves }, (init) => reply<Match>(api.GET("/api/games/{game}/match", init)));

/** A position, as a start and the moves since. They matter where repetition does. */
export interface Reached {
  at: string | undefined;
  moves: string[];
}

export const reviewQuery = (space: Space, reached: Reached, move: string) =>
  spaceQuery("review", space, { ...reached, move }, (init) =>
    reply<Review>(api.GET("/api/games/{game}/match/review", init)),
  );

export const opponentsQuery = (space: Space) =>
  spaceQuery("opponents", space, {}, (init) =>
    reply<Schemas["Opponents"]>(api.GET("/api/games/{game}/match/opponents", init)),
  );

/** The long work that a player needs before its first move. A learner is named `name.seed.contests`. */
export function studyFor(player: string, address: Pick<PlayAddress, "options">): Study | undefined {
  const link = linkOfSeat(player);
  if (link) return searchStudy(link);
  const [name = "", seed = "0", contests] = player.split(".");
  if (!Object.hasOwn(LEARNERS, name)) return offenceStudy(player === "trap-setter" ? 1 : undefined);
  const learner = name as Learner;
  const options = optionsOf(address, learner);
  return trainingStudy({ learner, seed: Number(seed), contests: contests ? Number(contests) : null, options });
}

/** `address` gives the seed, and the learners' options. */
export function replyQuery(
  space: Space,
  reached: Reached,
  player: string,
  address: Pick<PlayAddress, "seed" | "options">,
) {
  const study = studyFor(player, address);
  const option = Object.entries(study?.schooling?.options ?? {}).map((pair) => pair.join("="));
  return spaceQuery(
    "reply",
    space,
    { ...reached, player, seed: address.seed, option },
    (init) => reply<Reply>(api.GET("/api/games/{game}/match/reply", init)),
    study,
  );
}
