import { instance } from "@viz-js/viz";
import { dot } from "./dot";
import type { Layout, Skeleton } from "./layout";

export interface Request {
  id: number;
  skeleton: Skeleton;
}

export interface Reply {
  id: number;
  /** Absent if Graphviz gave up. */
  layout?: Layout;
}

let viz = instance();

onmessage = async ({ data: { id, skeleton } }: MessageEvent<Request>) => {
  try {
    postMessage({ id, layout: dot(await viz, skeleton) } satisfies Reply);
  } catch {
    viz = instance(); // its memory is not to be trusted after a failure
    postMessage({ id } satisfies Reply);
  }
};
