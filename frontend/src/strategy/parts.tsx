/** What the found strategy and the person's own both show. */
import { Link } from "../address/navigation";
import { type Drawing, type Side, SIDES } from "../api/types";
import { playerName } from "../board/BoardView";
import { useOpened } from "../shell/context";
import { count } from "../text/words";
import { openPage } from "../address/address";
import { coachedPlay, drillOf, playAgainst, reachedView } from "./addresses";
import type { Aim } from "./document";
import type { Report } from "./queries";

export function aimInWords(drawing: Drawing, player: Side, aim: Aim): string {
  if (drawing.players < 2) return "solve it";
  return `${aim === "win" ? "win" : "never lose"} as ${playerName(drawing, SIDES.indexOf(player))}`;
}

export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <details>
      <summary>What the words mean</summary>
      <ul className="strategy-notes">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </details>
  );
}

export function Steps({ report }: { report: Report }) {
  return (
    <>
      {report.lookahead_text && (
        <p>
          <b>First, look ahead.</b> {report.lookahead_text}
        </p>
      )}
      <ol className="rule-steps" aria-label="Rules">
        {report.rules.map(({ text }, i) => (
          <li key={i}>{text}</li>
        ))}
      </ol>
      {!report.rules.length && <p>It needs no rules.</p>}
    </>
  );
}

export function Proof({ report: { aim, proved, positions, longest } }: { report: Report }) {
  const { players } = useOpened().game.drawing;
  if (!proved)
    return (
      <p className="beaten">
        <b>Not proved.</b> These rules need more boards to learn by sight than a strategy can hold. More effort may find
        better rules.
      </p>
    );
  const result =
    players < 2 ? "solves it" : aim === "win" ? "wins against every reply" : "never loses, whatever the replies";
  return (
    <p className="proof">
      <b>Proved.</b> It {result}: checked in the {count(positions, "position")} that can arise.{" "}
      {longest === null ? "A game may go on for ever." : `It takes at most ${count(longest, "move")} of yours.`}
    </p>
  );
}

/** The ways to learn a strategy, and to see it at work. */
export function Uses({ link, player }: { link: string; player: Side }) {
  const { address, game } = useOpened();
  return (
    <nav className="strategy-uses" aria-label="Use this strategy">
      <Link to={{ ...openPage(address, "guide"), teach: link }}>See each rule on a board</Link>
      <Link to={coachedPlay(address, link, player)}>Play it with a coach</Link>
      <Link to={drillOf(address, link)}>Drill it</Link>
      <Link to={playAgainst(address, link, player)}>
        {game.drawing.players === 2 ? "Play against it" : "Watch it play"}
      </Link>
      <Link to={reachedView(address, link)}>Explore the positions that it reaches</Link>
    </nav>
  );
}
