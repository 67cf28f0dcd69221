import { useId } from "react";
import type { Camera } from "../address/codecs";
import { describe } from "../board/BoardView";
import { boxAround } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import type { Figure } from "./figure";
import { handleKey } from "./keyboard";
import { legendOf } from "./legend";
import { type GraphActions, useCamera } from "./useCamera";
import "./graph.css";

const NONE = new Set<number>();
const BUTTON_ZOOM = 1.6;
const INSTRUCTIONS = "The arrow keys move between positions, and Enter zooms into a group.";

/** An invisible option over each node, for keyboards and screen readers. A large figure lists only the selected one. */
function NodeOptions({ id, figure, glowing }: { id: string; figure: Figure; glowing: Set<number> }) {
  const listed = figure.layout.kind === "dot" ? [...figure.picture.nodes.keys()] : [figure.selected ?? 0];
  return listed.map((index) => {
    const { x, y, width, height } = boxAround(figure.place(index), figure.size(index));
    const { board } = figure.node(index);
    const label = figure.label(index);
    const words = figure.style?.describe(index);
    return (
      <div
        key={index}
        id={`${id}-${index}`}
        role="option"
        aria-selected={index === figure.selected}
        aria-label={words ?? describe(figure.drawing, board, label)}
        title={label.collapse ? label.text : words}
        data-lit={glowing.has(index) || undefined}
        data-position={board.notation}
        style={{ left: x, top: y, width, height }}
      />
    );
  });
}

const Legend = ({ figure, far, glowingName }: { figure: Figure; far: boolean; glowingName?: string }) => (
  <ul className="legend" aria-label="Legend">
    {legendOf(figure, far).map(({ text, shapes }) => (
      <li key={text}>
        <Svg shapes={shapes} box={{ x: 0, y: 0, width: 16, height: 16 }} />
        {text}
      </li>
    ))}
    {glowingName && (
      <li>
        <i className="lit" />
        {glowingName}
      </li>
    )}
    {far && <li>Come closer to see the boards</li>}
  </ul>
);

export const ZoomButtons = ({ name, onZoom, onFit }: { name: string; onZoom(factor: number): void; onFit(): void }) => (
  <div className="zoom" role="group" aria-label={`Magnification of ${name}`}>
    <button aria-label="Farther" title="Farther (−)" onClick={() => onZoom(1 / BUTTON_ZOOM)}>
      −
    </button>
    <button aria-label="Closer" title="Closer (+)" onClick={() => onZoom(BUTTON_ZOOM)}>
      +
    </button>
    <button title="Fit the whole picture (0)" onClick={onFit}>
      Fit
    </button>
  </div>
);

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

/** A figure on a canvas, with its legend and zoom buttons. */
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
  const { surfaceRef, canvasRef, overlayRef, controllerRef, far, moving } = useCamera(figure, view, glowing, actions);
  return (
    <div
      className="graph"
      data-nodes={figure.picture.nodes.length}
      data-edges={figure.picture.edges.length}
      aria-busy={busy || moving}
    >
      <div
        ref={surfaceRef}
        className="graph-surface"
        data-focus-fallback
        role="listbox"
        tabIndex={0}
        aria-label={`${name}. ${figure.style?.instructions ?? INSTRUCTIONS}`}
        aria-activedescendant={figure.selected === undefined ? undefined : `${id}-${figure.selected}`}
        onKeyDown={(event) => controllerRef.current && handleKey(event, figure, controllerRef.current, actions)}
      >
        <canvas ref={canvasRef} aria-hidden />
        <div ref={overlayRef} className="graph-options" role="presentation">
          <NodeOptions id={id} figure={figure} glowing={glowing} />
        </div>
      </div>
      <div className="graph-foot">
        {legend && <Legend figure={figure} far={far} glowingName={glowing.size ? glowingName : undefined} />}
        <ZoomButtons
          name={name}
          onZoom={(factor) => controllerRef.current?.zoomBy(factor)}
          onFit={() => controllerRef.current?.fit()}
        />
      </div>
    </div>
  );
}
