/** Choosing a layout for a picture, and running it off the page's thread if it is slow. */
import { layOutInBands } from "./bands";
import type { Reply, Request } from "./dot.worker";
import DotWorker from "./dot.worker?worker";
import { type Layout, layersOf, rowsOf, type LayoutInput } from "./layout";

const MOST_FOR_DOT = { nodes: 160, edges: 420, layer: 48, scattered: 10 };
const CACHED_LAYOUTS = 40;

const layouts = new Map<string, Promise<Layout>>();
const waiting = new Map<number, (layout?: Layout) => void>();
let worker: Worker | undefined;
let requests = 0;

/** Start Graphviz, which takes a moment, ahead of the first small picture. */
export function prepareLayouts(): Worker {
  if (worker) return worker;
  worker = new DotWorker();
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

export function suitsDot({ size, edges, clusters }: LayoutInput): boolean {
  // Nodes that no edge joins, as in a page of a pool's boards, would all go in one long row.
  const isScattered = !clusters.length && size > MOST_FOR_DOT.scattered && edges.length < size / 2;
  return size <= MOST_FOR_DOT.nodes && edges.length <= MOST_FOR_DOT.edges && !isScattered;
}

async function computeLayout(graph: LayoutInput): Promise<Layout> {
  if (!suitsDot(graph) || rowsOf(layersOf(graph)).some((row) => row.length > MOST_FOR_DOT.layer))
    return layOutInBands(graph);
  const layout = await new Promise<Layout | undefined>((resolve) => {
    waiting.set(++requests, resolve);
    prepareLayouts().postMessage({ id: requests, graph } satisfies Request);
  });
  return layout ?? layOutInBands(graph);
}

/** The same graph gives the same object, so selecting a node never lays a picture out again. */
export function arrange(graph: LayoutInput): Promise<Layout> {
  const key = JSON.stringify(graph);
  const layout = layouts.get(key) ?? computeLayout(graph);
  layouts.delete(key);
  layouts.set(key, layout);
  for (const old of [...layouts.keys()].slice(0, -CACHED_LAYOUTS)) layouts.delete(old);
  return layout;
}
