import { useQuery } from "@tanstack/react-query";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "react";
import type { Camera } from "../address/codecs";
import { type Board, item } from "../api/types";
import { BoardView, describe } from "../board/BoardView";
import type { Point } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { ZoomButtons } from "../graph/GraphView";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { capital, count } from "../text/words";
import { MapBoards } from "./boards";
import { MapCamera, type MapEvents } from "./camera";
import { handleMapKey } from "./keyboard";
import { KEY_HEIGHT, legendOf } from "./legend";
import { mapBoardsQuery } from "./queries";
import { type MapScene, type MapTarget, sameTarget } from "./scene";
import { mapSheet } from "./sheet";
import "./colours.css";
import "./map.css";

const NO_TRAIL: number[] = [];
const CARD = { width: 148, height: 200 };

function useBoard(scene: MapScene, target: MapTarget | undefined): Board | undefined {
  const { space } = useOpened();
  const { boardsInAPage } = scene.graph;
  const point = target?.kind === "point" ? target.index : undefined;
  const query = mapBoardsQuery(space, Math.floor((point ?? 0) / boardsInAPage));
  const { data } = useQuery({ ...query, enabled: point !== undefined });
  return point === undefined ? target && scene.discs[target.index]?.group.board : data?.boards[point % boardsInAPage];
}

/** What is pointed at, and where on the screen. */
interface Pointed {
  scene: MapScene;
  target: MapTarget;
  at: Point & { radius: number };
  room: { width: number; height: number };
}

function Card({ scene, target, at, room }: Pointed) {
  const board = useBoard(scene, target);
  if (!board) return null;
  const { title, values, codes, rest, kind } = scene.colours;
  const disc = target.kind === "disc" ? item(scene.discs, target.index) : undefined;
  const value = disc ? undefined : values[item(codes, target.index)];
  const named = kind === "scale" || scene.colours.name.startsWith("attribute.");
  const gap = at.radius + 14;
  const left = at.x + gap + CARD.width > room.width ? at.x - gap - CARD.width : at.x + gap;
  const top = Math.min(at.y - CARD.height / 2, room.height - CARD.height);
  return (
    <div className="map-card" style={{ left: Math.max(left, 4), top: Math.max(top, 4), width: CARD.width }} aria-hidden>
      <BoardView drawing={scene.of.drawing} board={board} label={disc?.label} decorative />
      <p>{disc ? disc.label.text : value && named ? `${title}: ${value}` : capital(value ?? rest ?? "")}</p>
      {disc && <p className="muted">{count(disc.positions, "position")}</p>}
    </div>
  );
}

const Legend = ({ scene }: { scene: MapScene }) => (
  <ul className="legend" aria-label="Legend" tabIndex={0}>
    {legendOf(scene).map(({ before, shapes, width, text }, index) => (
      <li key={index}>
        {before}
        <span style={{ width }}>
          <Svg shapes={shapes} box={{ x: 0, y: 0, width, height: KEY_HEIGHT }} />
        </span>
        {text}
      </li>
    ))}
  </ul>
);

interface Props {
  scene: MapScene;
  camera?: Camera;
  selected?: MapTarget;
  /** The points that play has passed through. With a trail, the arrow keys are left to the game. */
  trail?: number[];
  busy: boolean;
  /** `byArrowKey` is true if the selection was moved rather than clicked. */
  onSelect(chosen: { target: MapTarget; board: Board } | undefined, byArrowKey: boolean): void;
  /** Returns whether it led anywhere. */
  onActivate?(target: MapTarget): boolean;
  onCamera(camera: Camera | undefined): void;
}

/** A map on a canvas, with its legend and zoom buttons. */
export function MapView({ scene, camera, selected, trail, busy, onSelect, onActivate, onCamera }: Props) {
  const { address, space, game } = useOpened();
  const id = useId();
  const surfaceRef = useRef<HTMLDivElement>(null);
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const cameraRef = useRef<MapCamera>(null);
  const events = useRef<MapEvents>(null);
  const [boards] = useState(() => new MapBoards(space, scene.graph));
  const [pointed, setPointed] = useState<Pointed>();
  const [resting, setResting] = useState<MapScene>();
  const [boardCount, setBoardCount] = useState(0);
  const hovered = pointed?.scene === scene ? pointed : undefined;
  const selectedBoard = useBoard(scene, selected);

  function point(target: MapTarget | undefined) {
    if (sameTarget(target, hovered?.target)) return;
    const controller = cameraRef.current;
    const at = target && controller?.locate(target);
    setPointed(target && at && controller ? { scene, target, at, room: controller.renderer.size } : undefined);
  }

  async function select(target: MapTarget | undefined, byArrowKey: boolean) {
    // A finger cannot hover, so a tap shows the card.
    point(byArrowKey ? undefined : target);
    if (target?.kind === "point") await boards.load([target.index]).catch(() => {});
    const board =
      target?.kind === "disc" ? item(scene.discs, target.index).group.board : target && boards.at(target.index);
    onSelect(target && board && { target, board }, byArrowKey);
  }

  useLayoutEffect(() => {
    events.current = {
      click: (target) => void select(target, false),
      activate: (target) => onActivate?.(target) ?? false,
      hover: point,
      camera: onCamera,
      painted(frame, painting) {
        setResting(painting ? undefined : frame.scene);
        setBoardCount(frame.boards.length);
      },
    };
  });
  useLayoutEffect(() => {
    if (!surfaceRef.current || !canvasRef.current) return;
    const controller = new MapCamera(surfaceRef.current, canvasRef.current, boards, () => events.current as MapEvents);
    cameraRef.current = controller;
    return () => controller.close();
  }, [boards]);
  useLayoutEffect(() => cameraRef.current?.show(scene, camera), [scene, camera]);

  const kind = selected?.kind;
  const index = selected?.index;
  const chosen = useMemo(() => (kind && index !== undefined ? { kind, index } : undefined), [kind, index]);
  const neighbours = useMemo(
    () => (chosen?.kind === "point" ? scene.graph.neighbours(chosen.index) : []),
    [scene.graph, chosen],
  );
  useLayoutEffect(() => {
    cameraRef.current?.renderer.mark({
      selected: chosen,
      neighbours,
      hovered: hovered?.target,
      trail: trail ?? NO_TRAIL,
    });
  }, [chosen, neighbours, hovered, trail]);
  const before = useRef(chosen);
  useEffect(() => {
    if (chosen && chosen !== before.current) cameraRef.current?.reveal(chosen);
    before.current = chosen;
  }, [chosen]);

  useOffers({
    title: "This map",
    name: `map-step-${address.step}`,
    png: true,
    sheet: () => mapSheet(scene, boards, camera, `${game.title}, as a map`),
  });

  const keys = trail
    ? undefined
    : { walk: (to: MapTarget) => void select(to, true), activate: (target: MapTarget) => onActivate?.(target) };
  const label = chosen?.kind === "disc" ? scene.discs[chosen.index]?.label : undefined;
  return (
    <div
      className="graph map"
      data-points={scene.positions}
      data-discs={scene.discs.length}
      data-boards={boardCount}
      aria-busy={busy || resting !== scene}
    >
      <div
        ref={surfaceRef}
        className="graph-surface"
        data-focus-fallback
        role="listbox"
        tabIndex={0}
        aria-label={`The map of ${count(scene.positions, "position")}.${trail ? "" : " The arrow keys follow moves, and Enter zooms into a group."}`}
        aria-activedescendant={selectedBoard && `${id}-${kind}-${index}`}
        onKeyDown={(event) => cameraRef.current && handleMapKey(event, cameraRef.current, chosen, keys)}
      >
        <canvas ref={canvasRef} aria-hidden />
        <div
          id={`${id}-${kind}-${index}`}
          role="option"
          aria-selected={!!selectedBoard}
          aria-label={selectedBoard ? describe(game.drawing, selectedBoard, label) : "Nothing is selected"}
          data-position={selectedBoard?.notation}
        />
        {hovered && <Card {...hovered} />}
      </div>
      <div className="graph-foot">
        <Legend scene={scene} />
        <ZoomButtons
          name="The map"
          onZoom={(factor) => cameraRef.current?.zoomBy(factor, chosen)}
          onFit={() => cameraRef.current?.fit()}
        />
      </div>
    </div>
  );
}
