/** A game of Gomoku and its player, as the address holds them. */
import { pack, unpack } from "../../address/packing";
import { api, reply } from "../../api/client";
import type { Schemas } from "../../api/types";

export type Game = Required<Schemas["GomokuGame"]>;
export type Turn = Schemas["GomokuTurn"];

export const NEW_GAME: Game = { size: 19, side: 1, seed: 0, moves: [], options: {}, beliefs: "{}" };
export const PAINTED_SIDE = 9;

/** Undefined if its player is garbled, or its board cannot be drawn. The server checks the rest. */
export function readGame(parameters: URLSearchParams): Game | undefined {
  const packed = parameters.get("player");
  const player: Partial<Game> | undefined = packed ? unpack(packed) : {};
  const size = Number(parameters.get("size") ?? NEW_GAME.size);
  if (!Number.isInteger(size) || size < 1 || size > 26) return undefined;
  return (
    player && {
      size,
      side: parameters.get("you") === "white" ? 0 : 1,
      seed: Number(parameters.get("seed") ?? 0),
      moves: parameters.get("moves")?.split(",").filter(Boolean) ?? [],
      options: player.options ?? {},
      beliefs: player.beliefs ?? NEW_GAME.beliefs,
    }
  );
}

export function addressOf({ size, side, seed, moves, options, beliefs }: Game): string {
  const query = [
    size !== NEW_GAME.size && `size=${size}`,
    !side && "you=white",
    seed && `seed=${seed}`,
    moves.length && `moves=${moves.map(encodeURIComponent).join(",")}`,
  ].filter(Boolean);
  const isNovice = beliefs === NEW_GAME.beliefs && !Object.keys(options).length;
  return `/gomoku${query.length ? `?${query.join("&")}` : ""}${isNovice ? "" : `#player=${pack({ options, beliefs })}`}`;
}

export const turnQuery = (body: Game) => ({
  queryKey: ["gomoku", addressOf(body)],
  queryFn: () => reply<Turn>(api.POST("/api/gomoku/turn", { body })),
});

export const practise = ({ size, side, seed, options, beliefs }: Game) =>
  reply<Turn>(api.POST("/api/gomoku/practice", { body: { size, side, seed, options, beliefs } }));

/** A square painting, cut down to the rows and columns that are painted. */
export function cropped(cells: string): string {
  const painted = [...cells].flatMap((mark, point) => (mark === "?" ? [] : [point]));
  const xs = painted.map((p) => p % PAINTED_SIDE);
  const ys = painted.map((p) => Math.floor(p / PAINTED_SIDE));
  return Array.from({ length: PAINTED_SIDE }, (_, y) => cells.slice(y * PAINTED_SIDE, (y + 1) * PAINTED_SIDE))
    .slice(Math.min(...ys), Math.max(...ys) + 1)
    .map((row) => row.slice(Math.min(...xs), Math.max(...xs) + 1))
    .join("/");
}
