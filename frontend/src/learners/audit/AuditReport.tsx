/** Where a policy gives up the value, what those positions share, and how to beat it. */
import { Link } from "../../address/navigation";
import { lastGallery } from "../../address/transitions";
import type { Schemas } from "../../api/types";
import { GameReplay } from "../../board/GameReplay";
import { Scores, Words } from "../../concepts/parts";
import { useOpened } from "../../shell/context";
import { useOffers } from "../../shell/downloads";
import { number, percent } from "../../text/words";
import { Blunders } from "./Blunders";
import type { Audit } from "./queries";
import "./audit.css";

const ENDINGS = { loss: "It has lost.", draw: "The win is gone.", repetition: "This position has been seen before." };

function Share({ count: { blunders, positions, rate } }: { count: Schemas["BlunderCount"] }) {
  if (!positions) return <td className="muted">none reached</td>;
  return (
    <td className={blunders ? undefined : "muted"}>
      {number(blunders)} of {number(positions)} {blunders > 0 && <b>{percent(rate)}</b>}
    </td>
  );
}

function ByLabel({ audit }: { audit: Audit }) {
  const { address, folding } = useOpened();
  const faulty = audit.labels.filter((label) => label.everywhere.blunders || label.own_play.blunders);
  const sound = audit.labels.length - faulty.length;
  return (
    <section>
      <h3>Blunders by label</h3>
      <p className="muted">
        Of the positions in which it could go wrong. The percentage is its chance of doing so.
        {sound > 0 && ` It makes no blunder under the other ${sound === 1 ? "label" : `${number(sound)} labels`}.`}
      </p>
      <div className="audit-labels" role="region" aria-label="Blunders by label" tabIndex={0}>
        <table className="figures">
          <thead>
            <tr>
              <th>Label</th>
              <th>All positions</th>
              <th>Its own play</th>
            </tr>
          </thead>
          <tbody>
            {[{ ...audit, text: "Every label", name: null }, ...faulty].map(
              ({ text, name, everywhere, own_play }, i) => (
                <tr key={i}>
                  <th>{name ? <Link to={lastGallery(address, folding, [`label=${name}`])}>{text}</Link> : text}</th>
                  <Share count={everywhere} />
                  <Share count={own_play} />
                </tr>
              ),
            )}
          </tbody>
        </table>
      </div>
    </section>
  );
}

function Shared({ report }: { report: NonNullable<Audit["concepts"]> }) {
  const concepts = [...report.concepts, ...report.shared];
  return (
    <section>
      <h3>What its blunders share</h3>
      <p className="muted">{report.summary}</p>
      <ul className="audit-concepts">
        {concepts.map((concept, i) => (
          <li key={i}>
            <Words {...concept} />
            <Scores precision={concept.precision} recall={concept.recall} base={report.base_rate} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function Defeat({ defeat }: { defeat: Schemas["PolicyDefeat"] }) {
  const { drawing } = useOpened().game;
  const mistake = defeat.moves.findIndex((move) => move.is_blunder);
  return (
    <li>
      <h4>{defeat.text}</h4>
      <GameReplay
        drawing={drawing}
        start={defeat.board}
        moves={defeat.moves.map(({ mark, move, board }) => ({ ...mark, move, board }))}
        mistake={mistake < 0 ? null : mistake}
        ending={ENDINGS[defeat.end]}
      />
    </li>
  );
}

export function AuditReport({ audit }: { audit: Audit }) {
  const { blunders, concepts, defeats, labels } = audit;
  useOffers(
    {
      title: "Blunders by label",
      name: "audit",
      rows: () => [
        ["label", "positions", "blunders", "rate", "own_play_positions", "own_play_blunders", "own_play_rate"],
        ...labels.map(({ text, everywhere, own_play }) => [
          text,
          ...[everywhere, own_play].flatMap((count) => [count.positions, count.blunders, count.rate]),
        ]),
      ],
    },
    {
      title: "The blunders listed",
      name: "blunders",
      rows: () => [
        ["position", "value", "move", "result", "chance", "best_moves", "label", "in_own_play"],
        ...blunders.map((each) => [
          ...[each.position, each.value, each.move, each.result, each.chance],
          ...[each.best_moves.join(" "), each.label, String(each.in_own_play)],
        ]),
      ],
    },
  );
  return (
    <>
      <section>
        <h3>Against the exact values</h3>
        <p role="status">{audit.summary}</p>
        {audit.notes.map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
      </section>
      {concepts && <Shared report={concepts} />}
      {defeats.length > 0 && (
        <section>
          <h3>The shortest game that beats it</h3>
          <ul className="audit-defeats">
            {defeats.map((defeat) => (
              <Defeat key={defeat.player} defeat={defeat} />
            ))}
          </ul>
        </section>
      )}
      {blunders.length > 0 && (
        <>
          <ByLabel audit={audit} />
          <Blunders audit={audit} />
        </>
      )}
    </>
  );
}
