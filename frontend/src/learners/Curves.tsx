/** How often a learner keeps the game's value, label by label, as its experience grows. */
import { Link } from "../address/navigation";
import { lastGallery } from "../address/transitions";
import { item } from "../api/types";
import { type Box, discs, polyline, segment, type Shape } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { count, percent } from "../text/words";
import { LEARNERS, type Training } from "./training";

type Curve = Training["curves"][number];

const BOX: Box = { x: 0, y: 0, width: 240, height: 128 };
const [LEFT, RIGHT, TOP, FOOT] = [34, 232, 8, 108];

function shapesOf({ shares, chance }: Curve, experience: number[], unit: string): Shape[] {
  const most = Math.max(1, ...experience);
  const level = (share: number) => FOOT - share * (FOOT - TOP);
  const across = (share: number) => segment({ x: LEFT, y: level(share) }, { x: RIGHT, y: level(share) });
  const points = shares.map((share, i) => ({
    x: LEFT + (item(experience, i) / most) * (RIGHT - LEFT),
    y: level(share),
  }));
  return [
    ...[0, 0.5, 1].flatMap((share): Shape[] => [
      { d: across(share), stroke: "faint" },
      { text: percent(share), x: LEFT - 5, y: level(share) + 3.5, size: 10, fill: "muted", anchor: "end" },
    ]),
    { d: across(chance), stroke: "muted", dash: [3, 4] },
    { d: polyline(points), stroke: "accent", width: 2 },
    { d: discs(points, 2.3), fill: "accent" },
    { text: "0", x: LEFT, y: FOOT + 14, size: 10, fill: "muted", anchor: "middle" },
    { text: `${most} ${unit}`, x: RIGHT, y: FOOT + 14, size: 10, fill: "muted", anchor: "end" },
  ];
}

export function Curves({ training }: { training: Training }) {
  const { address, game, folding } = useOpened();
  const { curves, experience, records } = training;
  const unit = training.learner === "concepts" ? "read" : "contests";
  const title = `${LEARNERS[training.learner]} on ${game.title}: how often it keeps the game's value`;
  useOffers(
    {
      title: "The curves",
      name: training.learner,
      sheet: () => ({
        title,
        box: { x: -10, y: -10, width: 4 * 250 + 10, height: Math.ceil(curves.length / 4) * 160 + 44 },
        shapes: [
          { text: title, x: 0, y: 10, size: 14, fill: "ink", bold: true },
          ...curves.map((curve, i): Shape => ({
            x: (i % 4) * 250,
            y: 50 + Math.floor(i / 4) * 160,
            shapes: [{ text: curve.title, x: 0, y: -6, size: 12, fill: "ink" }, ...shapesOf(curve, experience, unit)],
          })),
        ],
      }),
    },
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
              shapes={shapesOf(curve, experience, unit)}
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
