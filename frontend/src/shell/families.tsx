import type { Game } from "../api/types";

const FAMILIES: Record<string, string> = {
  "": "Yours",
  boards: "Board games",
  morris: "Nine men's morris endgames",
  puzzles: "Puzzles",
  chess: "Chess endgames",
  go: "Go life and death",
};

/** The catalogue's parts, each with its heading. A family that has none above comes last, under its own name. */
export const byFamily = (games: Game[]): [string, Game[]][] =>
  [...new Set([...Object.keys(FAMILIES), ...games.map(({ family }) => family)])]
    .map((family): [string, Game[]] => [FAMILIES[family] ?? family, games.filter((game) => game.family === family)])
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
