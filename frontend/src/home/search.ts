/** Finding games in the catalogue by what a person types. */
import type { Game } from "../api/types";
import { headingOf } from "../shell/families";

/** In lower case, without accents or apostrophes, and with a space for other punctuation. */
const plain = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .replaceAll("×", "x")
    .replace(/[^\p{L}\p{N}]+/gu, " ");

/** The games in which each word of the search begins some word. Those that have them all in their names come first. */
export function matching(games: Game[], search: string): Game[] {
  const words = plain(search).split(" ");
  const has = (...texts: string[]): boolean => {
    const text = ` ${plain(texts.join(" "))}`;
    return words.every((word) => text.includes(` ${word}`));
  };
  const named = games.filter(({ name, title }) => has(name, title));
  const described = games.filter((game) =>
    has(game.name, game.title, headingOf(game.family), game.look_for, game.credit),
  );
  return [...new Set([...named, ...described])];
}

/** The catalogue name that a search such as "Chomp 6x4" would be, if it ends in a size. */
export function sizedName(search: string): string | undefined {
  const name = plain(search)
    .trim()
    .replace(/(\d) ?x ?(\d)/, "$1x$2")
    .replaceAll(" ", "-");
  return /^[a-z][a-z0-9-]{0,60}-(\d+x)?\d+$/.test(name) ? name : undefined;
}
