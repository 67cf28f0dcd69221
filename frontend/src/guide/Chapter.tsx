import { Link } from "../address/navigation";
import { groupAt, lastGallery, showPosition } from "../address/transitions";
import type { Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { Scores, Sketches, Words } from "../concepts/parts";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { count, number } from "../text/words";

/** Labels that read the same, such as the variants of a one-move win, are told once, by the first. */
export function Chapter({ alike }: { alike: [Schemas["Chapter"], ...Schemas["Chapter"][]] }) {
  const { address, game, folding } = useOpened();
  const [{ title, gallery, report, examples }, ...others] = alike;
  const to = lastGallery(address, folding, gallery.where, gallery.scope);
  const told = report.verdict === "none" ? [] : report.concepts;
  return (
    <div className="chapter">
      <div>
        <h3 className="chapter-title">
          <Link to={to}>{title}</Link>{" "}
          <span className="muted">
            {report.mover !== null && `${playerName(game.drawing, report.mover)} to move · `}
            {report.estimated && "about "}
            {number(report.roots)} of {count(report.roots + report.others, "candidate")}
          </span>
        </h3>
        {!told.length && (
          <p className="muted">
            {report.roots <= examples.length
              ? "There are too few to need a rule: learn them by sight."
              : report.summary}
          </p>
        )}
        {[...told, ...(told.length ? [] : report.shared.slice(0, 1))].map((each, i) => (
          <div className="chapter-concept" key={i}>
            {each.sketches.length > 0 && (
              <Link to={to}>
                <span className="unseen">The gallery of: {title}</span>
                <Sketches sketches={each.sketches} player={report.mover} />
              </Link>
            )}
            <div>
              <Words
                {...each}
                text={`${!told.length ? `All ${report.estimated ? "in the sample " : ""}have this, as do others: ` : i ? "Or: " : ""}${each.text}`}
              />
            </div>
          </div>
        ))}
        {told.length > 0 && <Scores {...report} base={report.base_rate} />}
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
