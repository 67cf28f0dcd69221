/** A stage under a person's hand: it pans, zooms and fits, and keeps the address's camera in step. */
import type { Camera } from "../address/codecs";
import type { Point } from "../drawing/shapes";
import type { Figure } from "./figure";
import { listen } from "./gestures";
import { NODE } from "./layout";
import type { Shot } from "./motion";
import { Stage, type Target } from "./stage";
import { fitted, fromCamera, pinned, tethered, toCamera, toScreen, type Viewport, zoomed } from "./viewport";

const SETTLE_MS = 150;

export interface Reports {
  tap(target: Target | undefined): void;
  /** A double click, on the node that its first click hit. */
  activate(figure: Figure, node: number): void;
  camera(camera: Camera | undefined): void;
  painted(shot: Shot, moving: boolean): void;
}

const sameCamera = (a?: Camera, b?: Camera): boolean =>
  a && b ? Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), Math.abs(a.width - b.width)) <= 1 : a === b;

export class Controls {
  readonly stage: Stage;
  /** Undefined while the picture is fitted. */
  private camera?: Camera;
  private asked?: Camera;
  private settling?: ReturnType<typeof setTimeout>;
  private tapped?: [Figure, number];
  private readonly endings: (() => void)[];

  constructor(
    surface: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly reports: () => Reports,
  ) {
    const stage = (this.stage = new Stage(canvas, (shot, moving) => reports().painted(shot, moving)));
    const resize = () => {
      stage.size = { width: surface.clientWidth, height: surface.clientHeight };
      if (stage.shot) stage.show(stage.shot.figure, this.viewFor(stage.shot.figure), false);
      stage.reset();
    };
    const sizes = new ResizeObserver(resize);
    const themes = new MutationObserver(() => stage.reset());
    sizes.observe(surface);
    themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    void document.fonts.ready.then(() => stage.reset());
    resize();

    const unlisten = listen(surface, {
      move: (shift, factor, spot) => this.move(shift, factor, spot, false),
      tap: (spot) => {
        const target = stage.targetAt(spot);
        this.tapped = stage.shot && target?.kind === "node" ? [stage.shot.figure, target.index] : undefined;
        reports().tap(target);
      },
      doubleTap: () => this.tapped && reports().activate(...this.tapped),
      hover: (spot) => {
        const target = spot && stage.targetAt(spot);
        surface.style.cursor = target ? "pointer" : "";
        stage.hover(target?.kind === "node" ? target.index : undefined);
      },
    });
    this.endings = [unlisten, () => sizes.disconnect(), () => themes.disconnect(), () => stage.stop()];
  }

  close(): void {
    clearTimeout(this.settling);
    this.endings.forEach((end) => end());
  }

  private viewFor(figure: Figure): Viewport {
    const { bounds } = figure.layout;
    return this.camera
      ? tethered(fromCamera(this.camera, this.stage.size), bounds, this.stage.size)
      : fitted(bounds, this.stage.size);
  }

  /** Show a figure under the address's camera. If only the figure has changed, as when a group is
   * expanded, the selected node keeps its spot on the screen. A newly selected node is brought on to it. */
  show(figure: Figure, camera: Camera | undefined): void {
    const before = this.stage.shot;
    const moved = before?.figure.layout !== figure.layout;
    const held = sameCamera(camera, this.asked);
    if (!held || (moved && !camera)) {
      clearTimeout(this.settling);
      this.camera = camera;
    }
    this.asked = camera;
    const selected = figure.picture.line.at(-1);
    const twin = selected === undefined ? undefined : before?.figure.indexOf.get(figure.node(selected).id);
    if (before && camera && held && moved && selected !== undefined && twin !== undefined) {
      const spot = toScreen(before.view, before.figure.place(twin));
      this.take(figure, pinned(figure.place(selected), spot, before.view.scale), true);
    } else this.stage.show(figure, this.viewFor(figure), true);
    if (before && held && selected !== undefined && twin !== (before.figure.picture.line.at(-1) ?? -1))
      this.reveal(selected);
  }

  private take(figure: Figure, view: Viewport, smoothly: boolean): void {
    const { size } = this.stage;
    this.camera = toCamera(tethered(view, figure.layout.bounds, size), size);
    if (smoothly) this.stage.show(figure, this.viewFor(figure), true);
    else this.stage.drag(this.viewFor(figure));
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.reports().camera((this.asked = this.camera)), SETTLE_MS);
  }

  move(shift: Point, factor: number, spot?: Point, smoothly = true): void {
    const { shot, size } = this.stage;
    if (!shot) return;
    const selected = shot.figure.picture.line.at(-1);
    const about =
      spot ??
      (selected === undefined
        ? { x: size.width / 2, y: size.height / 2 }
        : toScreen(shot.view, shot.figure.place(selected)));
    const view = zoomed(shot.view, factor, about, shot.figure.layout.bounds, size);
    this.take(shot.figure, { x: view.x + shift.x, y: view.y + shift.y, scale: view.scale }, smoothly);
  }

  fit(): void {
    clearTimeout(this.settling);
    this.camera = this.asked = undefined;
    if (this.stage.shot) this.stage.show(this.stage.shot.figure, this.viewFor(this.stage.shot.figure), true);
    this.reports().camera(undefined);
  }

  /** Pan just far enough to bring a node on to the screen. */
  private reveal(node: number): void {
    const { shot, size } = this.stage;
    if (!shot || !this.camera) return;
    const spot = toScreen(shot.view, shot.figure.place(node));
    const margin = Math.min(NODE * shot.view.scale, size.width / 2, size.height / 2);
    const needed = (at: number, room: number) => Math.min(Math.max(at, margin), room - margin) - at;
    const shift = { x: needed(spot.x, size.width), y: needed(spot.y, size.height) };
    if (shift.x || shift.y) this.move(shift, 1);
  }
}
