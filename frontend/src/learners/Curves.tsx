/** How often a learner keeps the game's value, label by label, as its experience grows. */
import { scaleLinear } from "d3-scale";
import { Link } from "../address/navigation";
import { lastGallery } from "../address/transitions";
import { item } from "../api/types";
import { gridLine, rule } from "../drawing/chart";
import { type Box, discs, polyline, type Shape, type Sheet } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { count, percent } from "../text/words";
import { LEARNERS, type Training } from "./training";

type Curve = Training["curves"][number];

const BOX: Box = { x: 0, y: 0, width: 240, height: 128 };
const PLOT: Box = { x: 34, y: 8, width: 198, height: 100 };

function curveShapes({ shares, chance }: Curve, experience: number[], unit: string): Shape[] {
  const most = Math.max(1, ...experience);
  const toX = scaleLinear([0, most], [PLOT.x, PLOT.x + PLOT.width]);
  const toY = scaleLinear([PLOT.y + PLOT.height, PLOT.y]);
  const points = shares.map((share, i) => ({ x: toX(item(experience, i)), y: toY(share) }));
  return [
    ...toY.ticks(2).flatMap((share) => gridLine(PLOT, toY(share), percent(share))),
    { d: rule(PLOT, toY(chance)), stroke: "muted", dash: [3, 4] },
    { d: polyline(points), stroke: "accent", width: 2 },
    { d: discs(points, 2.3), fill: "accent" },
    { text: "0", x: toX(0), y: toY(0) + 14, size: 10, fill: "muted", anchor: "middle" },
    { text: `${most} ${unit}`, x: toX(most), y: toY(0) + 14, size: 10, fill: "muted", anchor: "end" },
  ];
}

/** All the curves, four to a row, for a file. */
function curvesSheet({ curves, experience }: Training, title: string, unit: string): Sheet {
  return {
    title,
    box: { x: -10, y: -10, width: 4 * 250 + 10, height: Math.ceil(curves.length / 4) * 160 + 44 },
    shapes: [
      { text: title, x: 0, y: 10, size: 14, fill: "ink", bold: true },
      ...curves.map((curve, i): Shape => ({
        x: (i % 4) * 250,
        y: 50 + Math.floor(i / 4) * 160,
        shapes: [{ text: curve.title, x: 0, y: -6, size: 12, fill: "ink" }, ...curveShapes(curve, experience, unit)],
      })),
    ],
  };
}

export function Curves({ training }: { training: Training }) {
  const { address, game, folding } = useOpened();
  const { curves, experience, records } = training;
  const unit = training.learner === "concepts" ? "read" : "contests";
  const title = `${LEARNERS[training.learner]} on ${game.title}: how often it keeps the game's value`;
  useOffers(
    { title: "The curves", name: training.learner, sheet: () => curvesSheet(training, title, unit) },
    {
      title: "The shares behind them",
      name: training.learner,
      rows: () => [
        ["Experience", ...curves.map((curve) => curve.title)],
        ...experience.map((amount, i) => [amount, ...curves.map(({ shares }) => shares[i])]),
      ],
    },
  );
  return (
    <section>
      <h3>Against the truth</h3>
      <p className="muted">
        Where the choice of move matters, how often it keeps the game's value. The dashed line is a random player.
      </p>
      <ul className="curves">
        {curves.map((curve) => (
          <li key={curve.title}>
            <p>
              {curve.where.length ? (
                <Link to={lastGallery(address, folding, curve.where)}>{curve.title}</Link>
              ) : (
                curve.title
              )}{" "}
              <b>{percent(curve.shares.at(-1) ?? 0)}</b>
            </p>
            <Svg
              box={BOX}
              shapes={curveShapes(curve, experience, unit)}
              label={`${curve.title}: ${curve.shares.map((share) => percent(share)).join(", ")}, of ${count(curve.asked, "position")}`}
            />
          </li>
        ))}
      </ul>
      <p>
        {records.map(({ opponent, wins, draws, losses }) => (
          <span key={opponent}>
            Against {opponent} play it then wins {wins}, draws {draws} and loses {losses}.{" "}
          </span>
        ))}
      </p>
    </section>
  );
}
