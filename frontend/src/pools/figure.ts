/** A graph of pools, as a figure that `GraphView` draws, pans and animates like any other. */
import { type Drawing, item, type Label, type Picture, type Pool, type PoolGraph } from "../api/types";
import { type Colour, rectangle, type Shape } from "../drawing/shapes";
import type { EdgeOptions } from "../graph/edges";
import { Figure, type FigureStyle } from "../graph/figure";
import type { Layout } from "../graph/layout";
import type { LegendEntry } from "../graph/legend";
import type { Size } from "../graph/viewport";
import { ARROWS } from "../shell/hooks";
import { brief, capital, count, percent } from "../text/words";
import { arrowShapes, chooseBend, loopShapes, widthOf } from "./arrows";
import { cardShapes, type CardSize, cardSize, type Measures, measuresOf } from "./cards";
import { placePools } from "./layout";
import type { Screen } from "./screens";
import { countOf, TONE_ORDER, toneNames, TONES } from "./tones";

/** Among more edges than this, the thin ones are paler. */
const FEW_EDGES = 80;
const THIN = 2.5;
const SPOKEN_MOVES = 3;
const ID_PREFIX = "pool ";

const idOf = ({ path }: Pool): string => ID_PREFIX + path.map((split) => `${split},`).join("");

/** A graph of pools, laid out. It stays the same while the selection changes. */
export class PlacedPools {
  /** Those within, and then their neighbours. With nothing in it, a pool is drawn itself. */
  readonly pools: Pool[];
  readonly innerCount: number;
  /** Those between the pools that are drawn, the thinnest first. */
  readonly edges: PoolGraph["edges"];
  readonly mostMoves: number;
  readonly card: CardSize;
  readonly layout: Layout;
  readonly measures: Measures[];
  /** Each edge's width, by the ids of its ends. */
  readonly widths: Map<string, number>;
  private readonly bends = new Map<string, number>();
  private readonly pairs: Set<string>;

  constructor(
    readonly graph: PoolGraph,
    screen: Screen,
  ) {
    const inner = graph.pools.length ? graph.pools : graph.trail.slice(-1);
    const pools = [...inner, ...graph.neighbours];
    const edges = graph.edges.filter(([from, to]) => Math.max(from, to) < pools.length).sort((a, b) => a[2] - b[2]);
    const pairs = graph.lasting.length ? graph.lasting : edges.map(([from, to]): [number, number] => [from, to]);
    const movesAt = (pool: number, end: 0 | 1) =>
      edges.reduce((sum, edge) => sum + (edge[end] === pool ? edge[2] : 0), 0);
    const leadsIn = graph.neighbours.map((_, i) => movesAt(inner.length + i, 0) >= movesAt(inner.length + i, 1));
    const card = cardSize(pools, screen.card);
    const phases = inner.map(({ phase }) => phase);
    const placing = placePools({ ...screen, phases, leadsIn, pairs, isOrdered: graph.by === "stage", card });
    const largest = Math.max(1, ...inner.map(({ size }) => size));

    this.pools = pools;
    this.innerCount = inner.length;
    this.edges = edges;
    this.mostMoves = edges.at(-1)?.[2] ?? 0;
    this.card = card;
    this.layout = { kind: "dot", sideways: false, layers: pools.map(() => 0), routes: {}, hulls: [], ...placing };
    this.measures = pools.map((pool) => measuresOf(pool, largest));
    this.widths = new Map(edges.map(([from, to, moves]) => [this.edgeId(from, to), widthOf(moves, this.mostMoves)]));
    this.pairs = new Set(pairs.map((pair) => pair.join()));
  }

  edgeId = (from: number, to: number): string => `${idOf(item(this.pools, from))} ${idOf(item(this.pools, to))}`;

  bend(from: number, to: number): number {
    const key = `${from},${to}`;
    const bend = this.bends.get(key) ?? chooseBend(this.layout, this.card, from, to, this.pairs.has(`${to},${from}`));
    this.bends.set(key, bend);
    return bend;
  }
}

function pictureOf({ pools, edges }: PlacedPools, selected?: number): Picture {
  const nodes = pools.map((pool) => {
    const { board, label } = pool;
    return { id: idOf(pool), board, label, made: 0, cluster: -1, more: 0, marks: [] };
  });
  return {
    nodes,
    edges: edges.map(([from, to]) => [from, to, false]),
    line: selected === undefined ? [] : [selected],
    clusters: [],
    trail: [],
    chances: [],
    ids: {},
    diagram: null,
  };
}

/** Part of the way from an earlier figure. */
interface Blend {
  from: PoolFigure;
  progress: number;
}

export class PoolFigure extends Figure implements FigureStyle {
  override readonly style: FigureStyle = this;
  readonly instructions = "The arrow keys move between pools, and Enter zooms into one.";
  private readonly cards: Shape[][] = [];

  constructor(
    readonly placed: PlacedPools,
    selected: number | undefined,
    drawing: Drawing,
    labels: Label[],
    private readonly blend?: Blend,
  ) {
    super(pictureOf(placed, selected), placed.layout, drawing, labels);
  }

  get selectedPool(): Pool | undefined {
    return this.placed.pools[this.selected ?? -1];
  }

  pool = (index: number): Pool => item(this.placed.pools, index);
  isOutside = (index: number): boolean => index >= this.placed.innerCount;
  override size = (): Size => this.placed.card;
  /** A card is no stack, whatever its board's label is. */
  override label = (): Label => item(this.labels, 0);

  override selectedEdges(): number[] {
    return this.edgesWhere((from, to) => from === this.selected || to === this.selected);
  }

  /** The moves that leave or enter a pool, the most first. Those with no `pool` have an end that is not drawn. */
  movesAt(index: number, way: "out" | "in"): { pool?: Pool; moves: number }[] {
    const { graph, pools } = this.placed;
    return graph.edges
      .filter(([from, to]) => (way === "out" ? from === index : to === index && from !== index))
      .map(([from, to, moves]) => ({ pool: pools[way === "out" ? to : from], moves }))
      .sort((a, b) => b.moves - a.moves);
  }

  private blended(before: number, after: number): number {
    return before + (after - before) * (this.blend?.progress ?? 1);
  }

  private measures(index: number): Measures {
    const own = item(this.placed.measures, index);
    const from = this.blend?.from;
    const before = from?.placed.measures[from.indexOf.get(this.node(index).id) ?? -1];
    if (!before) return own;
    const shares = own.shares.map((share, tone) => this.blended(item(before.shares, tone), share));
    return { weight: this.blended(before.weight, own.weight), shares };
  }

  nodeShapes(index: number): Shape[] {
    const pool = this.pool(index);
    this.cards[index] ??= cardShapes(this.drawing, {
      pool,
      card: this.placed.card,
      measures: this.measures(index),
      label: item(this.labels, pool.label),
      isOutside: this.isOutside(index),
    });
    return this.cards[index];
  }

  edgeShapes({ stroke, edges, places = this.layout.places }: EdgeOptions): Shape[] {
    const { placed, blend } = this;
    const listed = edges?.map((edge) => item(placed.edges, edge)) ?? placed.edges;
    const ends = listed.map(([from, to]): [number, number] => [from, to]);
    // Edges that the step has taken away grow thin before they go.
    for (const [from, to] of (!edges && blend?.from.picture.edges) || []) {
      const [a, b] = [from, to].map((end) => this.indexOf.get(blend?.from.node(end).id ?? ""));
      if (a !== undefined && b !== undefined && !placed.widths.has(placed.edgeId(a, b))) ends.push([a, b]);
    }
    return ends.flatMap(([from, to]) => {
      const id = placed.edgeId(from, to);
      const width = Math.max(this.blended(blend?.from.placed.widths.get(id) ?? 0, placed.widths.get(id) ?? 0), 0.05);
      const colour: Colour = stroke ?? (width < THIN && placed.edges.length > FEW_EDGES ? "line" : "edge");
      if (from === to) return loopShapes(item(places, from), width, placed.card, colour);
      const arrow = { from: item(places, from), to: item(places, to), bend: placed.bend(from, to), width };
      return arrowShapes(arrow, placed.card, colour);
    });
  }

  describe(index: number): string {
    const pool = this.pool(index);
    const names = toneNames(this.drawing, this.labels);
    const tones = TONE_ORDER.filter((tone) => countOf(pool, tone));
    const onward = this.movesAt(index, "out")
      .slice(0, SPOKEN_MOVES)
      .map(
        ({ pool: to, moves }) => `${count(moves, "move")} ${to === pool ? "within it" : `to ${to?.text ?? "others"}`}`,
      );
    const sentences = [
      `${capital(pool.text)}${this.isOutside(index) ? ", outside this pool" : ""}: ${count(pool.size, "position")}`,
      tones.map((tone) => `${names[tone]} ${percent(countOf(pool, tone) / pool.size)}`).join(", "),
      onward.join(", "),
    ];
    return `${sentences.filter(Boolean).join(". ")}.`;
  }

  legend(): LegendEntry[] {
    const { pools, innerCount, mostMoves, edges } = this.placed;
    const names = toneNames(this.drawing, this.labels);
    const swatch = rectangle({ x: 2, y: 2, width: 12, height: 12 }, 2);
    const entries: (LegendEntry | false)[] = [
      ...TONE_ORDER.map(
        (tone) =>
          pools.some((pool) => countOf(pool, tone)) && { text: names[tone], shapes: [{ d: swatch, ...TONES[tone] }] },
      ),
      mostMoves > 0 && {
        text: `Widest arrow: ${brief(mostMoves)} ${mostMoves === 1 ? "move" : "moves"}`,
        shapes: [{ d: "M0 5h8V1l8 7-8 7v-4H0z", fill: "edge" }],
      },
      edges.some(([from, to]) => from === to) && {
        text: "Moves within a pool",
        shapes: [{ d: "M3 8a5 5 0 1 1 5 5", stroke: "edge", width: 2.5 }],
      },
      pools.length > innerCount && {
        text: "Outside this pool",
        shapes: [{ d: swatch, stroke: "edge", width: 1.2, dash: [2, 2.5] }],
      },
    ];
    return entries.filter((entry) => !!entry);
  }

  /** The nearest pool that way, favouring those that lie straight ahead. */
  neighbour(index: number, key: string): number | undefined {
    const [across = 0, down = 0] = ARROWS[key] ?? [];
    const { width, height } = this.placed.card;
    const own = this.place(index);
    const costs = this.layout.places.map(({ x, y }) => {
      const offset = { x: (x - own.x) / width, y: (y - own.y) / height };
      const ahead = offset.x * across + offset.y * down;
      return ahead > 0.3 ? ahead + 1.5 * Math.abs(offset.x * down - offset.y * across) : Infinity;
    });
    const least = Math.min(...costs);
    return least < Infinity ? costs.indexOf(least) : undefined;
  }

  /** A finer pool comes out of the pool that its path begins with, and a board out of the selected one. */
  holder(id: string): number | undefined {
    if (!id.startsWith(ID_PREFIX)) return this.selected;
    const found = this.picture.nodes.findIndex((node) => id.startsWith(node.id));
    return found < 0 ? undefined : found;
  }

  during(before: Figure, progress: number): Figure {
    if (!(before instanceof PoolFigure) || before.placed === this.placed) return this;
    return new PoolFigure(this.placed, this.selected, this.drawing, this.labels, { from: before, progress });
  }
}
