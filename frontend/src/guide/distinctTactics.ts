import type { Schemas } from "../api/types";

type Tactic = Pick<Schemas["TacticReport"], "plans" | "name">;

interface Plan {
  attack?: { roles: unknown[] }[];
  defence?: unknown[] | null;
}

const MOST_TACTICS = 5;
/** A tactic further down the list is too rare to show, however much it differs. */
const MOST_CANDIDATES = 12;

const rolesOf = ({ plans }: Tactic): Set<string> =>
  new Set(
    (plans as Plan[]).flatMap(({ attack = [], defence }) => [
      ...attack.flatMap(({ roles }) => roles).map((role) => JSON.stringify(["attack", role])),
      ...(defence ?? []).map((role) => JSON.stringify(["defence", role])),
    ]),
  );

/** Whether they share more than half of all their roles. */
function areAlike(one: Tactic, other: Tactic): boolean {
  const own = rolesOf(one);
  const others = rolesOf(other);
  const shared = [...own].filter((role) => others.has(role)).length;
  return 2 * shared > own.size + others.size - shared;
}

/** Of tactics listed widest first: the first few that are unlike those before, and all that a person has named. */
export function distinctTactics<T extends Tactic>(tactics: T[]): T[] {
  const kept: T[] = [];
  for (const [place, tactic] of tactics.entries()) {
    const hasRoom = place < MOST_CANDIDATES && kept.length < MOST_TACTICS;
    if (tactic.name || (hasRoom && !kept.some((each) => areAlike(each, tactic)))) kept.push(tactic);
  }
  return kept;
}
