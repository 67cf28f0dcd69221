import { useQuery } from "@tanstack/react-query";
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import { ErrorNotice, Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { addressOfPainting, paintingOf, resizeBoard } from "./painting";
import { type EyeShape, type Collection, shapesQuery } from "./queries";
import { MarkedBoard } from "./Result";

const COLLECTIONS: [Collection, string][] = [
  ["small", "Up to four points"],
  ["five", "Five points"],
  ["classic", "The corner, and a seki"],
  ["six", "Six points"],
];

function summary({ attacked, defended }: EyeShape): string {
  if (attacked.status === defended.status) return capital(attacked.status);
  if (attacked.status === "dead" && defended.status === "alive") return "First to play succeeds";
  return `${capital(attacked.status)}, or ${defended.status} if white starts`;
}

/** Those that can be attacked come first, and then those with names. */
const rank = (shape: EyeShape): number => 2 * Number(shape.attacked.status === "alive") + Number(!shape.named);

function Card({ shape }: { shape: EyeShape }) {
  const { title, board } = shape.problem;
  // With room around it, a gap in the wall does not make the wall look like the enclosed group.
  const side = board.indexOf("/") > 9 ? 13 : 9;
  return (
    <li className="go-shape">
      <MarkedBoard drawing={shape.drawing} board={shape.board} points={shape.vital} />
      <h4>
        <Link to={addressOf(shape.name)}>{title}</Link>
      </h4>
      <p className={shape.vital.length ? "go-vital" : `go-${shape.attacked.status}`}>
        {summary(shape)}
        {shape.vital.length > 0 && <span className="unseen">. Vital: {shape.vital.join(", ")}</span>}
      </p>
      <Link
        className="go-edit"
        to={addressOfPainting(resizeBoard(paintingOf(shape.problem), side))}
        aria-label={`Edit ${title}`}
        onClickCapture={(event) => event.ctrlKey || event.metaKey || scrollTo(0, 0)}
      >
        Edit
      </Link>
    </li>
  );
}

function Shapes({ collection, heading }: { collection: Collection; heading: string }) {
  const { data, error } = useQuery(shapesQuery(collection));
  return (
    <>
      <h3>{heading}</h3>
      {error && <ErrorNotice error={error} />}
      {!data && !error && <Waiting>Solving the shapes…</Waiting>}
      <ul className="go-shapes">
        {data
          ?.toSorted((a, b) => rank(a) - rank(b))
          .map((shape) => (
            <Card key={shape.name} shape={shape} />
          ))}
      </ul>
    </>
  );
}

export function ShapeLibrary() {
  return (
    <section className="go-library" aria-label="Eye shapes">
      <h2>Eye shapes</h2>
      <p className="muted">
        Every eye space of up to six points on the side, solved. White defends, with no liberties outside. A green dot
        is a vital point. Open a shape to see why.
      </p>
      {COLLECTIONS.map(([collection, heading]) => (
        <Shapes key={collection} collection={collection} heading={heading} />
      ))}
    </section>
  );
}
