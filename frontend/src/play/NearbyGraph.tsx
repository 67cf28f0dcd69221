import { amend, Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import { GraphView } from "../graph/GraphView";
import { useFigure } from "../graph/useFigure";
import { ViewSwitch } from "../map/controls";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { Waiting } from "../shell/notices";
import type { Move } from "./queries";

/** The graph around the position in play. Clicking a child makes its move. */
export function NearbyGraph({
  position,
  options,
  onMove,
}: {
  position: string;
  options: Move[];
  onMove(move: Move): void;
}) {
  const { address, space, game, folding } = useOpened("play");
  const scene = { step: address.step, focus: position, at: position };
  const { data: figure, error, isPlaceholderData } = useFigure(space, scene, game.drawing, folding.labels);
  function select(node: number | undefined) {
    const move =
      node === undefined
        ? undefined
        : options.find(({ board }) => board.notation === figure?.node(node).board.notation);
    if (move) onMove(move);
  }
  return (
    <div className="play-graph">
      <div className="explorer-bar">
        <ViewSwitch />
        <select
          aria-label="The graph's step"
          hidden={!!published}
          value={address.step}
          onChange={({ target }) => amend({ step: Number(target.value) })}
        >
          {folding.steps.map(({ name }, step) => (
            <option key={step} value={step}>
              {step ? `After step ${step}: ${name}` : "The graph, unfolded"}
            </option>
          ))}
        </select>
        {figure && !isPlaceholderData && !figure.picture.line.length && (
          <span className="muted">Folded away, below this.</span>
        )}
        <Link to={showPosition(address, folding, position)}>Explore</Link>
      </div>
      {figure ? (
        <GraphView
          name="The graph"
          figure={figure}
          busy={isPlaceholderData}
          legend={false}
          select={(node, byArrowKey) => byArrowKey || select(node)}
          activate={(_, node) => select(node)}
        />
      ) : error ? (
        <p className="notice muted">{error.message}</p>
      ) : (
        <Waiting>Drawing the graph…</Waiting>
      )}
    </div>
  );
}
