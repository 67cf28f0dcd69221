/** In a drawn position, which safe move gives the opponent the best chance to go wrong. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Address } from "../address/address";
import { go, Link } from "../address/navigation";
import { api, reply } from "../api/client";
import { offenceStudy, spaceQuery } from "../api/queries";
import type { Board, Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { plainMessage } from "../editor/fields";
import { useOpened } from "../shell/context";
import { count, percent } from "../text/words";
import { Part } from "./parts";

/** With `off`, the menu can also turn the graph's colouring off. */
export function LookaheadMenu({ name, off }: { name: string; off?: boolean }) {
  const { address, game, folding } = useOpened();
  if (game.drawing.players < 2) return null;
  const deepest = folding.labels.reduce(
    (most, { collapse, depth }) => (collapse === "absorb" ? Math.max(most, depth ?? 0) : most),
    Math.max(address.lookahead ?? 0, 3),
  );
  return (
    <select
      className="lookahead"
      aria-label={name}
      title="Colour drawn positions by who is likelier to be handed a win, if the other sees only so far ahead"
      value={address.lookahead ?? (off ? "" : 0)}
      onChange={({ target: { value } }) => go({ ...address, lookahead: value ? Number(value) : undefined })}
    >
      {off && <option value="">Offence: off</option>}
      {Array.from({ length: Math.min(deepest, 999) + 1 }, (_, moves) => (
        <option key={moves} value={moves}>
          {off ? "Offence: sees" : "Opponent sees"} {count(moves, "move")} ahead
        </option>
      ))}
    </select>
  );
}

export function Offence({ position, linkTo }: { position: string; linkTo(board: Board): Address }) {
  const { address, space, game } = useOpened();
  const lookahead = address.lookahead ?? 0;
  const { data, error } = useQuery({
    ...spaceQuery(
      "offence",
      space,
      { at: position, lookahead },
      (init) => reply<Schemas["Prospects"]>(api.GET("/api/games/{game}/offence", init)),
      offenceStudy(lookahead),
    ),
    placeholderData: keepPreviousData,
  });
  const hopeful = data?.moves.some(({ chance }) => chance > 0);
  return (
    <Part title="Offence" aside={<LookaheadMenu name="Lookahead" />}>
      {data?.chances?.some(Boolean) && (
        <p className="offence-key">
          Chance of being handed a win:{" "}
          {data.chances.map((chance, player) => `${playerName(game.drawing, player)} ${percent(chance)}`).join(", ")}.
        </p>
      )}
      <p className="muted offence-key">
        {error
          ? plainMessage(error)
          : !data
            ? "Weighing the traps…"
            : hopeful
              ? "Safe moves, by the chance that the opponent goes wrong."
              : "Such an opponent never goes wrong from here."}
      </p>
      {hopeful && (
        <ol className="offence">
          {data?.moves.map(({ move, board, chance, losing, replies }) => (
            <li key={move}>
              <Link to={linkTo(board)}>
                <b>{move}</b> <span style={{ backgroundSize: `${chance * 100}% 3px` }}>{percent(chance)}</span>{" "}
                <span className="muted">
                  {losing ? `${losing} of ${replies} replies ${losing === 1 ? "loses" : "lose"}` : "no reply loses yet"}
                </span>
              </Link>
            </li>
          ))}
        </ol>
      )}
      {hopeful && data && data.move_count > data.moves.length && (
        <p className="muted offence-key">
          These are the best {data.moves.length} of {count(data.move_count, "safe move")}.
        </p>
      )}
    </Part>
  );
}
