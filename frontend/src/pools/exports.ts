/** A graph of pools as files: the picture, the pools and the moves between them. */
import { item } from "../api/types";
import { figureSheet } from "../graph/sheet";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { capital } from "../text/words";
import type { PoolFigure } from "./figure";

export function usePoolOffers(figure?: PoolFigure): void {
  const { address, game, folding } = useOpened("graph");
  const name = `pools-step-${address.step}`;
  const { pools = [], graph } = figure?.placed ?? {};
  const nameOf = (index: number) => capital(pools[index]?.text ?? "other pools");
  const within = graph?.trail.slice(1).map(({ text }) => text) ?? [];
  const title = [game.title, item(folding.steps, address.step).name, ...within].join(", ");
  useOffers(
    figure && { title: "This view", name, sheet: () => figureSheet(figure, title) },
    graph && {
      title: "The sizes of the pools",
      name,
      rows: () => [
        ["Pool", "Path", "Positions"],
        ...graph.pools.map(({ path, size }, index) => [nameOf(index), path.join(), size]),
      ],
    },
    graph && {
      title: "The moves between the pools",
      name: `${name}-moves`,
      rows: () => [
        ["From", "To", "Moves"],
        ...graph.edges.map(([from, to, moves]) => [nameOf(from), nameOf(to), moves]),
      ],
    },
  );
}
