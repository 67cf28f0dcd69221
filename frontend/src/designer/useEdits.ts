import { useEffect, useEffectEvent, useState } from "react";
import { isPacked, pack } from "../address/packing";
import { undoAndRedo, type UndoStacks } from "../editor/history";
import { useKeys } from "../shell/hooks";
import { amendDesign, type DesignAddress } from "./address";
import { type AnyDesign, type Design, fileName, tidy } from "./design";

/** Edits replace the address, so that Back leaves the page. They have a history of their own. */
export function useEdits(address: DesignAddress, design?: AnyDesign) {
  const [history, setHistory] = useState<UndoStacks<DesignAddress>>({ past: [], future: [] });
  // The revision goes back only where another game was opened, so that undoing past a save keeps it.
  const before = (changes: DesignAddress): DesignAddress =>
    "saved" in changes ? { game: address.game, saved: address.saved } : { game: address.game };
  function open(changes: DesignAddress) {
    setHistory({ past: [...history.past, before(changes)], future: [] });
    amendDesign({ line: undefined, ...changes });
  }
  function edit(changed: AnyDesign) {
    if (design && JSON.stringify(tidy(changed)) === JSON.stringify(tidy(design))) return;
    if (!address.game || isPacked(address.game)) return open({ game: pack(tidy(changed)) });
    // A built-in game, once changed, is no longer that game. It is the natural one to compare with.
    const title = changed.title === design?.title ? `${changed.title}, varied` : changed.title;
    const name = changed.name === design?.name ? fileName(title) : changed.name;
    open({ game: pack(tidy({ ...changed, name, title })), compare: address.compare ?? address.game });
  }
  function restore(to: DesignAddress, stacks: UndoStacks<DesignAddress>) {
    setHistory(stacks);
    amendDesign({ ...to, line: undefined });
  }
  return { open, edit, ...undoAndRedo(history, before, restore) };
}

export interface Editing<D = Design> {
  design: D;
  edit(design: D): void;
}

/** Z and Y, and the usual Ctrl+Z and Ctrl+Shift+Z outside text fields. */
export function useUndoKeys(undo?: () => void, redo?: () => void): void {
  useKeys({ z: undo, y: redo });
  const shortcut = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    const typing = target instanceof Element && target.matches("input:not([type=checkbox]), textarea");
    if (key.toLowerCase() !== "z" || !(ctrlKey || metaKey) || typing) return;
    // The browser would also undo the last thing typed, wherever that was.
    event.preventDefault();
    (shiftKey ? redo : undo)?.();
  });
  useEffect(() => {
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, []);
}
