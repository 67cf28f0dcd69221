/** Who plays each side. */
import { useQuery } from "@tanstack/react-query";
import type { PlayAddress } from "../address/address";
import { go } from "../address/navigation";
import { isPacked } from "../address/packing";
import { type Side, SIDES } from "../api/types";
import { playerName } from "../board/BoardView";
import { LEARNERS } from "../learners/training";
import { heldSpace } from "../published/contents";
import { useOpened } from "../shell/context";
import { linkOfSeat, ownLink, readSearch, seatFor } from "../strategy/links";
import { capital, count } from "../text/words";
import { opponentsQuery } from "./queries";

export const PERSON = "person";
const PLAIN: Record<string, string> = {
  [PERSON]: "A person",
  random: "Random",
  perfect: "Perfect play",
  "trap-setter": "The trap-setter",
};

export const seatOf = (address: PlayAddress, mover?: number): string => address[mover ? "second" : "first"];

function titleOf(player: string): string {
  const link = linkOfSeat(player);
  if (link) return isPacked(link) ? "A rule of thumb" : "The proved strategy";
  const [name = "", seed] = player.split(".");
  const moves = /^lookahead-(\d+)$/.exec(name)?.[1];
  if (moves) return `Looks ${count(Number(moves), "move")} ahead`;
  const known = Object.entries({ ...PLAIN, ...LEARNERS }).find(([each]) => each === name)?.[1] ?? name.slice(0, 30);
  return Number(seed) ? `${known}, seed ${seed}` : known;
}

export function Seats() {
  const { address, space, game, folding } = useOpened("play");
  const { data: opponents } = useQuery(opponentsQuery(space));
  const deepest = folding.labels.reduce((most, { depth }) => Math.max(most, depth ?? 0), 3);
  const lookaheads = [0, 1, 2, 3, 4, 5, 7, 10, 15, 20]
    .filter((moves) => moves <= deepest)
    .map((moves) => `lookahead-${moves}`);
  const players = [
    PERSON,
    "random",
    ...lookaheads,
    "perfect",
    ...(opponents?.trap_setter ? ["trap-setter"] : []),
    ...(opponents?.learners ?? []),
  ];
  function strategiesFor(side: Side, i: number): string[] {
    const seated = linkOfSeat(address[side]);
    // Two searches would have the same title, so the one that is seated stands for them.
    const found = seated && readSearch(seated) ? seated : side;
    const links = [opponents?.strategy_aims[i] && found, ownLink(address, side)];
    return links.flatMap((link) => (link ? [seatFor(link)] : []));
  }
  function choicesFor(side: Side, i: number): string[] {
    const held = heldSpace(space)?.seats;
    return held ? [PERSON, held[side] ?? PERSON] : [...players, ...strategiesFor(side, i)];
  }
  return SIDES.slice(0, game.drawing.players).map((side, i) => (
    <label key={side}>
      <b>{capital(playerName(game.drawing, i))}</b>
      <select value={address[side]} onChange={({ target }) => go({ ...address, [side]: target.value })}>
        {[...new Set([...choicesFor(side, i), address[side]])].map((player) => (
          <option key={player} value={player}>
            {titleOf(player)}
          </option>
        ))}
      </select>
    </label>
  ));
}
