/** What can be said of a design before it is solved: its size and its symmetries. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type Drawing, type Game, item, type Schemas } from "../api/types";
import { BOARD_BOX } from "../board/BoardView";
import { geometry } from "../board/shapes";
import { arrowhead, between, circle, segment, type Shape } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { plainMessage } from "../editor/fields";
import { count, number } from "../text/words";
import { sizeQuery, symmetriesQuery } from "./queries";

const MOST_DRAWN = 23;
const rounded = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 2,
});

export function Size({ game }: { game: Game }) {
  const { data, error, isFetching } = useQuery({ ...sizeQuery(game.id), placeholderData: keepPreviousData });
  const over = data && data.classes > data.limit;
  return (
    <section className="size" aria-busy={isFetching}>
      <h2>Size</h2>
      {!data ? (
        <p className="muted">{error ? plainMessage(error) : "Counting…"}</p>
      ) : data.exact ? (
        <p>
          <b>{count(data.positions, "position")}</b> in {count(data.classes, "class", "classes")}, counted exactly.
        </p>
      ) : !data.sampled ? (
        <p>
          <b>More than {count(data.found, "class", "classes")}</b>, and at most about {rounded.format(data.positions)}{" "}
          positions, which is every way to arrange the pieces.
        </p>
      ) : (
        <p>
          <b>Up to about {rounded.format(data.positions)} positions</b> in {rounded.format(data.classes)} classes,
          estimated from a sample.
        </p>
      )}
      {over && (
        <p className="fault" role="status">
          That {data.found > data.limit ? "passes" : "may pass"} this server's limit of {number(data.limit)} classes.
          Try fewer points or pieces, or a later start.
        </p>
      )}
    </section>
  );
}

type Renaming = Schemas["Renaming"];

function arrowsOf(drawing: Drawing, { images, simple }: Renaming): Shape[] {
  const { points, lattice } = geometry(drawing);
  const colour = simple ? "accent" : "second";
  const moves = images.flatMap((image, point): Shape[] => {
    const from = item(points, point);
    const to = item(points, image);
    if (image === point) return [{ d: circle(from, 4), fill: colour }];
    return [
      { d: segment(from, between(from, to, 0.95)), stroke: colour, width: 1.4, opacity: 0.7 },
      { d: arrowhead(from, to, 8), fill: colour },
    ];
  });
  return [...lattice, ...moves];
}

/** A symmetry that keeps the drawing's shape is a flip if it reverses a triangle of points, and else a turn. */
function nameOf({ points }: Drawing, { images, simple }: Renaming): string {
  if (!simple) return "Reshape";
  const middle = (axis: "x" | "y") => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const spokes = points.map(({ x, y }) => ({ x: x - middle("x"), y: y - middle("y") }));
  const moment = (from: "x" | "y", to: "x" | "y") =>
    spokes.reduce((sum, spoke, i) => sum + spoke[from] * item(spokes, item(images, i))[to], 0);
  const xx = moment("x", "x");
  const xy = moment("x", "y");
  const yx = moment("y", "x");
  const yy = moment("y", "y");
  if (xx * yy - xy * yx < 1e-9) return "Flip";
  return `Turn ${Math.round((Math.atan2(xy - yx, xx + yy) * 180) / Math.PI + 360) % 360}°`;
}

export function Symmetries({ game }: { game: Game }) {
  const { data, isFetching } = useQuery({ ...symmetriesQuery(game.id), placeholderData: keepPreviousData });
  const { drawing } = game;
  const all = data?.symmetries.filter(({ images }) => images.length === drawing.points.length) ?? [];
  const byName = (a: Renaming, b: Renaming) =>
    nameOf(drawing, a).localeCompare(nameOf(drawing, b), "en", { numeric: true });
  const others = all.slice(1).toSorted((a, b) => Number(b.simple) - Number(a.simple) || byName(a, b));
  const reshaping = others.filter(({ simple }) => !simple).length;
  return (
    <section aria-busy={isFetching}>
      <h2>Symmetries</h2>
      {all.length > 0 && (
        <p>
          <b>{count(all.length, "symmetry", "symmetries")}</b>
          {others.length ? ", counting the one that moves nothing." : ": the one that moves nothing."}
          {reshaping > 0 && ` ${number(reshaping)} ${reshaping > 1 ? "are" : "is"} no turn or flip of the drawing.`}
          {!data?.complete && " The board has too many to use, so these are only its turns and flips."}
        </p>
      )}
      <ul className="symmetries">
        {others.slice(0, MOST_DRAWN).map((each, i) => (
          <li key={i}>
            <Svg
              box={BOARD_BOX}
              shapes={arrowsOf(drawing, each)}
              label={each.images
                .flatMap((to, from) =>
                  to === from ? [] : `${item(drawing.points, from).name} to ${item(drawing.points, to).name}`,
                )
                .join(", ")}
            />
            {nameOf(drawing, each)}
          </li>
        ))}
        {others.length > MOST_DRAWN && <li>{number(others.length - MOST_DRAWN)} more</li>}
      </ul>
    </section>
  );
}
