import { useSyncExternalStore } from "react";

/** State that outlives the components that show it. */
export function createStore<T>(initial: T) {
  let state = initial;
  const listeners = new Set<() => void>();
  const get = () => state;
  function set(next: T): void {
    state = next;
    listeners.forEach((listener) => listener());
  }
  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  return { get, set, useValue: () => useSyncExternalStore(subscribe, get) };
}
