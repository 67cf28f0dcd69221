/** Undo and redo for the editor, over the parts of the address that it changes. */
import type { Changes, CommonAddress, GraphAddress } from "../address/address";
import { currentRoute, go } from "../address/navigation";
import { resetGraph } from "../address/transitions";
import { createStore } from "./store";

type Moment = Changes<GraphAddress>;

const ALWAYS = ["recipe", "draft", "slot", "step", "edit"] as const;
/** These go back only where another document was opened, so that undoing past a save keeps its revision. */
const REVISIONS = ["saved", "kept"] as const;

/** What it takes to undo these changes to an address. */
function momentBefore(address: CommonAddress, changes: Moment): Moment {
  const names = [...ALWAYS, ...REVISIONS.filter((name) => name in changes)];
  return Object.fromEntries(names.map((name) => [name, address[name]]));
}

/** It outlives the panel, so that one can fold, go and look, and come back to undo. */
const history = createStore({ past: [] as Moment[], future: [] as Moment[], typing: "" });

/** Changes the address as it is now, since a reply may come late. Keystrokes in one `field` undo as one. */
export function commit(changes: Changes<GraphAddress>, field = ""): void {
  const route = currentRoute();
  if (route.kind !== "game") return;
  const { address } = route;
  const { past, typing } = history.get();
  const continues = !!field && field === typing;
  history.set({ past: continues ? past : [...past, momentBefore(address, changes)], future: [], typing: field });
  go({ ...address, ...changes }, { replace: continues });
}

export function useHistory(address: GraphAddress) {
  const { past, future } = history.useValue();
  function travel(moment: Moment, rest: { past: Moment[]; future: Moment[] }) {
    history.set({ ...rest, typing: "" });
    go({ ...address, ...(moment.recipe === address.recipe ? {} : resetGraph(moment.step ?? 0)), ...moment });
  }
  const last = past.at(-1);
  const next = future[0];
  return {
    undo: last && (() => travel(last, { past: past.slice(0, -1), future: [momentBefore(address, last), ...future] })),
    redo: next && (() => travel(next, { past: [...past, momentBefore(address, next)], future: future.slice(1) })),
  };
}
