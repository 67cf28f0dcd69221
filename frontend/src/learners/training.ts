import type { LearnersAddress, Space } from "../address/address";
import { pack, unpack } from "../address/packing";
import { api, reply } from "../api/client";
import { about, spaceQuery } from "../api/queries";
import type { Schemas, Study } from "../api/types";

export type Training = Schemas["Training"];
type Schooling = Schemas["Schooling"];
export type Learner = Schooling["learner"];
export type Options = Record<string, string>;

export const LEARNERS: Record<Learner, string> = {
  hoyle: "Hoyle",
  slim: "SLIM",
  human: "The human-like player",
  concepts: "The concept player",
};

/** What each learner's own part of the page gets. */
export interface PanelProps {
  /** Undefined while it is under way, or if it was refused. */
  training?: Training;
  options: Options;
  /** Trains it again. */
  setOptions(options: Options): void;
}

const everyOption = ({ options }: Pick<LearnersAddress, "options">) =>
  ((options && unpack(options)) || {}) as Partial<Record<Learner, Options>>;

export const optionsOf = (address: Pick<LearnersAddress, "options">, learner: Learner): Options =>
  everyOption(address)[learner] ?? {};

export function withOptions(address: LearnersAddress, learner: Learner, options: Options): LearnersAddress {
  const given = Object.entries({ ...everyOption(address), [learner]: options }).filter(
    ([, own]) => Object.keys(own ?? {}).length,
  );
  return { ...address, options: given.length ? pack(Object.fromEntries(given)) : undefined };
}

export const schoolingOf = (address: LearnersAddress): Schooling => ({
  learner: address.learner,
  seed: address.seed,
  contests: address.contests ?? null,
  options: optionsOf(address, address.learner),
});

/** The learner of a learners' page, as the API names a player. */
export const playerOf = ({ learner, seed, contests }: LearnersAddress): string =>
  [learner, seed, contests].filter((part) => part !== undefined).join(".");

export const trainingStudy = (schooling: Schooling): Study => ({ kind: "training", schooling });

export function trainingQuery(space: Space, body: Schooling) {
  const ask = spaceQuery(
    "training",
    space,
    {},
    (init) => reply<Training>(api.POST("/api/games/{game}/training", { ...init, body })),
    trainingStudy(body),
  );
  return about(body, ask);
}
