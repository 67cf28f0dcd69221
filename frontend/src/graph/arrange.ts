/** Choosing a layout for a picture, and running it off the page's thread if it is slow. */
import { bands } from "./bands";
import type { Reply, Request } from "./dot.worker";
import { type Layout, layersOf, rowsOf, type Skeleton } from "./layout";

const MOST_FOR_DOT = { nodes: 160, edges: 420, layer: 48 };
const REMEMBERED = 40;

const layouts = new Map<string, Promise<Layout>>();
const waiting = new Map<number, (layout?: Layout) => void>();
let worker: Worker | undefined;
let requests = 0;

/** Start Graphviz, which takes a moment, ahead of the first small picture. */
export function prepareLayouts(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL("./dot.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    waiting.get(data.id)?.(data.layout);
    waiting.delete(data.id);
  };
  worker.onerror = () => {
    waiting.forEach((resolve) => resolve());
    waiting.clear();
    worker = undefined;
  };
  return worker;
}

async function compute(skeleton: Skeleton): Promise<Layout> {
  const small = skeleton.size <= MOST_FOR_DOT.nodes && skeleton.edges.length <= MOST_FOR_DOT.edges;
  if (!small || rowsOf(layersOf(skeleton)).some((row) => row.length > MOST_FOR_DOT.layer)) return bands(skeleton);
  const layout = await new Promise<Layout | undefined>((resolve) => {
    waiting.set(++requests, resolve);
    prepareLayouts().postMessage({ id: requests, skeleton } satisfies Request);
  });
  return layout ?? bands(skeleton);
}

/** The same skeleton gives the same object, so selecting a node never lays a picture out again. */
export function arrange(skeleton: Skeleton): Promise<Layout> {
  const key = JSON.stringify(skeleton);
  const layout = layouts.get(key) ?? compute(skeleton);
  layouts.delete(key);
  layouts.set(key, layout);
  for (const old of [...layouts.keys()].slice(0, -REMEMBERED)) layouts.delete(old);
  return layout;
}
