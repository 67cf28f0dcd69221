/** A menu that changes other rules along with its own, and takes those changes back when it is changed again. */
import { useRef } from "react";
import { type Design, tidy } from "./design";
import type { Editing } from "./useEdits";

/** `current`, with each field that is still as in `after` put back to what it was `before`. */
function reverted<T extends object>(current: T, before: T, after: T): T {
  const fields = Object.keys({ ...before, ...current }) as (keyof T)[];
  const untouched = (field: keyof T) => JSON.stringify(current[field]) === JSON.stringify(after[field]);
  return Object.fromEntries(fields.map((field) => [field, untouched(field) ? before[field] : current[field]])) as T;
}

/** Gives a function that applies a choice to the design as it would be without this menu's earlier choices. */
export function useReversible({ design, edit }: Editing): (choose: (design: Design) => Design) => void {
  const last = useRef<{ before: Design; after: Design }>(undefined);
  return (choose) => {
    const { before, after } = last.current ?? { before: design, after: design };
    const endings = reverted(design.endings, before.endings, after.endings);
    const base = { ...reverted(design, before, after), endings };
    last.current = { before: base, after: tidy(choose(base)) };
    edit(last.current.after);
  };
}
