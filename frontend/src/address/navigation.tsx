import { type ComponentProps, type MouseEvent, useEffect, useEffectEvent, useMemo, useSyncExternalStore } from "react";
import type { Address } from "./address";
import { href, readRoute, type Route } from "./routes";
import { ROOT, withinRoot } from "./root";

const here = (): string => withinRoot(location.pathname) + location.search + location.hash;

function subscribe(listener: (event: Event) => void): () => void {
  addEventListener("popstate", listener);
  return () => removeEventListener("popstate", listener);
}

export function useRoute(): Route {
  const current = useSyncExternalStore(subscribe, here);
  return useMemo(() => {
    const url = new URL(location.origin + current);
    return readRoute(url.pathname, url.search, url.hash);
  }, [current]);
}

/** Call `listener` when the browser's Back or Forward is used. What plays by itself should stop then. */
export function useBackOrForward(listener: () => void): void {
  // `go` sends the same event, but only the browser's own is trusted.
  const hear = useEffectEvent((event: Event) => event.isTrusted && listener());
  useEffect(() => subscribe(hear), []);
}

/** `replace` is for changes that Back should not stop at: panning, scrolling, typing. */
export function go(to: Address | string, { replace = false } = {}): void {
  const next = typeof to === "string" ? to : href(to);
  if (next === here()) return;
  const path = location.pathname;
  history[replace ? "replaceState" : "pushState"](null, "", ROOT + next);
  if (!replace && location.pathname !== path) scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** The route as it is now, which may be newer than the one last rendered. */
export const currentRoute = (): Route => readRoute(withinRoot(location.pathname), location.search, location.hash);

/** Change part of the address as it is now. */
export function amend(changes: Partial<Address>): void {
  const route = currentRoute();
  if (route.kind === "game") go({ ...route.address, ...changes }, { replace: true });
}

export function Link({ to, ...rest }: { to: Address | string } & ComponentProps<"a">) {
  const target = typeof to === "string" ? to : href(to);
  function follow(event: MouseEvent) {
    if (event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(target);
  }
  // An embedded view has only the one game to show, so the rest of Statefold opens beside it.
  if (window !== top && !target.includes("embed=on")) return <a href={ROOT + target} target="_blank" {...rest} />;
  return <a href={ROOT + target} onClick={follow} {...rest} />;
}
