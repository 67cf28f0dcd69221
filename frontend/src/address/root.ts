/** Where the pages are, and how an address within them is written there. */
import { published } from "../published/contents";

/** The path that a proxy serves Statefold under, or nothing. Addresses within the pages leave it out. */
export const ROOT = published ? "" : new URL(document.baseURI).pathname.replace(/\/$/, "");

const withinRoot = (path: string): string =>
  `${path}/`.startsWith(`${ROOT}/`) ? path.slice(ROOT.length) || "/" : path;

/** A published file is one page to the browser, so it keeps its address in the fragment. */
export const urlOf = (link: string): string => (published ? `${location.href.split("#")[0]}#${link}` : ROOT + link);

export function currentLink(): string {
  if (!published) return withinRoot(location.pathname) + location.search + location.hash;
  return location.hash.startsWith("#/games/") ? location.hash.slice(1) : published.link;
}
