import type { Game } from "../api/types";

const FAMILIES: Record<string, string> = {
  "": "Yours",
  boards: "Board games",
  combinatorial: "Combinatorial games",
  puzzles: "Puzzles",
  morris: "Nine men's morris endgames",
  chess: "Chess endgames",
  go: "Go life and death",
};

export const headingOf = (family: string): string => FAMILIES[family] ?? family;

/** The catalogue's parts, each with its heading. A family that has none above comes last, under its own name. */
export const byFamily = (games: Game[]): [string, Game[]][] =>
  [...new Set([...Object.keys(FAMILIES), ...games.map(({ family }) => family)])]
    .map((family): [string, Game[]] => [headingOf(family), games.filter((game) => game.family === family)])
    .filter(([, members]) => members.length);

export function GameOptions({ games }: { games: Game[] }) {
  return byFamily(games).map(([heading, members]) => (
    <optgroup key={heading} label={heading}>
      {members.map(({ id, title }) => (
        <option key={id} value={id}>
          {title}
        </option>
      ))}
    </optgroup>
  ));
}
