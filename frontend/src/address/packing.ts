/** Documents as a link carries them: a version, then JSON, raw deflate and URL-safe base 64. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

const VERSION = "1.";
const MOST_BYTES = 1_000_000;

export const isPacked = (text: string): boolean => text.startsWith(VERSION);

export function pack(document: object): string {
  const bytes = deflateSync(strToU8(JSON.stringify(document)), { level: 9 });
  return VERSION + btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Undefined if the text is cut short or garbled. What it holds is still to be checked by the server. */
export function unpack(text: string): object | undefined {
  try {
    const bytes = strToU8(atob(text.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/")), true);
    const document: unknown = JSON.parse(strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_BYTES) })));
    return isPacked(text) && document instanceof Object ? document : undefined;
  } catch {
    return undefined;
  }
}
