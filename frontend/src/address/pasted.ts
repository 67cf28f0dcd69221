const PAGE =
  /^(?:(?:https?:\/\/|(?=[\w.-]+[.:]\w+\/|localhost\/|\[))[^?#]*?)?(\/games\/[\w-]+(?:\/(?:gallery|guide|strategy|play|learners))?|\/(?:compare|design|go|import|level|gomoku))\/?([?#].*)?$/i;

/**
 * A link to a page of any Statefold, or into a published file, from the page's path on. Undefined if it is neither.
 * The link is only read: its host is never asked. `links.py` does the same.
 */
export function localLink(pasted: string): string | undefined {
  const text = pasted
    .replace(/^\s*statefold open /, "")
    .replace(/\s/g, "")
    .replace(/^[<"']+|[>"']+$/g, "");
  const inner = text.indexOf("#/");
  const [, path, rest = ""] = PAGE.exec(text.slice(inner + 1)) ?? [];
  return path && path + rest.replace(/([?&])embed=on&?/, "$1");
}
