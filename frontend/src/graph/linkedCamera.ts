/** What the cameras of a figure and of a map share: following the surface, and keeping in step with the address. */
import type { Camera } from "../address/codecs";

const REPORT_DELAY_MS = 150;

const sameCamera = (a?: Camera, b?: Camera): boolean =>
  a && b ? Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y), Math.abs(a.width - b.width)) <= 1 : a === b;

/** The camera on screen, which the address learns of once it has come to rest. */
export class LinkedCamera {
  /** Undefined while the picture is fitted. */
  current?: Camera;
  private inAddress?: Camera;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly tell: (camera: Camera | undefined) => void) {}

  /** Take the address's camera if it has changed, or `regardless`. Says whether it had changed. */
  follow(camera: Camera | undefined, regardless = false): boolean {
    const isNew = !sameCamera(camera, this.inAddress);
    if (isNew || regardless) {
      this.stop();
      this.current = camera;
    }
    this.inAddress = camera;
    return isNew;
  }

  move(camera: Camera): void {
    this.stop();
    this.current = camera;
    this.timer = setTimeout(() => this.report(), REPORT_DELAY_MS);
  }

  fit(): void {
    this.stop();
    this.current = undefined;
    this.report();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private report(): void {
    this.inAddress = this.current;
    this.tell(this.current);
  }
}

/** Call `resize` now and when the surface's size changes, and `repaint` when the theme or fonts do. Gives a way to stop. */
export function watchSurface(surface: HTMLElement, resize: () => void, repaint: () => void): () => void {
  const sizes = new ResizeObserver(resize);
  const themes = new MutationObserver(repaint);
  sizes.observe(surface);
  themes.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  void document.fonts.ready.then(repaint);
  resize();
  return () => [sizes, themes].forEach((observer) => observer.disconnect());
}
