import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { PlayAddress, Space } from "../address/address";
import { amendPage } from "../address/navigation";
import { matchQuery, replyQuery } from "./queries";
import { PERSON, seatOf } from "./Seats";

const PAUSE_MS = 450;

/** The address's match: `whole`, and as far as the `ply` on show. On a computer player's turn,
 * it makes that player's move. */
export function useMatch(space: Space, address: PlayAddress) {
  const { at, moves } = address;
  const ply = Math.min(address.ply ?? moves.length, moves.length);
  const whole = useQuery({ ...matchQuery(space, at, moves), placeholderData: keepPreviousData });
  const { data: match, isPlaceholderData: stale } = useQuery({
    ...matchQuery(space, at, moves.slice(0, ply)),
    placeholderData: keepPreviousData,
  });
  const now = match?.positions.at(-1);
  const player = seatOf(address, now?.board.mover);
  const thinking = !!match && !stale && !match.over && player !== PERSON && ply === moves.length;
  const reply = useQuery({
    ...replyQuery(space, { at: match?.positions[0]?.board.notation, moves }, player, address),
    enabled: thinking,
  });
  const coming = thinking ? reply.data?.played.id : undefined;
  useEffect(() => {
    const timer =
      coming && setTimeout(() => amendPage("play", { moves: [...moves, coming], ply: undefined }), PAUSE_MS);
    return () => clearTimeout(timer || undefined);
  }, [coming, moves]);
  return { ply, whole, match, stale, player, thinking, reply };
}
