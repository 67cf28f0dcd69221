import type { Address } from "../address/address";
import { href, readRoute } from "../address/routes";
import type { Tour } from "../editor/documents";

/** The tour being written, to carry on to another page. */
export const writingOf = (address?: Address): Partial<Address> => ({
  writing: address?.writing,
  written: address?.written,
});

/** A stop's link. It carries the tour, and any tour that is being written at the address that it leads `from`. */
export function stopOf(tour: string, { stops }: Tour, stop: number, from?: Address): string {
  const url = new URL(location.origin + (stops[stop]?.link ?? "/"));
  const route = readRoute(url.pathname, url.search, url.hash);
  return route.kind === "game" ? href({ ...route.address, ...writingOf(from), tour, stop }) : url.pathname;
}

/** The link to what an address shows, without the editor or any tour. */
export const plainLink = (address: Address): string =>
  href({
    ...address,
    embed: "off",
    edit: undefined,
    draft: undefined,
    slot: undefined,
    saved: undefined,
    kept: undefined,
    picked: undefined,
    tour: undefined,
    stop: 0,
    writing: undefined,
    written: undefined,
  });
