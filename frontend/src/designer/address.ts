/** The designer's address, which carries the whole design. */
import { currentRoute, go } from "../address/navigation";

const NAMES = ["game", "compare", "saved", "line", "show", "blank"] as const;

/**
 * `game` and `compare` are built-in names or packed files, and `line` is the positions played through. With no `game`,
 * a `blank` of `grid` starts a game with drawn moves.
 */
export type DesignAddress = Partial<Record<(typeof NAMES)[number], string>>;

export const readDesignAddress = (parameters: URLSearchParams): DesignAddress =>
  Object.fromEntries(NAMES.map((name) => [name, parameters.get(name) ?? undefined]));

export function designHref(address: DesignAddress): string {
  const pairs = NAMES.flatMap((name) => (address[name] ? [[name, address[name]]] : []));
  return `/design${pairs.length ? `#${new URLSearchParams(pairs)}` : ""}`;
}

/** Changes the address as it is now, since a reply may come late. */
export function amendDesign(changes: DesignAddress): void {
  const route = currentRoute();
  if (route.kind === "design")
    go(designHref({ ...readDesignAddress(route.parameters), ...changes }), { replace: true });
}
