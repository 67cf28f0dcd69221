/** What each thing that a person does makes of the address. */
import type { Crumb, Exhibit, Folding } from "../api/types";
import { type Address, fresh } from "./address";

export const groupName = (root: string, made: number): string => `${root}@${made}`;
export const crumbName = (crumb: Crumb): string => groupName(crumb.board.notation, crumb.made);

export const rootOf = (name: string): string => name.slice(0, name.lastIndexOf("@"));
export const stepOf = (name: string): number => Number(name.slice(name.lastIndexOf("@") + 1));
const without = (names: string[], name: string): string[] => names.filter((other) => other !== name);

/** Whether a view has too many nodes to draw whole. */
export const isLarge = (folding: Folding, step: number): boolean =>
  (folding.steps[step]?.positions ?? 0) > folding.max_nodes;

export function toStep(address: Address, step: number): Address {
  const made = (names: string[]) => names.filter((name) => stepOf(name) <= step);
  const { open, full, closed } = address;
  const groups = { in: made(address.in), open: made(open), full: made(full), closed: made(closed) };
  // A merged or contracted node is named after the step that made it, and is not there before.
  const there = (name?: string) => (Number(/~(\d+)/.exec(name ?? "")?.[1] ?? 0) <= step ? name : undefined);
  const nodes = { at: there(address.at), focus: there(address.focus), picked: address.picked && [] };
  return { ...address, ...groups, ...nodes, step, camera: undefined, part: undefined, ...REFILLED };
}

/** What must be let go of when the recipe changes, since its groups may be gone. */
export const restarted = (step: number): Partial<Address> => ({
  step,
  in: [],
  open: [],
  full: [],
  closed: [],
  at: undefined,
  focus: undefined,
  part: undefined,
  picked: undefined,
  camera: undefined,
});

/** Inside exactly these groups, outermost first. */
export const zoomedTo = (address: Address, trail: string[], at?: string): Address => ({
  ...address,
  in: trail,
  open: [],
  full: [],
  closed: [],
  camera: undefined,
  part: undefined,
  at,
});

export const zoomedIn = (address: Address, name: string): Address =>
  zoomedTo(address, [...without(address.in, name), name], rootOf(name));

/** Out to `depth` groups deep, with the group that was left selected. */
export function zoomedOut(address: Address, depth = address.in.length - 1): Address {
  const left = address.in[depth];
  return left ? zoomedTo(address, address.in.slice(0, depth), rootOf(left)) : address;
}

export function expanded(address: Address, name: string, how: "open" | "full"): Address {
  const next = { ...address, open: without(address.open, name), closed: without(address.closed, name) };
  return { ...next, [how]: [...without(next[how], name), name] };
}

/** `inner` are the groups open within this one; `held` says that a fully open group holds it. */
export function collapsed(address: Address, name: string, inner: string[], held: boolean): Address {
  const rest = (names: string[]) => names.filter((other) => other !== name && !inner.includes(other));
  const full = rest(address.full);
  const closed = full.length ? [...rest(address.closed), ...(held ? [name] : [])] : [];
  return { ...address, open: rest(address.open), full, closed, at: rootOf(name) };
}

export const focused = (address: Address, position: string): Address => ({
  ...zoomedTo(address, [], position),
  focus: position,
});

/** A position in the whole view, with its surroundings if the view is too large to draw. */
export function shown(address: Address, folding: Folding, position: string, step = address.step): Address {
  const focus = isLarge(folding, step) ? position : undefined;
  return { ...fresh(address), step, focus, at: position };
}

/** A gallery's board in this view if it is there, else in the view that made it, else on its own. */
export function placeOf(
  address: Address,
  folding: Folding,
  { board, made, until }: Pick<Exhibit, "board" | "made" | "until">,
): Address {
  if (until > address.step) return shown(address, folding, board.notation);
  const there = shown(address, folding, board.notation, made);
  return until > made ? there : zoomedIn(there, groupName(board.notation, made));
}

export const galleryOf = (address: Address, scope: Address["scope"], filters: Address["filters"]): Address => ({
  ...fresh(address, "gallery"),
  scope,
  filters,
});

/** A gallery of the last step, by filters as the server writes them: `field=value`. */
export function lastGallery(
  address: Address,
  folding: Folding,
  where: string[],
  scope: Address["scope"] = "made",
): Address {
  const filters: Address["filters"] = {};
  for (const [field = "", value = ""] of where.map((condition) => condition.split(/=(.*)/)))
    (filters[field] ??= []).push(value);
  return { ...galleryOf(address, scope, filters), step: folding.steps.length - 1 };
}

/** What must be let go of when a gallery comes to hold other boards. */
export const REFILLED = {
  offset: 0,
  concept_rank: 0,
  tactic_rank: 0,
  judged: undefined,
  drill: 0,
  answer: undefined,
} satisfies Partial<Address>;

/** A group's root in the view that made it, or inside the group if that view does not show it. */
export const groupAt = (
  address: Address,
  folding: Folding,
  member: Pick<Exhibit, "board" | "made" | "until">,
): Address => placeOf({ ...address, edit: undefined, step: member.made }, folding, member);
