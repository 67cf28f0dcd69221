/** The animation from one figure and viewport to the next. */
import { item } from "../api/types";
import { between, type Point } from "../drawing/shapes";
import type { Figure } from "./figure";
import { toScreen, type Viewport } from "./viewport";

const DURATION_MS = 520;

export interface Snapshot {
  figure: Figure;
  view: Viewport;
  /** Where each node is on the screen, if a transition has not yet brought it to its own place. */
  centres?: Point[];
}

/** A node's path across the screen. */
interface Tween {
  node: number;
  from: Point;
  to: Point;
  /** True if only one of the two figures has the node. */
  fades: boolean;
}

/** For each node of `figure`, its index in `other`, or else that of its nearest ancestor that `other` has. */
function findCounterparts(figure: Figure, other: Figure): (number | undefined)[] {
  const found = figure.picture.nodes.map(({ id }) => other.indexOf.get(id) ?? other.style?.holder(id));
  const queue = found.flatMap((counterpart, node) => (counterpart === undefined ? [] : [node]));
  for (const node of queue) {
    for (const child of item(figure.children, node)) {
      if (found[child] !== undefined) continue;
      found[child] = found[node];
      queue.push(child);
    }
  }
  return found;
}

const centreOf = ({ figure, view, centres }: Snapshot, node: number): Point =>
  centres?.[node] ?? toScreen(view, figure.place(node));

/** Each node of `own` goes to its counterpart in `other`. */
const tweensTowards = (own: Snapshot, other: Snapshot): Tween[] =>
  findCounterparts(own.figure, other.figure).map((counterpart, node) => ({
    node,
    from: centreOf(own, node),
    to: counterpart === undefined ? centreOf(own, node) : centreOf(other, counterpart),
    fades: !other.figure.indexOf.has(own.figure.node(node).id),
  }));

const easeInOut = (t: number): number => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);

/** New nodes come out of the node that held them, and old ones fold into it. */
export class Transition {
  /** One for each node of the new figure. */
  readonly arriving: Tween[];
  /** One for each node that only the old figure has. */
  readonly leaving: Tween[];
  private readonly began = performance.now();

  constructor(
    readonly before: Snapshot,
    after: Snapshot,
  ) {
    this.arriving = tweensTowards(after, before).map((tween) => ({ ...tween, from: tween.to, to: tween.from }));
    this.leaving = tweensTowards(before, after).filter(({ fades }) => fades);
  }

  /** From 0 to 1. */
  get progress(): number {
    return easeInOut(Math.min((performance.now() - this.began) / DURATION_MS, 1));
  }

  /** What is on the screen part of the way to `after`. */
  interpolate({ figure, view }: Snapshot, progress = this.progress): Snapshot {
    const scale = view.scale + (this.before.view.scale - view.scale) * (1 - progress);
    const centres = this.arriving.map(({ from, to }) => between(from, to, progress));
    return { figure, view: { ...view, scale }, centres };
  }
}
