import { useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Camera } from "../address/codecs";
import { CameraController, type GraphEvents } from "./camera";
import type { Figure } from "./figure";
import { isFar } from "./painter";

export interface GraphActions {
  /** `byArrowKey` is true if the selection was moved rather than clicked. */
  select(node: number | undefined, byArrowKey?: boolean): void;
  activate(figure: Figure, node: number): void;
  more?(node: number): void;
  collapse?(cluster: number): void;
  camera?(camera: Camera | undefined): void;
}

/** Ties a `CameraController` to three elements: a surface that takes gestures, its canvas, and an overlay that
 * moves with the picture. */
export function useCamera(figure: Figure, camera: Camera | undefined, glowing: Set<number>, actions: GraphActions) {
  const surfaceRef = useRef<HTMLDivElement>(null);
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const overlayRef = useRef<HTMLDivElement>(null);
  const controllerRef = useRef<CameraController>(null);
  const events = useRef<GraphEvents>(null);
  const [far, setFar] = useState(false);
  const [restingFigure, setRestingFigure] = useState<Figure>();

  useLayoutEffect(() => {
    events.current = {
      click(target) {
        if (target?.kind === "stub") actions.more?.(target.index);
        else if (target?.kind === "cluster") actions.collapse?.(target.index);
        else actions.select(target?.index);
      },
      activate: actions.activate,
      camera: (moved) => actions.camera?.(moved),
      painted(snapshot, moving) {
        const { x, y, scale } = snapshot.view;
        overlayRef.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${scale})`);
        setFar(isFar(snapshot.figure, scale));
        setRestingFigure(moving ? undefined : snapshot.figure);
      },
    };
  });
  useLayoutEffect(() => {
    if (!surfaceRef.current || !canvasRef.current) return;
    const controller = new CameraController(surfaceRef.current, canvasRef.current, () => events.current as GraphEvents);
    controllerRef.current = controller;
    return () => controller.close();
  }, []);
  useLayoutEffect(() => controllerRef.current?.show(figure, camera), [figure, camera]);
  useEffect(() => controllerRef.current?.renderer.glow(glowing), [glowing]);

  return { surfaceRef, canvasRef, overlayRef, controllerRef, far, moving: restingFigure !== figure };
}
