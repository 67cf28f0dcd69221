import type { GraphAddress } from "../address/address";
import { amendPage, go } from "../address/navigation";
import type { Figure } from "../graph/figure";
import type { GraphActions } from "../graph/useCamera";
import { intoPool, selectPool } from "./addresses";
import { PoolFigure } from "./figure";

/** What clicks and keys do in a graph of pools. */
export const poolActions = (address: GraphAddress, figure: PoolFigure): GraphActions => ({
  select(index, byArrowKey) {
    go(selectPool(address, index === undefined ? [] : figure.pool(index).path), { replace: byArrowKey });
  },
  activate(clicked: Figure, index) {
    if (clicked instanceof PoolFigure && clicked.pool(index).size) go(intoPool(address, clicked.pool(index).path));
  },
  camera: (camera) => amendPage("graph", { camera }),
});
