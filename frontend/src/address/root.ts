/** The path that a proxy serves Statefold under, or nothing. Addresses within the pages leave it out. */
export const ROOT = new URL(document.baseURI).pathname.replace(/\/$/, "");

export const withinRoot = (path: string): string =>
  `${path}/`.startsWith(`${ROOT}/`) ? path.slice(ROOT.length) || "/" : path;
