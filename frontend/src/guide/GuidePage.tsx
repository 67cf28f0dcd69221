/** One page to learn a game from. */
import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { Link } from "../address/navigation";
import { lastGallery, showPosition } from "../address/transitions";
import { api, reply } from "../api/client";
import { spaceQuery } from "../api/queries";
import type { Game, Schemas } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { coordinates, motionShapes, pointNames } from "../board/shapes";
import { groupBy } from "../groupBy";
import { worth } from "../inspector/reading";
import { useOpened } from "../shell/context";
import { saveFile, useOffers } from "../shell/downloads";
import { ErrorNotice, Studying } from "../shell/notices";
import { linkToTactic } from "../tactics/queries";
import { SAMPLED_TACTICS, TacticSummary } from "../tactics/TacticSummary";
import { capital, count, number, percent, plies } from "../text/words";
import { Chapter } from "./Chapter";
import { standalone } from "./standalone";
import { Strategies } from "./Strategies";
import "./guide.css";

type Guide = Schemas["Guide"];
type Alike = Parameters<typeof Chapter>[0]["alike"];

const STUDY = { kind: "guide" } as const;
const MOST_TACTICS = 12;

function Openings({ guide }: { guide: Guide }) {
  const { address, game, folding } = useOpened();
  const hasChances = guide.value === "draw" && guide.lookaheads.length > 0;
  return (
    <section>
      <h2>Openings</h2>
      <p>
        One first move of each kind.{" "}
        {hasChances &&
          "Among moves that draw, the best gives the opponent the most chance to go wrong. That depends on how many moves ahead it can see a loss coming; it picks evenly among the rest, and a mistake counts for 10% less with each turn that it is delayed."}
      </p>
      <ol className="plates">
        {guide.openings.map(({ action, chances }) => (
          <li key={action.move}>
            <Link to={showPosition(address, folding, action.board.notation, 0)}>
              <BoardView
                drawing={game.drawing}
                board={guide.start}
                overlay={motionShapes(game.drawing, action, "accent")}
                outline={1.4}
                decorative
              />
              <b>{action.move}</b>: {worth(action).toLowerCase()}
              {action.plies !== null && (action.plies > 1 ? " plies" : " ply")}
            </Link>
            {chances.map((chance, i) => (
              <p key={i} className="muted">
                Seeing {guide.lookaheads[i]} ahead: <b>{percent(chance)}</b>
              </p>
            ))}
          </li>
        ))}
      </ol>
    </section>
  );
}

function Concepts({ guide }: { guide: Guide }) {
  const telling = guide.labels.filter(
    ({ report }) => !["unopposed", "none"].includes(report.verdict) || report.shared.length,
  );
  const told = telling.length ? telling : guide.labels;
  const likeness = ({ report, gallery }: Schemas["Chapter"]) =>
    report.verdict === "none" ? gallery.where.join() : JSON.stringify(report.concepts.map(({ concept }) => concept));
  const { address, game, folding } = useOpened();
  return (
    <section>
      <h2>Concepts, in order of depth</h2>
      <p>
        {game.paints && "What to look for on the board, lit in yellow. "}
        {game.drawing.style !== "cards" && "Green marks a move that wins or saves, and a dash one that loses. "}
        Read them in order, for each holds only where nothing earlier decides the game: its candidates are the
        positions, with that player to move, that good play still reaches and no earlier entry has settled. Precision is
        how many of the candidates that show the concept belong here; recall is how many that belong show it; the base
        rate is what a guess would get.
      </p>
      {[...groupBy(told, ({ depth }) => depth)].map(([depth, chapters]) => (
        <div key={depth}>
          <h3>
            {!game.drawing.players ? `Round ${depth}` : depth ? `${count(depth, "move")} from the end` : "At once"}
          </h3>
          {[...groupBy(chapters, likeness).values()].map((alike, i) => (
            <Chapter key={i} alike={alike as Alike} />
          ))}
        </div>
      ))}
      {told.length < folding.labels.filter(({ collapse }) => collapse).length && (
        <p className="muted">
          The other labels are rare, deep, or have no simple concept.{" "}
          <Link to={lastGallery(address, folding, guide.tactics_of.where)}>The galleries</Link> have them all.
        </p>
      )}
    </section>
  );
}

function Tactics({ guide }: { guide: Guide }) {
  const { address, folding } = useOpened();
  const { groups, covered, tactics, estimated } = guide.tactics;
  const { where, scope } = guide.tactics_of;
  const all = { ...lastGallery(address, folding, where, scope), show: "tactics" as const };
  const listed = tactics
    .map((tactic, i) => ({ tactic, place: i + 1 }))
    .filter(({ tactic, place }) => place <= MOST_TACTICS || tactic.name);
  if (!tactics.length) return null;
  return (
    <section>
      <h2>Tactics</h2>
      <p>
        <Link to={all}>{count(tactics.length, "tactic")}</Link> {tactics.length > 1 ? "explain" : "explains"}{" "}
        {number(covered)} of the {number(groups)} wins and avoidances
        {scope === "visible" && " that are left in the last view"}. Each attack is checked against every defence.
        {listed.length < tactics.length &&
          ` These ${listed.length} explain ${percent(listed.reduce((sum, { tactic }) => sum + tactic.count, 0) / groups)}.`}
        {estimated && ` ${SAMPLED_TACTICS}`}
      </p>
      {listed.map(({ tactic, place }) => (
        <TacticSummary key={place} tactic={tactic} place={place} to={{ ...all, ...linkToTactic(tactic) }} />
      ))}
    </section>
  );
}

function Traps({ guide }: { guide: Guide }) {
  const { address, game, folding } = useOpened();
  if (!guide.traps.length) return null;
  return (
    <section>
      <h2>Traps</h2>
      <p>
        Safe moves, early in the game, after which a natural reply loses. Green marks the safe replies, and dashes those
        that lose.
      </p>
      <ol className="plates">
        {guide.traps.map(({ setter, lookahead, way, setting, marks }, i) => (
          <li key={i}>
            <Link to={{ ...showPosition(address, folding, setting.board.notation, 0), lookahead }}>
              <BoardView drawing={game.drawing} board={setting.board} marks={marks} outline={1.2} />
              Set by {playerName(game.drawing, setter)}
            </Link>
            <p>After {way.join(", ")}.</p>
            <p className="muted">
              Of the {setting.replies} replies that look safe{" "}
              {lookahead ? `${count(lookahead, "move")} ahead` : "at a glance"}, {setting.losing}{" "}
              {setting.losing > 1 ? "lose" : "loses"}.
            </p>
          </li>
        ))}
      </ol>
    </section>
  );
}

function outcomeOf({ drawing, many_starts }: Game, { start, value, verdict, plies: distance }: Guide): string {
  if (!drawing.players) return "";
  const from = many_starts ? "From the position shown, w" : "W";
  if (drawing.players === 1)
    return value === "win" ? `${from}ith best play it takes ${count(distance ?? 0, "move")}.` : "It cannot be solved.";
  const opening = `${capital(playerName(drawing, start.mover))} moves first.`;
  if (verdict) return `${many_starts ? "From the position shown." : opening} ${verdict.replace(/\.?$/, ".")}`;
  const winner = playerName(drawing, value === "win" ? start.mover : 1 - start.mover);
  const result = distance === null ? "the game is a draw" : `${winner} wins in ${plies(distance)}`;
  return `${opening} ${from}ith best play, ${result}.`;
}

export function GuidePage() {
  const { address, space, game, folding } = useOpened();
  const { data: guide, error } = useQuery(
    spaceQuery("guide", space, {}, (init) => reply<Guide>(api.GET("/api/games/{game}/guide", init)), STUDY),
  );
  const article = useRef<HTMLElement>(null);
  const isName = !game.family || /^.\S*\s+[A-Z]/.test(game.title);
  const title = `A guide to ${isName ? game.title : game.title.charAt(0).toLowerCase() + game.title.slice(1)}`;
  const html = () => (article.current ? standalone(article.current, title) : "");
  useOffers(guide && { title: "This guide", name: "guide", html });
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!guide) return <Studying work={{ ...space, study: STUDY }}>Writing the guide…</Studying>;

  const lasting = guide.last_view.filter(({ report }) => report.concepts.length && report.verdict !== "none");
  return (
    <div className="guide-page">
      <article className="guide" ref={article}>
        <header>
          <div>
            <h2 className="title">{title}</h2>
            <p className="outcome">{outcomeOf(game, guide)}</p>
            <p>{game.rules}</p>
            <p className="muted">
              Statefold worked out everything below from the game's{" "}
              {count(folding.steps[0]?.positions ?? 0, "position")}
              {folding.symmetry !== "off" &&
                game.drawing.players === 2 &&
                !game.traits.includes("graph") &&
                ", counting once those that are turns, flips or other symmetries of each other"}
              . <span className="unprinted">Every picture opens in the explorer, at {location.host}.</span>
            </p>
            <p className="row on-screen">
              <button onClick={() => print()}>Print</button>
              <button onClick={() => saveFile(new Blob([html()], { type: "text/html" }), `${game.name}-guide`, "html")}>
                Save as one HTML file
              </button>
            </p>
          </div>
          <Link to={showPosition(address, folding, guide.start.notation, 0)} title="Explore from the start">
            <BoardView
              drawing={game.drawing}
              board={game.designed ? { ...guide.start, cells: ".".repeat(guide.start.cells.length) } : guide.start}
              outline={1}
              overlay={game.designed ? pointNames(game.drawing) : coordinates(game.drawing)}
            />
          </Link>
        </header>
        {guide.strategies.length > 0 && <Strategies guide={guide} />}
        {guide.openings.length > 0 && <Openings guide={guide} />}
        {guide.labels.length > 0 && <Concepts guide={guide} />}
        {lasting.length > 0 && (
          <section>
            <h2>Where good play goes</h2>
            <p>What the positions that are left once every step has been taken (the last view) have in common.</p>
            {lasting.map((chapter) => (
              <Chapter key={chapter.title} alike={[chapter]} />
            ))}
          </section>
        )}
        <Tactics guide={guide} />
        <Traps guide={guide} />
      </article>
    </div>
  );
}
