import type { Address, Changes, CommonAddress } from "../address/address";
import { href, readRoute } from "../address/routes";
import type { Tour } from "../editor/documents";

/** The tour being written, to carry on to another page. */
export const writingOf = (address?: Address): Changes<CommonAddress> => ({
  writing: address?.writing,
  written: address?.written,
});

/** A stop's link. It carries the tour, and any tour that is being written at the address that it leads `from`. */
export function stopOf(tour: string, { stops }: Tour, stop: number, from?: Address): string {
  const link = stops[stop]?.link ?? "/";
  const route = readRoute(link);
  return route.kind === "game"
    ? href({ ...route.address, ...writingOf(from), tour, stop })
    : new URL(location.origin + link).pathname;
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
    ...(address.page === "graph" && { picked: undefined }),
    tour: undefined,
    stop: 0,
    writing: undefined,
    written: undefined,
  });
