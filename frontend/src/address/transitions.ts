/** What each thing that a person does makes of the address. */
import type { Crumb, Exhibit, Folding } from "../api/types";
import {
  type Address,
  type Changes,
  type CommonAddress,
  type GalleryAddress,
  type GraphAddress,
  openPage,
} from "./address";

export const groupName = (root: string, made: number): string => `${root}@${made}`;
export const crumbName = (crumb: Crumb): string => groupName(crumb.board.notation, crumb.made);

export const rootOf = (name: string): string => name.slice(0, name.lastIndexOf("@"));
export const stepOf = (name: string): number => Number(name.slice(name.lastIndexOf("@") + 1));
const without = (names: string[], name: string): string[] => names.filter((other) => other !== name);

/** Whether a view has too many nodes to draw whole. */
export const isLarge = (folding: Folding, step: number): boolean =>
  (folding.steps[step]?.positions ?? 0) > folding.max_nodes;

/** Whether the explorer shows pools, or a pool's boards, rather than a view, a group or a position's surroundings. */
export const isPooled = (address: GraphAddress, folding: Folding): boolean =>
  isLarge(folding, address.step) && !address.focus && !address.in.length;

/** The same page at another step, without what is not there at that step. */
export function toStep(address: Address, step: number): Address {
  if (address.page === "gallery") return { ...address, ...GALLERY_RESET, step };
  if (address.page !== "graph") return { ...address, step };
  const made = (names: string[]) => names.filter((name) => stepOf(name) <= step);
  const { open, full, closed } = address;
  const groups = { in: made(address.in), open: made(open), full: made(full), closed: made(closed) };
  // A merged or contracted node is named after the step that made it, and is not there before.
  const there = (name?: string) => (Number(/~(\d+)/.exec(name ?? "")?.[1] ?? 0) <= step ? name : undefined);
  const nodes = { at: there(address.at), focus: there(address.focus), picked: address.picked && [] };
  // The map is the same at every step, so its camera stays.
  const area = groups.in.length === address.in.length ? address.area : undefined;
  return { ...address, ...groups, ...nodes, step, offset: 0, camera: undefined, area, part: undefined };
}

/** What must be let go of when the recipe changes, since its groups may be gone. */
export const resetGraph = (step: number): Changes<GraphAddress> => ({
  step,
  pool: [],
  by: undefined,
  offset: 0,
  pick: [],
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
export const zoomTo = (address: GraphAddress, trail: string[], at?: string): GraphAddress => ({
  ...address,
  in: trail,
  open: [],
  full: [],
  closed: [],
  camera: undefined,
  area: undefined,
  part: undefined,
  at,
});

export const zoomIn = (address: GraphAddress, name: string): GraphAddress =>
  zoomTo(address, [...without(address.in, name), name], rootOf(name));

/** Out to `depth` groups deep, with the group that was left selected. */
export function zoomOut(address: GraphAddress, depth = address.in.length - 1): GraphAddress {
  const left = address.in[depth];
  return left ? zoomTo(address, address.in.slice(0, depth), rootOf(left)) : address;
}

export function expandGroup(address: GraphAddress, name: string, how: "open" | "full"): GraphAddress {
  const next = { ...address, open: without(address.open, name), closed: without(address.closed, name) };
  return { ...next, [how]: [...without(next[how], name), name] };
}

/** `inner` are the groups open within this one; `held` says that a fully open group holds it. */
export function collapseGroup(address: GraphAddress, name: string, inner: string[], held: boolean): GraphAddress {
  const rest = (names: string[]) => names.filter((other) => other !== name && !inner.includes(other));
  const full = rest(address.full);
  const closed = full.length ? [...rest(address.closed), ...(held ? [name] : [])] : [];
  return { ...address, open: rest(address.open), full, closed, at: rootOf(name) };
}

export const focusOn = (address: GraphAddress, position: string): GraphAddress => ({
  ...zoomTo(address, [], position),
  focus: position,
});

/** A position in the whole view, with its surroundings if the view is too large to draw. */
export function showPosition(
  address: CommonAddress,
  folding: Folding,
  position: string,
  step = address.step,
): GraphAddress {
  const focus = isLarge(folding, step) ? position : undefined;
  return { ...openPage(address, "graph"), step, focus, at: position };
}

/** A gallery's board in this view if it is there, else in the view that made it, else on its own. */
export function placeOf(
  address: CommonAddress,
  folding: Folding,
  { board, made, until }: Pick<Exhibit, "board" | "made" | "until">,
): GraphAddress {
  if (until > address.step) return showPosition(address, folding, board.notation);
  const there = showPosition(address, folding, board.notation, made);
  return until > made ? there : zoomIn(there, groupName(board.notation, made));
}

export const galleryOf = (
  address: CommonAddress,
  scope: GalleryAddress["scope"],
  filters: GalleryAddress["filters"],
): GalleryAddress => ({
  ...openPage(address, "gallery"),
  scope,
  filters,
});

/** A gallery of the last step, by filters as the server writes them: `field=value`. */
export function lastGallery(
  address: CommonAddress,
  folding: Folding,
  where: string[],
  scope: GalleryAddress["scope"] = "made",
): GalleryAddress {
  const filters: GalleryAddress["filters"] = {};
  for (const [field = "", value = ""] of where.map((condition) => condition.split(/=(.*)/)))
    (filters[field] ??= []).push(value);
  return { ...galleryOf(address, scope, filters), step: folding.steps.length - 1 };
}

/** What must be let go of when a gallery comes to hold other boards. */
export const GALLERY_RESET = {
  offset: 0,
  concept_signs: undefined,
  concept_rank: 0,
  tactic_plans: undefined,
  tactic_rank: 0,
  judged: undefined,
  drill: 0,
  answer: undefined,
} satisfies Changes<GalleryAddress>;

/** A group's root in the view that made it, or inside the group if that view does not show it. */
export const groupAt = (
  address: CommonAddress,
  folding: Folding,
  member: Pick<Exhibit, "board" | "made" | "until">,
): GraphAddress => placeOf({ ...address, edit: undefined, step: member.made }, folding, member);
