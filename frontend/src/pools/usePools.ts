import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { isLarge, isPooled } from "../address/transitions";
import { useJob } from "../api/jobs";
import { useOpened } from "../shell/context";
import { useHeld } from "../shell/hooks";
import { selectedPath } from "./addresses";
import { PlacedPools, PoolFigure } from "./figure";
import { poolGraphQuery, poolStudy } from "./queries";
import { useScreen } from "./screens";

/** The address's graph of pools. It is a draft while a job does the `work` that it needs, or if that has failed. */
function usePoolGraph(isWanted: boolean) {
  const { address, space } = useOpened("graph");
  const { step, pool, by, offset } = address;
  const scene = { step, pool, by, offset };
  const work = { ...space, study: poolStudy(scene) };
  const job = useJob(work);
  const whole = useQuery({ ...poolGraphQuery(space, scene), enabled: isWanted });
  const isDraft = isWanted && !whole.data && (!!job || whole.isError);
  const draft = useQuery({ ...poolGraphQuery(space, scene, true), enabled: isDraft });
  if (!isWanted) return {};
  return {
    graph: whole.data ?? draft.data,
    unfinished: isDraft ? { work, failure: whole.error, retry: whole.refetch } : undefined,
    error: isDraft && whole.isError ? draft.error : null,
  };
}

/**
 * The pools of a large view. `isShown` says that they or their boards fill the picture, and no group or focus does.
 * `figure` is undefined until the reply for this address has come. Meanwhile `graph` and `trail` stay as they were.
 */
export function usePools() {
  const { address, game, folding } = useOpened("graph");
  const isShown = isPooled(address, folding);
  const isWanted = isShown || (address.pool.length > 0 && isLarge(folding, address.step));
  const { graph, unfinished, error } = usePoolGraph(isWanted);
  const held = useHeld(graph, !!graph || !isWanted);

  const screen = useScreen();
  const showsBoards = graph?.by === "boards" && graph.total > 0;
  const placed = useMemo(
    () => (isShown && graph && !showsBoards ? new PlacedPools(graph, screen) : undefined),
    [isShown, graph, showsBoards, screen],
  );
  const selected = placed?.pools.findIndex(({ path }) => path.join() === selectedPath(address)?.join()) ?? -1;
  const figure = useMemo(
    () => placed && new PoolFigure(placed, selected < 0 ? undefined : selected, game.drawing, folding.labels),
    [placed, selected, game.drawing, folding.labels],
  );
  return { isShown, graph: held, trail: held?.trail.slice(1) ?? [], figure, showsBoards, unfinished, error };
}

export type Unfinished = NonNullable<ReturnType<typeof usePools>["unfinished"]>;
