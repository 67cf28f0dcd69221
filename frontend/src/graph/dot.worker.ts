import { instance } from "@viz-js/viz";
import { layOutWithDot } from "./dot";
import type { Layout, LayoutInput } from "./layout";

export interface Request {
  id: number;
  graph: LayoutInput;
}

export interface Reply {
  id: number;
  /** Absent if Graphviz gave up. */
  layout?: Layout;
}

let viz = instance();

onmessage = async ({ data: { id, graph } }: MessageEvent<Request>) => {
  try {
    postMessage({ id, layout: layOutWithDot(await viz, graph) } satisfies Reply);
  } catch {
    viz = instance(); // its memory is not to be trusted after a failure
    postMessage({ id } satisfies Reply);
  }
};
