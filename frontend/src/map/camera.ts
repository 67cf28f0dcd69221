/** Decides which part of a map is shown, and keeps that in step with the address. */
import type { Camera } from "../address/codecs";
import type { Point } from "../drawing/shapes";
import { type Gestures, listenForGestures } from "../graph/gestures";
import { LinkedCamera, watchSurface } from "../graph/linkedCamera";
import { constrain, fromCamera, toCamera, toPicture, toScreen, type Viewport } from "../graph/viewport";
import type { MapBoards } from "./boards";
import type { MapFrame } from "./frame";
import { MapRenderer } from "./renderer";
import type { MapScene, MapTarget } from "./scene";

const REVEAL_MARGIN = 70;
const DOUBLE_CLICK_ZOOM = 2.5;

export interface MapEvents {
  click(target: MapTarget | undefined): void;
  /** A double click. Returns whether it led anywhere; if not, the camera comes closer. */
  activate(target: MapTarget): boolean;
  hover(target: MapTarget | undefined): void;
  camera(camera: Camera | undefined): void;
  painted(frame: MapFrame, busy: boolean): void;
}

export class MapCamera {
  readonly renderer: MapRenderer;
  private readonly gestures: Gestures;
  private readonly stopWatching: () => void;
  private scene?: MapScene;
  private readonly camera = new LinkedCamera((camera) => this.events().camera(camera));

  constructor(
    surface: HTMLElement,
    canvas: HTMLCanvasElement,
    boards: MapBoards,
    private readonly events: () => MapEvents,
  ) {
    const renderer = new MapRenderer(canvas, boards, (frame, busy) => events().painted(frame, busy));
    this.renderer = renderer;
    this.gestures = this.listenTo(surface);

    const resize = () => {
      const { clientWidth: width, clientHeight: height } = surface;
      if (width === renderer.size.width && height === renderer.size.height) return;
      renderer.size = { width, height };
      renderer.reset();
      this.render("jump");
    };
    this.stopWatching = watchSurface(surface, resize, () => renderer.reset());
  }

  close(): void {
    this.camera.stop();
    this.gestures.stop();
    this.stopWatching();
    this.renderer.stop();
  }

  show(scene: MapScene, camera: Camera | undefined): void {
    this.camera.follow(camera);
    this.scene = scene;
    this.render("animate");
  }

  /** Where a target is on the screen, and how many pixels it covers on each side. */
  locate(target: MapTarget): (Point & { radius: number }) | undefined {
    const { frame, view } = this.renderer;
    if (!frame || !view || frame.scene !== this.scene) return undefined;
    const { centre, radius } = frame.locate(target);
    return { ...toScreen(view, centre), radius };
  }

  panBy({ x, y }: Point): void {
    const view = this.viewport();
    if (view) this.moveTo({ ...view, x: view.x + x, y: view.y + y }, true);
  }

  /** Zoom about a target that is on the screen, or else about the middle. */
  zoomBy(factor: number, target?: MapTarget): void {
    const { width, height } = this.renderer.size;
    const at = target && this.locate(target);
    this.gestures.zoomBy(factor, at && at.x > 0 && at.y > 0 && at.x < width && at.y < height ? at : undefined);
  }

  fit(): void {
    this.camera.fit();
    this.render("animate");
  }

  /** Pan to a target, if it is off the screen or nearly so. */
  reveal(target: MapTarget): void {
    const { frame, size } = this.renderer;
    const view = this.viewport();
    if (!this.camera.current || !view || !frame || frame.scene !== this.scene) return;
    const { x, y } = toScreen(view, frame.locate(target).centre);
    const margin = Math.min(REVEAL_MARGIN, size.width / 4, size.height / 4);
    const needed = (at: number, room: number) => Math.min(Math.max(at, margin), room - margin) - at;
    const shift = { x: needed(x, size.width), y: needed(y, size.height) };
    if (Math.hypot(shift.x, shift.y) > 3 * margin) this.panBy({ x: size.width / 2 - x, y: size.height / 2 - y });
    else if (shift.x || shift.y) this.panBy(shift);
  }

  private targetAt(point: Point): MapTarget | undefined {
    const { frame, view } = this.renderer;
    return view && frame?.scene === this.scene ? frame?.targetAt(toPicture(view, point)) : undefined;
  }

  private listenTo(surface: HTMLElement): Gestures {
    let clicked: { point: Point; target?: MapTarget } | undefined;
    return listenForGestures(surface, {
      move: (view, smoothly) => {
        this.events().hover(undefined);
        this.moveTo(view, smoothly);
      },
      click: (point) => {
        clicked = { point, target: this.targetAt(point) };
        this.events().click(clicked.target);
      },
      doubleClick: () => {
        if (!clicked?.target || !this.events().activate(clicked.target))
          this.gestures.zoomBy(DOUBLE_CLICK_ZOOM, clicked?.point);
      },
      hover: (point) => {
        const target = point && this.targetAt(point);
        surface.style.cursor = target ? "pointer" : "";
        this.events().hover(target);
      },
    });
  }

  private viewport(): Viewport | undefined {
    const { scene } = this;
    const camera = this.camera.current;
    const { size } = this.renderer;
    return scene && (camera ? constrain(fromCamera(camera, size), scene.bounds, size) : scene.fit(size));
  }

  private render(how: "animate" | "jump" | "drag"): void {
    const { scene, renderer } = this;
    const view = this.viewport();
    if (!scene || !view) return;
    renderer.show(scene, view, how);
    this.gestures.setView(view, scene.fit(renderer.size).scale / 2);
  }

  private moveTo(view: Viewport, smoothly: boolean): void {
    if (!this.scene) return;
    const { size } = this.renderer;
    this.camera.move(toCamera(constrain(view, this.scene.bounds, size), size));
    this.render(smoothly ? "animate" : "drag");
  }
}
