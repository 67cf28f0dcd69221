import { useQueries, type UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { openPage } from "../address/address";
import type { Camera } from "../address/codecs";
import { Link } from "../address/navigation";
import type { Schemas } from "../api/types";
import { ColourMenu, NoMap, ViewSwitch } from "../map/controls";
import { MapView } from "../map/MapView";
import { pointsQuery, useMapScene } from "../map/queries";
import { useOpened } from "../shell/context";
import { useHeld } from "../shell/hooks";
import type { Move } from "./queries";

/** Positions are asked for in runs, so that a long game's addresses stay short and its earlier replies are kept. */
const RUN = 20;

function joinPoints(replies: UseQueryResult<Schemas["MapPoints"]>[]) {
  const points = replies.flatMap(({ data }) => data?.points ?? []).filter((point) => point !== null);
  return { points, pending: replies.some(({ isPending }) => isPending) };
}

/** The points of some positions. The last stay until the next are known. */
function usePoints(positions: string[], enabled: boolean) {
  const { space } = useOpened();
  const runs = Array.from({ length: Math.ceil(positions.length / RUN) }, (_, run) =>
    positions.slice(run * RUN, (run + 1) * RUN),
  );
  const { points, pending } = useQueries({
    queries: runs.map((run) => ({ ...pointsQuery(space, run), enabled })),
    combine: joinPoints,
  });
  const held = useHeld(points.join(), !pending);
  return { points: useMemo(() => (held ? held.split(",").map(Number) : []), [held]), pending };
}

interface Props {
  /** The positions that play has passed through, and the one that it is at. */
  positions: string[];
  options: Move[];
  onMove(move: Move): void;
}

/** The game's trail on the map. Clicking a neighbour makes its move, and hints light the solution. */
export function PlayMap({ positions, options, onMove }: Props) {
  const { address } = useOpened("play");
  const [camera, setCamera] = useState<Camera>();
  const { data: scene, error, isPlaceholderData } = useMapScene({ step: 0, in: [] }, address.hints === "on");
  const trail = usePoints(positions, !!scene);
  const children = usePoints(
    options.map(({ board }) => board.notation),
    !!scene,
  );
  const here = trail.points.at(-1);
  return (
    <div className="play-graph play-map">
      <div className="explorer-bar">
        <ViewSwitch />
        {scene && <ColourMenu scene={scene} />}
        <Link to={{ ...openPage(address, "graph"), step: 0, at: positions.at(-1) }}>Explore</Link>
      </div>
      {scene && !error ? (
        <MapView
          scene={scene}
          camera={camera}
          selected={here === undefined ? undefined : { kind: "point", index: here }}
          trail={trail.points}
          busy={isPlaceholderData || trail.pending || children.pending}
          onSelect={(chosen) => {
            const move = chosen && !children.pending && options[children.points.indexOf(chosen.target.index)];
            if (move) onMove(move);
          }}
          onCamera={setCamera}
        />
      ) : (
        <NoMap error={error} />
      )}
    </div>
  );
}
