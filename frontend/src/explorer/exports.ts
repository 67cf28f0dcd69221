/** The whole view, or a group's contents, as a file for other graph programs. */
import type { GraphAddress } from "../address/address";
import { api, reply } from "../api/client";
import { whenReady } from "../api/jobs";
import { request } from "../api/queries";
import { item } from "../api/types";
import { useOpened } from "../shell/context";
import { type GraphFormat, type Offer, useOffers } from "../shell/downloads";
import { count } from "../text/words";

/** Offers what is on screen, and the group that is `selected` in it. */
export function useGraphOffers({ step, in: inside }: GraphAddress, selected?: string): void {
  const { space, folding } = useOpened();
  const zoomed = inside.at(-1);
  const { positions, edges } = item(folding.steps, step);

  function offer(title: string, detail: string, group?: string): Offer {
    const get = (format: GraphFormat) =>
      reply<Blob>(api.GET("/api/games/{game}/export", { ...request(space, { step, group, format }), parseAs: "blob" }));
    const name = group ? `group-${group}` : `step-${step}`;
    return { title, detail, name, graph: (format) => whenReady(space, () => get(format)) };
  }

  useOffers(
    zoomed
      ? offer("This group as a graph", "Its root, and what it holds", zoomed)
      : offer("The whole view as a graph", `${count(positions, "node")}, ${count(edges, "edge")}`),
    !!selected &&
      selected !== zoomed &&
      offer("The selected group as a graph", "Its root, and what it holds", selected),
  );
}
