/** The comparison's address, which carries both games: each is a name, a packed file or an imported graph's id. */
export interface CompareAddress {
  first?: string;
  second?: string;
}

export const SIDES = ["first", "second"] as const;

export const readCompareAddress = (parameters: URLSearchParams): CompareAddress =>
  Object.fromEntries(SIDES.map((side) => [side, parameters.get(side) || undefined]));

export function compareHref(address: CompareAddress): string {
  const pairs = SIDES.flatMap((side) => (address[side] ? [[side, address[side]]] : []));
  return `/compare${pairs.length ? `#${new URLSearchParams(pairs)}` : ""}`;
}
