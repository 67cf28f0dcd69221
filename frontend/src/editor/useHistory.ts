/** Undo and redo for the editor, over the parts of the address that it changes. */
import type { Changes, CommonAddress, GraphAddress } from "../address/address";
import { currentRoute, go } from "../address/navigation";
import { resetGraph } from "../address/transitions";
import { undoAndRedo } from "./history";
import { createStore } from "./store";

type Snapshot = Changes<GraphAddress>;

const ALWAYS = ["recipe", "draft", "slot", "step", "edit"] as const;
/** These go back only where another document was opened, so that undoing past a save keeps its revision. */
const REVISIONS = ["saved", "kept"] as const;

/** What it takes to undo these changes to an address. */
function snapshotBefore(address: CommonAddress, changes: Snapshot): Snapshot {
  const names = [...ALWAYS, ...REVISIONS.filter((name) => name in changes)];
  return Object.fromEntries(names.map((name) => [name, address[name]]));
}

/** It outlives the panel, so that one can fold, go and look, and come back to undo. */
const history = createStore({ past: [] as Snapshot[], future: [] as Snapshot[], typing: "" });

/** Changes the address as it is now, since a reply may come late. Keystrokes in one `field` undo as one. */
export function commit(changes: Changes<GraphAddress>, field = ""): void {
  const route = currentRoute();
  if (route.kind !== "game") return;
  const { address } = route;
  const { past, typing } = history.get();
  const continues = !!field && field === typing;
  history.set({ past: continues ? past : [...past, snapshotBefore(address, changes)], future: [], typing: field });
  go({ ...address, ...changes }, { replace: continues });
}

export function useHistory(address: GraphAddress) {
  return undoAndRedo(
    history.useValue(),
    (snapshot) => snapshotBefore(address, snapshot),
    (snapshot, stacks) => {
      history.set({ ...stacks, typing: "" });
      go({ ...address, ...(snapshot.recipe === address.recipe ? {} : resetGraph(snapshot.step ?? 0)), ...snapshot });
    },
  );
}
