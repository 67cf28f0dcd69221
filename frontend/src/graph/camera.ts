/** Decides which part of a figure is shown, and keeps that in step with the camera in the address. */
import type { Camera } from "../address/codecs";
import type { Point } from "../drawing/shapes";
import type { Figure } from "./figure";
import { type Gestures, listenForGestures } from "./gestures";
import { type Target, targetAt } from "./hitTest";
import { NODE } from "./layout";
import { LinkedCamera, watchSurface } from "./linkedCamera";
import { Renderer } from "./renderer";
import type { Snapshot } from "./transition";
import { constrain, fitBounds, fromCamera, pinPoint, toCamera, toScreen, type Viewport } from "./viewport";

export interface GraphEvents {
  click(target: Target | undefined): void;
  /** A double click, on the node that its first click hit. */
  activate(figure: Figure, node: number): void;
  camera(camera: Camera | undefined): void;
  painted(snapshot: Snapshot, moving: boolean): void;
}

export class CameraController {
  readonly renderer: Renderer;
  private readonly gestures: Gestures;
  private readonly stopWatching: () => void;
  private readonly camera = new LinkedCamera((camera) => this.events().camera(camera));

  constructor(
    surface: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly events: () => GraphEvents,
  ) {
    const renderer = new Renderer(canvas, (snapshot, moving) => events().painted(snapshot, moving));
    this.renderer = renderer;
    this.gestures = this.listenTo(surface);

    const resize = () => {
      renderer.size = { width: surface.clientWidth, height: surface.clientHeight };
      if (renderer.snapshot) this.render(renderer.snapshot.figure, "jump");
      renderer.reset();
    };
    this.stopWatching = watchSurface(surface, resize, () => renderer.reset());
  }

  close(): void {
    this.camera.stop();
    this.gestures.stop();
    this.stopWatching();
    this.renderer.stop();
  }

  /** Show a figure under the address's camera. If only the figure has changed, as when a group is
   * expanded, the selected node keeps its place on the screen. A newly selected node is brought on to it. */
  show(figure: Figure, camera: Camera | undefined): void {
    const before = this.renderer.snapshot;
    const newLayout = before?.figure.layout !== figure.layout;
    const newCamera = this.camera.follow(camera, newLayout && !camera);

    const { selected } = figure;
    if (!before || newCamera || selected === undefined) return this.render(figure, "animate");
    const oldIndex = before.figure.indexOf.get(figure.node(selected).id);
    if (camera && newLayout && oldIndex !== undefined) {
      const onScreen = toScreen(before.view, before.figure.place(oldIndex));
      this.moveTo(pinPoint(figure.place(selected), onScreen, before.view.scale), true, figure);
    } else {
      this.render(figure, "animate");
    }
    if (oldIndex === undefined || oldIndex !== before.figure.selected) this.reveal(selected);
  }

  panBy({ x, y }: Point): void {
    const view = this.renderer.snapshot?.view;
    if (view) this.moveTo({ ...view, x: view.x + x, y: view.y + y }, true);
  }

  /** Zoom about the selected node, or else about the middle. */
  zoomBy(factor: number): void {
    if (!this.renderer.snapshot) return;
    const { figure, view } = this.renderer.snapshot;
    const about = figure.selected === undefined ? undefined : toScreen(view, figure.place(figure.selected));
    this.gestures.zoomBy(factor, about);
  }

  fit(): void {
    this.camera.fit();
    if (this.renderer.snapshot) this.render(this.renderer.snapshot.figure, "animate");
  }

  private listenTo(surface: HTMLElement): Gestures {
    const { renderer } = this;
    let clicked: [Figure, number] | undefined;
    return listenForGestures(surface, {
      move: (view, smoothly) => {
        clicked = undefined;
        this.moveTo(view, smoothly);
      },
      click: (point) => {
        const { snapshot } = renderer;
        const target = snapshot && targetAt(snapshot, point);
        clicked = snapshot && target?.kind === "node" ? [snapshot.figure, target.index] : undefined;
        this.events().click(target);
      },
      doubleClick: () => clicked && this.events().activate(...clicked),
      hover: (point) => {
        const target = point && renderer.snapshot && targetAt(renderer.snapshot, point);
        surface.style.cursor = target ? "pointer" : "";
        renderer.hover(target?.kind === "node" ? target.index : undefined);
      },
    });
  }

  /** Draw a figure under the present camera. */
  private render(figure: Figure, how: "animate" | "jump" | "drag"): void {
    const { size } = this.renderer;
    const { bounds } = figure.layout;
    const camera = this.camera.current;
    const fitted = fitBounds(bounds, size);
    const view = camera ? constrain(fromCamera(camera, size), bounds, size) : fitted;
    if (how === "drag") this.renderer.drag(view);
    else this.renderer.show(figure, view, how === "animate");
    this.gestures.setView(view, fitted.scale / 2);
  }

  private moveTo(view: Viewport, smoothly: boolean, figure = this.renderer.snapshot?.figure): void {
    if (!figure) return;
    const { size } = this.renderer;
    this.camera.move(toCamera(constrain(view, figure.layout.bounds, size), size));
    this.render(figure, smoothly ? "animate" : "drag");
  }

  /** Pan just far enough to bring a node on to the screen. */
  private reveal(node: number): void {
    const { snapshot, size } = this.renderer;
    if (!snapshot || !this.camera.current) return;
    const { x, y } = toScreen(snapshot.view, snapshot.figure.place(node));
    const margin = Math.min(NODE * snapshot.view.scale, size.width / 2, size.height / 2);
    const needed = (at: number, room: number) => Math.min(Math.max(at, margin), room - margin) - at;
    const shift = { x: needed(x, size.width), y: needed(y, size.height) };
    if (shift.x || shift.y) this.panBy(shift);
  }
}
