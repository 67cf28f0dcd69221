import { type ComponentProps, type MouseEvent, useEffect, useEffectEvent, useMemo } from "react";
import { Link as RouterLink } from "wouter";
import { navigate, useLocationProperty } from "wouter/use-browser-location";
import { published } from "../published/contents";
import type { Address, AddressOn, Changes, CommonAddress, Page } from "./address";
import { href, readRoute, type Route } from "./routes";
import { currentLink, urlOf } from "./root";

/** The route as it is now, which may be newer than the one last rendered. */
export const currentRoute = (): Route => readRoute(currentLink());

export function useRoute(): Route {
  const link = useLocationProperty(currentLink);
  return useMemo(() => readRoute(link), [link]);
}

/** Call `listener` when the browser's Back or Forward is used. What plays by itself should stop then. */
export function useBackOrForward(listener: () => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => {
    addEventListener("popstate", hear);
    return () => removeEventListener("popstate", hear);
  }, []);
}

const currentPath = () => currentLink().split(/[?#]/)[0];

/** `replace` is for changes that Back should not stop at: panning, scrolling, typing. */
export function go(to: Address | string, { replace = false } = {}): void {
  const next = typeof to === "string" ? to : href(to);
  if (next === currentLink()) return;
  const path = currentPath();
  navigate(urlOf(next), { replace });
  if (!replace && currentPath() !== path) scrollTo(0, 0);
}

/** Change parameters that every page takes, in the address as it is now. */
export function amend(changes: Changes<CommonAddress>): void {
  const route = currentRoute();
  if (route.kind === "game") go({ ...route.address, ...changes }, { replace: true });
}

/** Change one page's parameters, unless the person has left that page. */
export function amendPage<P extends Page>(page: P, changes: Changes<AddressOn<P>>): void {
  const route = currentRoute();
  if (route.kind === "game" && route.address.page === page) go({ ...route.address, ...changes }, { replace: true });
}

export function Link({ to, ...rest }: { to: Address | string } & Omit<ComponentProps<"a">, "href" | "onClick">) {
  const target = typeof to === "string" ? to : href(to);
  function follow(event: MouseEvent) {
    event.preventDefault();
    go(target);
  }
  // An embedded view has only the one game to show, so the rest of Statefold opens beside it.
  if (!published && window !== top && !target.includes("embed=on"))
    return <a href={urlOf(target)} target="_blank" {...rest} />;
  return <RouterLink to={urlOf(target)} onClick={follow} {...rest} />;
}
