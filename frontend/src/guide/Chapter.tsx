import { Link } from "../address/navigation";
import { groupAt, lastGallery, showPosition } from "../address/transitions";
import type { Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { Scores, Sketches, Words } from "../concepts/parts";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { count, number } from "../text/words";

export type Alike = [Schemas["Chapter"], ...Schemas["Chapter"][]];

/** Those of a chapter's concepts that tell its boards from others, and do more than count the moves made. */
export const toldConcepts = ({ report }: Schemas["Chapter"]): Schemas["ConceptReport"][] =>
  ["exact", "close", "rough"].includes(report.verdict) ? report.concepts.filter((each) => !each.counts_moves) : [];

/** Labels that read the same, such as the variants of a one-move win, are told once, by the first. */
export function Chapter({ alike }: { alike: Alike }) {
  const { address, game, folding } = useOpened();
  const [first, ...others] = alike;
  const { title, gallery, report, examples } = first;
  const to = lastGallery(address, folding, gallery.where, gallery.scope);
  const told = toldConcepts(first);
  const isWhole = told.length === report.concepts.length;
  return (
    <div className="chapter">
      <div>
        <h3 className="chapter-title">
          <Link to={to}>{title}</Link>{" "}
          {report.mover !== null && game.drawing.players === 2 && (
            <span className="muted">{playerName(game.drawing, report.mover)} to move</span>
          )}
        </h3>
        {told.map((each, i) => (
          <div className="chapter-concept" key={i}>
            {each.sketches.length > 0 && (
              <Link to={to}>
                <span className="unseen">The gallery of: {title}</span>
                <Sketches sketches={each.sketches} player={report.mover} />
              </Link>
            )}
            <div>
              <Words {...each} text={`${i ? "Or: " : ""}${each.text}`} />
            </div>
          </div>
        ))}
        <details>
          <summary>{isWhole && report.verdict === "exact" ? "Always right" : "How often this is right"}</summary>
          <p>
            Of {report.estimated && "about "}
            {count(report.roots + report.others, "position")} that{" "}
            {game.drawing.players > 0 && "good play reaches and "}no earlier entry settles, {number(report.roots)}{" "}
            belong here. Precision is how many that show the concept belong; recall is how many that belong show it; the
            base rate is what a guess would get.
          </p>
          {(isWhole ? [report] : told).map((scores, i) => (
            <Scores key={i} {...scores} base={report.base_rate} />
          ))}
        </details>
        {others.length > 0 && (
          <p className="alike muted">
            Likewise:{" "}
            {others.flatMap((other, i) => [
              i ? "; " : "",
              <Link key={i} to={lastGallery(address, folding, other.gallery.where, other.gallery.scope)}>
                {other.title}
              </Link>,
            ])}
            .
          </p>
        )}
      </div>
      <Thumbs
        thumbs={examples.map((each) => ({
          ...each,
          to: each.made
            ? groupAt(address, folding, each)
            : showPosition(address, folding, each.board.notation, to.step),
        }))}
      />
    </div>
  );
}
