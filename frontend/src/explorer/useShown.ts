import { sceneOf } from "../address/address";
import type { Scene } from "../api/queries";
import { useFigure } from "../graph/useFigure";
import { PoolFigure } from "../pools/figure";
import { usePools } from "../pools/usePools";
import { useOpened } from "../shell/context";
import { useHeld } from "../shell/hooks";

/**
 * What the explorer draws: a `figure` of positions, or a `pooled` one. Each stays until the next is ready, and is
 * then `stale`. `onScreen` is the address that it belongs to.
 */
export function useShown() {
  const { address, space, game, folding } = useOpened("graph");
  const pools = usePools();

  function scene(): Scene | undefined {
    if (!pools.isShown) return sceneOf(address);
    return pools.showsBoards ? { ...sceneOf(address), pool: address.pool, offset: address.offset } : undefined;
  }
  const positions = useFigure(space, scene(), game.drawing, folding.labels);
  const ready = pools.figure ?? (positions.isPlaceholderData ? undefined : positions.data);
  const drawn = useHeld(ready, !!ready);
  const stale = !!drawn && !ready;
  const onScreen = useHeld(address, !stale);
  const pooled = drawn instanceof PoolFigure ? drawn : undefined;
  return { figure: pooled ? undefined : drawn, pooled, pools, onScreen, stale, error: pools.error ?? positions.error };
}

export type Shown = ReturnType<typeof useShown>;
