/** Two stacks of states, each with its nearest on top. */
export interface UndoStacks<T> {
  past: T[];
  future: T[];
}

/** Functions that undo and redo, each undefined while its stack is empty. `reverse` gives the state that would
 * take a restored one back, and `restore` applies a state and keeps the new stacks. */
export function undoAndRedo<T>(
  { past, future }: UndoStacks<T>,
  reverse: (state: T) => T,
  restore: (state: T, stacks: UndoStacks<T>) => void,
) {
  const last = past.at(-1);
  const next = future.at(-1);
  return {
    undo: last && (() => restore(last, { past: past.slice(0, -1), future: [...future, reverse(last)] })),
    redo: next && (() => restore(next, { past: [...past, reverse(next)], future: future.slice(0, -1) })),
  };
}
