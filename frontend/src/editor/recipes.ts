/** Changing a recipe. Every function returns a new one. */
import type { Schemas } from "../api/types";
import { capital } from "../text/words";
import type { NamedPattern, Pattern, Recipe, Repeat, Step } from "./documents";
import { freeName, without } from "./patterns";

type Item = Step | Repeat;

/** A step's place: an item of the recipe, and an index within it if it is a repeat. */
export type Slot = [item: number, within?: number];

export const isRepeat = (item: Item | undefined): item is Repeat => !!item && "repeat" in item;

export function stepAt({ steps }: Recipe, { item, within }: Schemas["Place"]): Step | undefined {
  const found = steps?.[item];
  return isRepeat(found) ? found.repeat[within] : found;
}

const bare = (pattern: NamedPattern): Pattern => without(without(pattern, "name"), "format");

export const hasPattern = (recipe: Recipe, pattern: NamedPattern): boolean =>
  JSON.stringify(recipe.patterns?.[pattern.name]) === JSON.stringify(bare(pattern));

export function withItems(recipe: Recipe, steps: Item[]): Recipe {
  return { ...recipe, steps: steps.filter((item) => !isRepeat(item) || item.repeat.length) };
}

export function withStep(recipe: Recipe, [item, within]: Slot, ...steps: Step[]): Recipe {
  const items = recipe.steps ?? [];
  const old = items[item];
  const replacement =
    isRepeat(old) && within !== undefined ? [{ ...old, repeat: old.repeat.toSpliced(within, 1, ...steps) }] : steps;
  return withItems(recipe, items.toSpliced(item, 1, ...replacement));
}

/** One place earlier or later, which may be into a repeat or out of one. */
export function moved(recipe: Recipe, [item, within]: Slot, by: -1 | 1): Recipe {
  const items = structuredClone(recipe.steps ?? []);
  const own = items[item];
  const other = items[item + by];
  if (isRepeat(own) && within !== undefined) {
    const steps = own.repeat.splice(within, 1);
    const stays = within + by >= 0 && within + by <= own.repeat.length;
    if (stays) own.repeat.splice(within + by, 0, ...steps);
    else items.splice(item + Number(by > 0), 0, ...steps.map((step) => ({ ...step, round: own.first_round ?? 1 })));
  } else if (own && other) {
    items.splice(item, 1);
    if (isRepeat(other) && !isRepeat(own))
      other.repeat.splice(by > 0 ? 0 : other.repeat.length, 0, without(own, "round"));
    else items.splice(item + by, 0, own);
  }
  return withItems(recipe, items);
}

/** The items before and after a step that was taken. A repeat is unrolled as far as that step's round. */
function splitAfter(items: Item[], place: Schemas["Place"] | null): [Item[], Item[]] {
  if (!place) return [[], items];
  const before = items.slice(0, place.item);
  const own = items[place.item];
  const after = items.slice(place.item + 1);
  if (!isRepeat(own)) return [items.slice(0, place.item + 1), after];
  const done = place.round - (own.first_round ?? 1);
  const left = own.rounds && own.rounds - done - 1;
  const round = own.repeat.map((step) => ({
    ...step,
    name: step.name.replace("{round}", String(place.round)),
    round: place.round,
  }));
  return [
    [...before, ...(done ? [{ ...own, rounds: done }] : []), ...round.slice(0, place.within + 1)],
    [
      ...round.slice(place.within + 1),
      ...(left === 0 ? [] : [{ ...own, first_round: place.round + 1, rounds: left }]),
      ...after,
    ],
  ];
}

/** The round of a new step that follows the one at `place`. */
export const roundAfter = (place?: Schemas["Place"] | null): number => Math.max(1, place?.round ?? 1);

/** With a new step for a pattern, in the round of the step at `place`: straight after that step, or at the end. */
export function withPattern(
  recipe: Recipe,
  pattern: NamedPattern,
  place: Schemas["Place"] | null,
  where: "next" | "last",
): Recipe {
  const known = recipe.patterns ?? {};
  const name = hasPattern(recipe, pattern) ? pattern.name : freeName(pattern.name, Object.keys(known));
  const [before, after] = where === "last" ? [recipe.steps ?? [], []] : splitAfter(recipe.steps ?? [], place);
  const step = { name: capital(name.replaceAll("-", " ")), patterns: [name], round: roundAfter(place) };
  return { ...recipe, patterns: { ...known, [name]: bare(pattern) }, steps: [...before, step, ...after] };
}

/** With a pattern in place of the one called `old`. If its name is new, steps and tests follow it. */
export function withPatternReplaced(recipe: Recipe, old: string, pattern: NamedPattern): Recipe {
  const name = freeName(pattern.name, Object.keys(without(recipe.patterns ?? {}, old)));
  const entries = Object.entries(recipe.patterns ?? {}).map(([own, body]) =>
    own === old ? [name, bare(pattern)] : [own, body],
  );
  const follow = (value: unknown) => (value === old ? name : value);
  return JSON.parse(JSON.stringify({ ...recipe, patterns: Object.fromEntries(entries) }), (key, value: unknown) =>
    key === "pattern" ? follow(value) : key === "patterns" && Array.isArray(value) ? value.map(follow) : value,
  ) as Recipe;
}
