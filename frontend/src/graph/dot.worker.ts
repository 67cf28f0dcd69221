import { instance } from "@viz-js/viz";
import { layOutDiagram } from "./diagramLayout";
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
    const { diagram } = graph;
    const layout = diagram ? layOutDiagram(await viz, { ...graph, diagram }) : layOutWithDot(await viz, graph);
    postMessage({ id, layout } satisfies Reply);
  } catch {
    viz = instance(); // its memory is not to be trusted after a failure
    postMessage({ id } satisfies Reply);
  }
};
