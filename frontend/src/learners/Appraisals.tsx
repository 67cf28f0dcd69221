/** Each learned pattern, scored, beside the nearest concept that Statefold found. */
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { lastGallery } from "../address/transitions";
import type { Schemas } from "../api/types";
import { Scores, Sketches } from "../concepts/parts";
import { conceptOf } from "../concepts/queries";
import { useOpened } from "../shell/context";
import { percent } from "../text/words";
import type { Training } from "./training";

function Placed({ placed, heading, text }: { placed: Schemas["ScoredConcept"]; heading: string; text: string }) {
  const { address, folding } = useOpened();
  const { label, title, mover, base_rate, told } = placed;
  const painting = pack({ signs: conceptOf(told).signs });
  return (
    <div className="placed">
      <Sketches sketches={told.sketches} player={mover} />
      <div>
        <h4>{heading}</h4>
        <p>{text}</p>
        <p className="muted">
          As a sign of <Link to={{ ...lastGallery(address, folding, [`label=${label}`]), painting }}>{title}</Link>:
        </p>
        <Scores {...told} base={base_rate} />
      </div>
    </div>
  );
}

export function Appraisals({ training: { patterns, pattern_count } }: { training: Training }) {
  if (!patterns.length) return null;
  return (
    <section>
      <h3>Its patterns, beside Statefold's</h3>
      <p className="muted">
        Each is scored against the label that it tells best.
        {pattern_count > patterns.length && ` These are the first ${patterns.length} of ${pattern_count}.`}
      </p>
      <ul className="appraisals">
        {patterns.map(({ name, text, own, nearest, overlap }, i) => (
          <li key={i}>
            {own ? (
              <Placed placed={own} heading={name} text={text} />
            ) : (
              <p>
                {name}: {text}
              </p>
            )}
            {nearest ? (
              <Placed
                placed={nearest}
                heading={`Nearest found: ${percent(overlap)} overlap`}
                text={`${nearest.told.text}.`}
              />
            ) : (
              <p className="muted">No concept that Statefold found shares a position with it.</p>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
