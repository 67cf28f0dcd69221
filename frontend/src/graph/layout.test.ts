import { instance } from "@viz-js/viz";
import { expect, test } from "vitest";
import { layOutInBands } from "./bands";
import { layOutWithDot } from "./dot";
import { NODE } from "./layout";

/** A seeded graph that node 0 reaches, with long edges, and with cycles if `backward`. */
function randomGraph(seed, size, { spread = 8, extra = 0.4, backward = false } = {}) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const edges = new Map();
  for (let node = 1; node < size; node++) {
    const parent = Math.floor((node - 1) / (1 + below(spread)));
    edges.set(`${parent} ${node}`, [parent, node]);
    const other = below(backward ? size : node);
    if (below(100) < extra * 100) edges.set(`${other} ${node}`, [other, node]);
  }
  return { size, edges: [...edges.values()], clusterOf: Array(size).fill(-1), clusters: [] };
}

function overlaps({ places }) {
  const near = (a, b) => Math.abs(a.x - b.x) < NODE + 7 && Math.abs(a.y - b.y) < NODE + 20;
  return places.filter((a, i) => places.slice(0, i).some((b) => near(a, b))).length;
}

const viz = await instance();

test.each([1, 2, 3, 4, 5, 6])("no two nodes overlap (seed %i)", (seed) => {
  expect(overlaps(layOutInBands(randomGraph(seed, 900, { backward: seed % 2 })))).toBe(0);
  expect(overlaps(layOutWithDot(viz, randomGraph(seed, 50, { backward: seed % 2 })))).toBe(0);
  expect(overlaps(layOutWithDot(viz, randomGraph(seed, 120, { spread: 60, extra: 0 })))).toBe(0);
});

test("without cycles, every edge points down", () => {
  const graph = randomGraph(7, 400);
  const { places } = layOutInBands(graph);
  expect(graph.edges.filter(([from, to]) => places[to].y <= places[from].y)).toEqual([]);
});
