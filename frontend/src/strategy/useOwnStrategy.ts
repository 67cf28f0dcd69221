/** The person's own strategy file. It lives in the address, so no edit waits for the server. */
import type { Changes, StrategyAddress } from "../address/address";
import { currentRoute, go } from "../address/navigation";
import { pack } from "../address/packing";
import { undoAndRedo, type UndoStacks } from "../editor/history";
import { createStore } from "../editor/store";
import { NEW_FILE, type StrategyFile, unpackFile } from "./document";

type Snapshot = Changes<StrategyAddress>;

/** It outlives the page, so that one can go and play, and come back to undo. It is of one game. */
const history = createStore<UndoStacks<Snapshot> & { game?: string }>({ past: [], future: [] });

const stacksFor = (game: string, kept = history.get()): UndoStacks<Snapshot> =>
  kept.game === game ? kept : { past: [], future: [] };

/** The revision goes back only where another file was opened, so that undoing past a save keeps it. */
const snapshotBefore = ({ own, search, own_saved }: StrategyAddress, changes: Snapshot): Snapshot => ({
  own,
  search,
  ...("own_saved" in changes && { own_saved }),
});

/** Shows this file in the editor, as a step that can be undone. It reads the address anew, since a reply may come late. */
export function commitFile(file: StrategyFile, more: Snapshot = {}): void {
  const route = currentRoute();
  if (route.kind !== "game" || route.address.page !== "strategy") return;
  const { address } = route;
  const past = [...stacksFor(address.game).past, snapshotBefore(address, more)];
  history.set({ game: address.game, past, future: [] });
  go({ ...address, show: "own", mend: "off", own: pack(file), ...more }, { replace: address.show === "own" });
}

/** `file` is undefined if the address carries something else. */
export function useOwnStrategy(address: StrategyAddress) {
  const file = address.own ? unpackFile(address.own) : NEW_FILE;
  const steps = undoAndRedo(
    stacksFor(address.game, history.useValue()),
    (snapshot) => snapshotBefore(address, snapshot),
    (snapshot, stacks) => {
      history.set({ ...stacks, game: address.game });
      go({ ...address, ...snapshot, mend: "off" }, { replace: true });
    },
  );
  return { file, ...steps };
}
