/** What is said about a match: its latest mistake, and the latest move that a program made. */
import { useQuery } from "@tanstack/react-query";
import { playerName } from "../board/BoardView";
import { Part } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { capital } from "../text/words";
import { Lesson } from "./Lesson";
import { type Match, replyQuery, reviewQuery } from "./queries";
import { Reasoning } from "./Reasoning";
import { PERSON, seatOf } from "./Seats";

type Positions = Match["positions"];

function useCommentary(positions: Positions) {
  const { address, space } = useOpened("play");
  const ids = positions.flatMap(({ played }) => played?.id ?? []);
  const before = (ply: number) => ({ at: positions[0]?.board.notation, moves: ids.slice(0, ply - 1) });
  const seat = (ply: number) => seatOf(address, positions[ply - 1]?.board.mover);
  const slip = positions.findLastIndex(({ mistake }) => mistake);
  const made = positions.findLastIndex((_, ply) => ply > 0 && seat(ply) !== PERSON);
  const review = useQuery({ ...reviewQuery(space, before(slip), ids[slip - 1] ?? ""), enabled: slip > 0 });
  const reply = useQuery({ ...replyQuery(space, before(made), seat(made), address), enabled: made > 0 });
  return {
    slip,
    review: slip > 0 ? review.data : undefined,
    // Somebody else may have held that seat at the time.
    reply: made > 0 && reply.data?.played.id === ids[made - 1] ? reply.data : undefined,
  };
}

/** The last turn of each side, in a sentence or two. */
export function Summary({ positions }: { positions: Positions }) {
  const { drawing } = useOpened().game;
  const { slip, review } = useCommentary(positions);
  const last = positions.at(-1);
  const mover = positions.at(-2)?.board.mover;
  if (!last?.played || mover === undefined) return "Move by tapping the board.";
  const played = `${capital(playerName(drawing, mover))} played ${last.played.move}.`;
  const since = positions.length - 1 - slip;
  if (slip < 0 || since >= drawing.players) return `${played} ${last.text}.`;
  return review && `${review.text} ${since ? played : ""}`;
}

export function Commentary({ positions }: { positions: Positions }) {
  const { drawing } = useOpened().game;
  const { slip, review, reply } = useCommentary(positions);
  return (
    <>
      <p className="standing">{positions.at(-1)?.text}</p>
      {review && (
        <section aria-live="polite">
          <h2>
            Move {slip}: a mistake{drawing.players === 2 && ` by ${playerName(drawing, review.board.mover)}`}
          </h2>
          <Lesson review={review} />
        </section>
      )}
      {reply && (
        <Part title={`Why ${playerName(drawing, reply.board.mover)} played ${reply.played.move}`}>
          <Reasoning drawing={drawing} board={reply.board} decision={reply} />
        </Part>
      )}
      {slip < 0 && (
        <p className="muted">
          {positions.length > 1 ? "No mistake so far. " : "Move by clicking the board. "}
          After a mistake, this shows what was missed.
        </p>
      )}
    </>
  );
}
