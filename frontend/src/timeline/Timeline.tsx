import { useQuery } from "@tanstack/react-query";
import { type CSSProperties, useMemo } from "react";
import { go } from "../address/navigation";
import { toStep } from "../address/transitions";
import { foldingQuery } from "../api/queries";
import { item, type Step } from "../api/types";
import { compareHref } from "../compare/address";
import { chart, plot } from "../drawing/chart";
import { Svg } from "../drawing/svg";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { GameOptions } from "../shell/families";
import { useOffers } from "../shell/downloads";
import { useKeys, useSize } from "../shell/hooks";
import { count, distinctTitles, number } from "../text/words";
import { type Column, columnsOf, type Plotted, sampled, seriesOf } from "./series";
import { StepButtons, StepSlider } from "./StepPickers";
import { usePlaying } from "./usePlaying";
import "./timeline.css";

/** The room left of the plot. Beside a slider, it also holds the step's number. */
const AXIS = { buttons: 44, slider: 78 };
const PLOT_HEIGHT = 56;
/** The narrowest button for a step, in pixels: on a plot of a phone's width, and on a wider one. */
const LEAST_PITCH = { narrow: 24, wide: 16 };
const NARROW = 480;
/** A plot of more steps draws an even sample of them. The table has them all. */
const MOST_PLOTTED = 100;
/** No game has this name. */
const ANY_OTHER = "?";
const ICON = { x: 0, y: 0, width: 16, height: 16 };

function removal(steps: Step[], index: number): string {
  const before = steps[index - 1];
  const after = item(steps, index);
  if (!before) return `${count(after.positions, "position")} and ${count(after.edges, "edge")}.`;
  if (!after.groups) return "Nothing matched.";
  if (after.positions > before.positions || after.edges > before.edges) {
    return `${count(after.groups, "group")} made; ${count(after.positions, "position")} and ${count(after.edges, "edge")} now.`;
  }
  const gone = `${count(before.positions - after.positions, "position")} and ${count(before.edges - after.edges, "edge")}`;
  return `${count(after.groups, "group")} made; ${gone} folded away; ${count(after.positions, "position")} left.`;
}

function StepArrow({ name, d, enabled, onClick }: { name: string; d: string; enabled: boolean; onClick(): void }) {
  // It is not `disabled`, so that it keeps the focus at the last step.
  return (
    <button className="step-arrow" aria-label={name} title={name} aria-disabled={!enabled} onClick={onClick}>
      <Svg box={ICON} shapes={[{ d, stroke: "ink", width: 1.8 }]} />
    </button>
  );
}

function useComparison(): { other?: Plotted; status?: string } {
  const { address, space, games } = useOpened();
  const title = games.find(({ id }) => id === address.compare)?.title ?? "The other recipe";
  const other = address.compare
    ? { ...space, game: address.compare, from: undefined, strategy: undefined }
    : { ...space, recipe: address.versus ?? "" };
  const { data, error } = useQuery({ ...foldingQuery(other), enabled: !!(address.compare ?? address.versus) });
  if (!address.compare && !address.versus) return {};
  return data ? { other: { title, steps: data.steps } } : { status: error?.message ?? `Folding ${title}…` };
}

function PlotOptions() {
  const { address, game, games } = useOpened();
  const log = address.scale === "log";
  return (
    <div className="timeline-options">
      <select
        aria-label="Compare with another game"
        hidden={!!published}
        value={address.compare ?? ""}
        onChange={({ target: { value } }) =>
          go(
            value === ANY_OTHER
              ? compareHref({ first: game.id, second: address.compare })
              : { ...address, compare: value || undefined },
          )
        }
      >
        <option value="">{address.compare ? "No comparison" : "Compare with…"}</option>
        <option value={ANY_OTHER}>
          {address.compare ? "See their figures side by side…" : "Any game, level or graph…"}
        </option>
        <GameOptions games={games.filter(({ id }) => id !== game.id || address.from)} />
      </select>
      <button aria-pressed={log} onClick={() => go({ ...address, scale: log ? "linear" : "log" })}>
        Log scale
      </button>
    </div>
  );
}

/** Offers the plot of the `plotted` columns, and the table of them all. */
function useStepOffers(columns: Column[], plotted: Column[], own: Plotted, other?: Plotted): void {
  const { address, game, folding } = useOpened();
  const log = address.scale === "log";
  useOffers(
    {
      title: "The plot of positions and edges",
      name: "steps",
      sheet() {
        const which = plotted === columns ? "each step" : `${plotted.length} of ${number(columns.length)} steps`;
        const title = `${other && address.compare ? own.title : game.title}${other ? ` and ${other.title}` : ""}: size after ${which}, symmetry ${folding.symmetry}`;
        const wide = Math.max(720, plotted.length * 22);
        const { shapes, height } = chart(
          title,
          plotted.map(({ name }) => name),
          "Step",
          seriesOf(plotted, own, other),
          wide,
          log,
        );
        return { title, shapes, box: { x: 0, y: 0, width: wide, height } };
      },
    },
    {
      title: "The size after each step",
      name: "steps",
      rows() {
        const whole = seriesOf(columns, own, other);
        return [
          ["Step", "Name", ...whole.map(({ name }) => name)],
          ...columns.map((column, i) => [column.own, column.name, ...whole.map(({ values }) => values[i])]),
        ];
      },
    },
  );
}

export function Timeline({ settled }: { settled: boolean }) {
  const { address, game, folding } = useOpened();
  const { steps } = folding;
  const { playing, toggle: togglePlaying, pause } = usePlaying(settled);
  const { other: compared, status } = useComparison();
  const [measure, { width }] = useSize<HTMLDivElement>();
  const ownTitle = address.versus && !address.compare ? "This recipe" : game.title;
  const titles = compared && distinctTitles(ownTitle, compared.title);
  const own = { title: titles?.[0] ?? ownTitle, steps };
  const other = compared && titles && { ...compared, title: titles[1] };
  const otherSteps = compared?.steps;
  const columns = useMemo(() => columnsOf(steps, otherSteps), [steps, otherSteps]);
  const plotted = sampled(columns, MOST_PLOTTED);
  const series = seriesOf(plotted, own, other, address.step);
  const log = address.scale === "log";
  const pitch = (width - AXIS.buttons) / columns.length;
  const roomy = pitch >= LEAST_PITCH[width < NARROW ? "narrow" : "wide"];
  const axis = roomy ? AXIS.buttons : AXIS.slider;
  const step = item(steps, address.step);

  function choose(index: number) {
    pause();
    if (steps[index]) go(toStep(address, index));
  }
  const previous = () => choose(address.step - 1);
  const next = () => choose(address.step + 1);
  useKeys({ "[": previous, "]": next, p: togglePlaying });
  useStepOffers(columns, plotted, own, other);

  return (
    <section className="timeline" aria-label="Steps">
      <div className="timeline-head">
        <div className="timeline-text" aria-live={playing ? "off" : "polite"}>
          <h2>{address.step ? `Step ${address.step}: ${step.name}` : step.name}</h2>{" "}
          <p>
            {address.strategy && !address.step
              ? "The strategy’s player makes only the moves that it allows."
              : step.assumes}{" "}
            <span className="muted">{removal(steps, address.step)}</span>
          </p>
        </div>
        <PlotOptions />
      </div>
      <div className="timeline-body">
        <div className="timeline-controls">
          <StepArrow name="Previous step" d="M10 3 5 8l5 5" enabled={address.step > 0} onClick={previous} />
          <button
            className="play"
            aria-label={playing ? "Pause" : "Play the steps"}
            title="Play the steps (P)"
            disabled={steps.length < 2}
            onClick={togglePlaying}
          >
            <Svg
              box={ICON}
              shapes={[{ d: playing ? "M3 2h3.5v12H3zM9.5 2H13v12H9.5z" : "M4 1.5 15 8 4 14.5z", fill: "surface" }]}
            />
          </button>
          <StepArrow name="Next step" d="m6 3 5 5-5 5" enabled={address.step < steps.length - 1} onClick={next} />
        </div>
        <div className="timeline-plot" ref={measure} style={{ "--axis": `${axis}px` } as CSSProperties}>
          {roomy ? (
            <StepButtons steps={steps} current={address.step} choose={choose} columns={columns} pitch={pitch} />
          ) : (
            <StepSlider steps={steps} current={address.step} choose={choose} />
          )}
          {width > 0 && (
            <Svg
              box={{ x: 0, y: 0, width, height: PLOT_HEIGHT + 12 }}
              shapes={plot(series, plotted.length, { x: axis, y: 8, width: width - axis, height: PLOT_HEIGHT }, log)}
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
