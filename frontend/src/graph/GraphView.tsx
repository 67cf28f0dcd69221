import { type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import type { Camera } from "../address/codecs";
import { item } from "../api/types";
import { describe } from "../board/BoardView";
import { Svg } from "../drawing/svg";
import { ARROWS } from "../shell/hooks";
import { Controls, type Reports } from "./controls";
import type { Figure } from "./figure";
import { NODE } from "./layout";
import { legendOf } from "./legend";
import { isFar } from "./painter";
import type { Target } from "./stage";
import "./graph.css";

interface GraphActions {
  /** `walked` says that the arrow keys did it. */
  select(node: number | undefined, walked?: boolean): void;
  activate(figure: Figure, node: number): void;
  more?(node: number): void;
  collapse?(cluster: number): void;
  camera?(camera: Camera | undefined): void;
}

interface Props extends GraphActions {
  name: string;
  figure: Figure;
  /** The camera that belongs with this figure. */
  view?: Camera;
  glowing?: Set<number>;
  /** What the legend calls the glowing nodes. */
  glowingName?: string;
  legend?: boolean;
  busy?: boolean;
}

const SIDEWAYS: Record<string, string> = {
  ArrowLeft: "ArrowUp",
  ArrowRight: "ArrowDown",
  ArrowUp: "ArrowLeft",
  ArrowDown: "ArrowRight",
};
const ZOOMS: Record<string, number> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const NOWHERE = { x: 0, y: 0 };
const NONE = new Set<number>();

/** The node that an arrow key leads to: up the line, down to the nearest child, or along the layer. */
function neighbour(figure: Figure, node: number, pressed: string): number | undefined {
  const { layers, sideways } = figure.layout;
  const key = (sideways && SIDEWAYS[pressed]) || pressed;
  const along = (other: number) => figure.place(other)[sideways ? "y" : "x"];
  const distance = (other: number) => Math.abs(along(other) - along(node));
  if (key === "ArrowUp") return figure.picture.line.at(-2);
  if (key === "ArrowDown") return item(figure.children, node).toSorted((a, b) => distance(a) - distance(b))[0];
  const row = layers.flatMap((layer, other) => (layer === layers[node] ? [other] : []));
  row.sort((a, b) => along(a) - along(b) || figure.place(a).y - figure.place(b).y);
  return row[row.indexOf(node) + (key === "ArrowRight" ? 1 : -1)];
}

/** A canvas draws the figure. Over it lies a list of its nodes, for keyboards and screen readers. */
export function GraphView({
  name,
  figure,
  view,
  glowing = NONE,
  glowingName = "Matches",
  legend = true,
  busy = false,
  ...actions
}: Props) {
  const id = useId();
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const options = useRef<HTMLDivElement>(null);
  const controls = useRef<Controls>(null);
  const reports = useRef<Reports>(null);
  const [far, setFar] = useState(false);
  const [restingAt, setRestingAt] = useState<Figure>();
  const selected = figure.picture.line.at(-1);

  useLayoutEffect(() => {
    reports.current = {
      tap(target?: Target) {
        if (target?.kind === "stub") actions.more?.(target.index);
        else if (target?.kind === "cluster") actions.collapse?.(target.index);
        else actions.select(target?.index);
      },
      activate: actions.activate,
      camera: (camera) => actions.camera?.(camera),
      painted(shot, moving) {
        const { x, y, scale } = shot.view;
        options.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${scale})`);
        setFar(isFar(shot.figure, scale));
        setRestingAt(moving ? undefined : shot.figure);
      },
    };
  });
  useLayoutEffect(() => {
    if (!surface.current || !canvas.current) return;
    const made = (controls.current = new Controls(surface.current, canvas.current, () => reports.current as Reports));
    return () => made.close();
  }, []);
  useLayoutEffect(() => controls.current?.show(figure, view), [figure, view]);
  useEffect(() => controls.current?.stage.glow(glowing), [glowing]);

  function press(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [pan, zoom] = [ARROWS[event.key], ZOOMS[event.key]];
    if (pan && event.shiftKey) controls.current?.move({ x: pan[0] * -120, y: pan[1] * -120 }, 1);
    else if (zoom) controls.current?.move(NOWHERE, zoom);
    else if (event.key === " " && selected !== undefined) actions.select(selected);
    else if (event.key === "0") controls.current?.fit();
    else if (event.key === "Enter" && selected !== undefined) actions.activate(figure, selected);
    else if (pan) {
      const next = selected === undefined ? 0 : neighbour(figure, selected, event.key);
      if (next !== undefined) actions.select(next, true);
      else if (selected !== undefined && event.key === "ArrowDown" && figure.node(selected).more)
        actions.more?.(selected);
    } else return;
    event.preventDefault();
  }

  const listed = figure.layout.kind === "dot" ? figure.picture.nodes.map((_, index) => index) : [selected ?? 0];
  return (
    <div
      className="graph"
      data-nodes={figure.picture.nodes.length}
      data-edges={figure.picture.edges.length}
      aria-busy={busy || restingAt !== figure}
    >
      <div
        ref={surface}
        className="graph-surface"
        data-focus-fallback
        role="listbox"
        tabIndex={0}
        aria-label={`${name}. The arrow keys move between positions, and Enter zooms into a group.`}
        aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
        onKeyDown={press}
      >
        <canvas ref={canvas} aria-hidden />
        <div ref={options} className="graph-options" role="presentation">
          {listed.map((index) => {
            const { x, y } = figure.place(index);
            const { board } = figure.node(index);
            return (
              <div
                key={index}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === selected}
                aria-label={describe(figure.drawing, board, figure.label(index))}
                title={figure.label(index).collapse ? figure.label(index).text : undefined}
                data-lit={glowing.has(index) || undefined}
                data-position={board.notation}
                style={{ left: x - NODE / 2, top: y - NODE / 2, width: NODE, height: NODE }}
              />
            );
          })}
        </div>
      </div>
      <div className="graph-foot">
        {legend && (
          <ul className="legend" aria-label="Legend">
            {legendOf(figure, far).map(({ text, shapes }) => (
              <li key={text}>
                <Svg shapes={shapes} box={{ x: 0, y: 0, width: 16, height: 16 }} />
                {text}
              </li>
            ))}
            {glowing.size > 0 && (
              <li>
                <i className="lit" />
                {glowingName}
              </li>
            )}
            {far && <li>Come closer to see the boards</li>}
          </ul>
        )}
        <div className="zoom" role="group" aria-label={`Magnification of ${name}`}>
          <button aria-label="Farther" title="Farther (−)" onClick={() => controls.current?.move(NOWHERE, 1 / 1.6)}>
            −
          </button>
          <button aria-label="Closer" title="Closer (+)" onClick={() => controls.current?.move(NOWHERE, 1.6)}>
            +
          </button>
          <button title="Fit the whole picture (0)" onClick={() => controls.current?.fit()}>
            Fit
          </button>
        </div>
      </div>
    </div>
  );
}
