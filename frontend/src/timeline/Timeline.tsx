import { useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { go } from "../address/navigation";
import { toStep } from "../address/transitions";
import { foldingQuery } from "../api/queries";
import { item, type Step } from "../api/types";
import { chart, plot } from "../drawing/chart";
import { Svg } from "../drawing/svg";
import { useOpened } from "../shell/context";
import { GameOptions } from "../shell/families";
import { useOffers } from "../shell/downloads";
import { useKeys, useSize } from "../shell/hooks";
import { brief, count } from "../text/words";
import { columnsOf, type Plotted, seriesOf } from "./series";
import "./timeline.css";

const AXIS = 44;
const PLOT_HEIGHT = 56;

function removal(steps: Step[], index: number): string {
  const [before, after] = [steps[index - 1], item(steps, index)];
  if (!before) return `${count(after.positions, "position")} and ${count(after.edges, "edge")}.`;
  if (!after.groups) return "Nothing matched.";
  if (after.positions > before.positions || after.edges > before.edges) {
    return `${count(after.groups, "group")} made; ${count(after.positions, "position")} and ${count(after.edges, "edge")} now.`;
  }
  const gone = `${count(before.positions - after.positions, "position")} and ${count(before.edges - after.edges, "edge")}`;
  return `${count(after.groups, "group")} made; ${gone} folded away; ${count(after.positions, "position")} left.`;
}

/** Steps on by itself, waiting for each picture to settle first. */
function usePlaying(settled: boolean): [boolean, () => void, () => void] {
  const { address, folding } = useOpened();
  const last = folding.steps.length - 1;
  const [wanted, setWanted] = useState(false);
  const advance = useEffectEvent(() => {
    go(toStep(address, Math.min(address.step + 1, last)), { replace: true });
    if (address.step + 1 >= last) setWanted(false);
  });
  useEffect(() => {
    if (!wanted || !settled) return;
    const timer = setTimeout(advance, last > 20 ? 600 : 1400);
    return () => clearTimeout(timer);
  }, [wanted, settled, address.step, last]);
  function toggle() {
    if (!wanted) go(toStep(address, address.step < last ? address.step + 1 : 0));
    setWanted(!wanted && address.step + 1 !== last);
  }
  return [wanted, toggle, () => setWanted(false)];
}

function useComparison(): { other?: Plotted; status?: string } {
  const { address, space, games } = useOpened();
  const title = games.find(({ id }) => id === address.compare)?.title ?? "The other recipe";
  const other = address.compare
    ? { ...space, game: address.compare, from: undefined }
    : { ...space, recipe: address.versus ?? "" };
  const { data, error } = useQuery({ ...foldingQuery(other), enabled: !!(address.compare ?? address.versus) });
  if (!address.compare && !address.versus) return {};
  return data ? { other: { title, steps: data.steps } } : { status: error?.message ?? `Folding ${title}…` };
}

export function Timeline({ settled }: { settled: boolean }) {
  const { address, game, games, folding } = useOpened();
  const { steps } = folding;
  const [playing, togglePlaying, pause] = usePlaying(settled);
  const { other, status } = useComparison();
  const [measure, { width }] = useSize<HTMLDivElement>();
  const own = { title: address.versus && !address.compare ? "This recipe" : game.title, steps };
  const columns = columnsOf(steps, other?.steps);
  const series = seriesOf(columns, own, other, address.step);
  const log = address.scale === "log";
  const pitch = (width - AXIS) / columns.length;
  const step = item(steps, address.step);

  function choose(index: number) {
    pause();
    if (steps[index]) go(toStep(address, index));
  }
  useKeys({ "[": () => choose(address.step - 1), "]": () => choose(address.step + 1), p: togglePlaying });

  function press(event: KeyboardEvent<HTMLElement>) {
    const next = { ArrowLeft: address.step - 1, ArrowRight: address.step + 1, Home: 0, End: steps.length - 1 }[
      event.key
    ];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    choose(next);
    event.currentTarget.querySelectorAll("button")[next]?.focus();
  }

  useOffers(
    {
      title: "The plot of positions and edges",
      name: "steps",
      sheet() {
        const title = `${game.title}${other ? ` and ${other.title}` : ""}: size after each step, symmetry ${folding.symmetry}`;
        const wide = Math.max(720, columns.length * 22);
        const { shapes, height } = chart(
          title,
          columns.map(({ name }) => name),
          "Step",
          seriesOf(columns, own, other),
          wide,
          log,
        );
        return { title, shapes, box: { x: 0, y: 0, width: wide, height } };
      },
    },
    {
      title: "The size after each step",
      name: "steps",
      rows: () => [
        ["Step", "Name", ...series.map(({ name }) => name)],
        ...columns.map((column, i) => [column.own, column.name, ...series.map(({ values }) => values[i])]),
      ],
    },
  );

  return (
    <section className="timeline" aria-label="Steps">
      <div className="timeline-head">
        <div className="timeline-text" aria-live={playing ? "off" : "polite"}>
          <h2>{address.step ? `Step ${address.step}: ${step.name}` : step.name}</h2> <span>{step.assumes}</span>{" "}
          <span className="muted">{removal(steps, address.step)}</span>
        </div>
        <div className="timeline-options">
          <select
            aria-label="Compare with another game"
            value={address.compare ?? ""}
            onChange={(event) => go({ ...address, compare: event.target.value || undefined })}
          >
            <option value="">{address.compare ? "No comparison" : "Compare with…"}</option>
            <GameOptions games={games.filter(({ id }) => id !== game.id || address.from)} />
          </select>
          <button aria-pressed={log} onClick={() => go({ ...address, scale: log ? "linear" : "log" })}>
            Log scale
          </button>
        </div>
      </div>
      <div className="timeline-body">
        <button
          className="play"
          aria-label={playing ? "Pause" : "Play the steps"}
          title="Play the steps (P)"
          disabled={steps.length < 2}
          onClick={togglePlaying}
        >
          <Svg
            box={{ x: 0, y: 0, width: 16, height: 16 }}
            shapes={[{ d: playing ? "M3 2h3.5v12H3zM9.5 2H13v12H9.5z" : "M4 1.5 15 8 4 14.5z", fill: "surface" }]}
          />
        </button>
        <div className="timeline-plot" ref={measure}>
          <div className="timeline-steps" role="radiogroup" aria-label="Step" style={{ left: AXIS }} onKeyDown={press}>
            {columns.map(({ name, own: index }, column) => {
              const size = steps[index ?? -1];
              const chosen = index === address.step;
              if (index === undefined || !size)
                return (
                  <div key={column} title={name}>
                    {pitch >= 84 && <span>{name}</span>}
                  </div>
                );
              const words = `${name}: ${count(size.positions, "position")}, ${count(size.edges, "edge")}`;
              return (
                <button
                  key={column}
                  role="radio"
                  aria-checked={chosen}
                  aria-label={words}
                  title={words}
                  tabIndex={chosen ? 0 : -1}
                  onClick={() => choose(index)}
                >
                  <span>
                    {pitch >= 84 ? name : pitch >= 22 || index % (5 * Math.ceil(5 / pitch)) === 0 ? index : ""}
                  </span>
                  {pitch >= 34 && (
                    <small>
                      {pitch >= 84 ? `${brief(size.positions)} · ${brief(size.edges)}` : brief(size.positions)}
                    </small>
                  )}
                </button>
              );
            })}
          </div>
          {width > 0 && (
            <Svg
              box={{ x: 0, y: 0, width, height: PLOT_HEIGHT + 12 }}
              shapes={plot(series, columns.length, { x: AXIS, y: 8, width: width - AXIS, height: PLOT_HEIGHT }, log)}
            />
          )}
          <ul className="timeline-key" aria-label="The plot's key">
            {series.map(({ name, colour, line }) => (
              <li key={name}>
                <i className={line} style={{ color: `var(--${colour})` }} />
                {name}
              </li>
            ))}
            {status && <li aria-live="polite">{status}</li>}
          </ul>
        </div>
      </div>
    </section>
  );
}
