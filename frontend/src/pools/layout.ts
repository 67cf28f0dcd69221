/** Placing pools. Those that follow one another run in layers, which wrap like a snake. A tangle goes round a ring. */
import { item } from "../api/types";
import type { Box, Point } from "../drawing/shapes";
import type { Size } from "../graph/viewport";
import { groupBy } from "../groupBy";
import type { Screen } from "./screens";

const MARGIN = 14;
const MOST_PER_SIDE = 16;
const RING_SAMPLES = 720;
const MOST_IN_RING = 24;
/** With more arrows than this for each pool, layers would hide many of them behind cards. */
const DENSE = { usual: 1.6, stages: 3 };

export interface PoolPlan extends Omit<Screen, "card"> {
  /** The phase of each pool within. Their neighbours are numbered after them. */
  phases: string[];
  /** For each neighbour, whether it mostly leads in rather than out. */
  leadsIn: boolean[];
  pairs: [number, number][];
  /** Whether the pools have an order of their own, as stages do. */
  isOrdered: boolean;
  card: Size;
}

export interface Placing {
  places: Point[];
  bounds: Box;
}

/** A pool's layer is one after that of any earlier pool that leads to it. */
function layersOf({ phases, pairs, isOrdered }: PoolPlan): number[][] {
  const joined = pairs.filter(([from, to]) => from < to && to < phases.length);
  const sources = groupBy(joined, ([, to]) => to);
  const layers: number[] = [];
  phases.forEach((_, pool) => {
    const after = sources.get(pool)?.map(([from]) => item(layers, from) + 1);
    layers.push(after ? Math.max(...after) : isOrdered && !pairs.length ? pool : 0);
  });
  const byLayer = groupBy([...phases.keys()], (pool) => item(layers, pool));
  return [...byLayer].sort(([a], [b]) => a - b).map(([, pools]) => pools);
}

const neighboursOf = ({ phases, leadsIn }: PoolPlan, leading: boolean): number[] =>
  leadsIn.flatMap((leads, i) => (leads === leading ? [phases.length + i] : []));

/** As few runs of at most `most` items as can be, and of even lengths. */
function inRuns<T>(items: T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const end = (run: number) => Math.ceil((run * items.length) / count);
  return Array.from({ length: count }, (_, run) => items.slice(end(run), end(run + 1)));
}

function boundsOf(places: Point[], card: Size): Box {
  const xs = places.map(({ x }) => x);
  const ys = places.map(({ y }) => y);
  return {
    x: Math.min(...xs) - card.width / 2 - MARGIN,
    y: Math.min(...ys) - card.height / 2 - MARGIN,
    width: Math.max(...xs) - Math.min(...xs) + card.width + 2 * MARGIN,
    height: Math.max(...ys) - Math.min(...ys) + card.height + 2 * MARGIN,
  };
}

/** Each band is a row of columns. They run to the right and to the left by turns. */
function placeBands(bands: number[][][], { card, pane, gap }: PoolPlan): Point[] {
  const gaps = Math.max(...bands.map((band) => band.length)) - 1;
  // A few columns stand further apart, to let the moves be seen.
  const across = Math.min(Math.max((pane.width * 0.9 - card.width) / (gaps || 1) - card.width, gap.across), 150);
  const width = gaps * (card.width + across);
  const pitch = card.height + gap.down;
  const places: Point[] = [];
  let top = 0;
  bands.forEach((band, row) => {
    const tallest = Math.max(...band.map((column) => column.length));
    band.forEach((column, i) => {
      const along = (i * width) / (band.length - 1 || 1);
      const x = row % 2 ? width - along : along;
      column.forEach((pool, j) => (places[pool] = { x, y: top + (j + (tallest - column.length) / 2) * pitch }));
    });
    top += tallest * pitch + gap.band - gap.down;
  });
  return places;
}

/** Of the ways to wrap the layers, the one that shows the cards largest. A phase begins a band. */
function placeInLayers(plan: PoolPlan): Point[] {
  const { card, pane, phases } = plan;
  const inner = layersOf(plan);
  const layers = [neighboursOf(plan, true), ...inner, neighboursOf(plan, false)].filter((layer) => layer.length);
  const byPhase = [...groupBy(inner, (layer) => phases[item(layer, 0)]).values()];
  const hasPhases = !plan.leadsIn.length && byPhase.length <= 3 && byPhase.flat().every((each, i) => each === inner[i]);
  let best = { score: 0, places: [] as Point[] };
  for (let rows = MOST_PER_SIDE; rows > 0; rows--) {
    const sections = (hasPhases ? byPhase : [layers]).map((each) => each.flatMap((layer) => inRuns(layer, rows)));
    const splits = sections.flat().length - layers.length;
    for (let columns = MOST_PER_SIDE; columns > 0; columns--) {
      const bands = sections.flatMap((section) => inRuns(section, columns));
      const places = placeBands(bands, plan);
      const { width, height } = boundsOf(places, card);
      const scale = Math.min(pane.width / width, pane.height / height, 1);
      const score = scale * 0.98 ** bands.length * (splits ? 0.8 : 1) * 0.995 ** splits;
      if (score > best.score) best = { score, places };
    }
  }
  return best.places;
}

/** Round an ellipse, each card as far from the next as its shape needs. Those that lead in are on the left. */
function placeInRing(plan: PoolPlan): Point[] {
  const { card, pane, gap, phases } = plan;
  const [before, after] = [neighboursOf(plan, true), neighboursOf(plan, false)];
  const [upper = [], lower = []] = inRuns([...phases.keys()], Math.ceil(phases.length / 2));
  const order = [...before, ...upper, ...after, ...lower];
  const radius = { x: Math.max(pane.width - card.width, card.width), y: pane.height - card.height };
  const pointAt = (sample: number): Point => {
    const angle = (2 * Math.PI * sample) / RING_SAMPLES;
    return { x: -radius.x * Math.cos(angle), y: -radius.y * Math.sin(angle) };
  };
  /** How many cards fit on the way to each sample. */
  const fitted = [0];
  for (let sample = 0; sample < RING_SAMPLES; sample++) {
    const [a, b] = [pointAt(sample), pointAt(sample + 1)];
    const across = Math.abs(a.x - b.x) / (card.width + gap.ring);
    fitted.push(item(fitted, sample) + Math.max(across, Math.abs(a.y - b.y) / (card.height + gap.ring)));
  }
  const room = item(fitted, RING_SAMPLES);
  const scale = Math.max((1.08 * order.length) / room, Math.min(0.45, order.length / 14));
  const places: Point[] = [];
  order.forEach((pool, i) => {
    const share = ((i - Math.max(before.length - 1, 0) / 2) / order.length + 1) % 1;
    const { x, y } = pointAt(fitted.findIndex((length) => length >= share * room));
    places[pool] = { x: x * scale, y: y * scale };
  });
  return places;
}

/** Whether moves lead back to earlier pools, or are too many for layers, among few enough pools for a ring. */
function isTangled({ phases, leadsIn, pairs, isOrdered }: PoolPlan): boolean {
  const count = phases.length + leadsIn.length;
  if (count > MOST_IN_RING) return false;
  const arrows = pairs.filter(([from, to]) => from !== to);
  return (
    arrows.length > DENSE[isOrdered && !leadsIn.length ? "stages" : "usual"] * count ||
    (!isOrdered && arrows.some(([from, to]) => to < from && from < phases.length))
  );
}

export function placePools(plan: PoolPlan): Placing {
  const places = isTangled(plan) ? placeInRing(plan) : placeInLayers(plan);
  return { places, bounds: boundsOf(places, plan.card) };
}
