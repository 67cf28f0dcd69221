/** The figures that suit each kind of space: a game, a puzzle or a plain graph. */
import { queryOptions } from "@tanstack/react-query";
import { type Space, spaceFor } from "../address/address";
import { api, reply } from "../api/client";
import { foldingQuery, labelCounts, positionQuery, queryClient, spaceQuery } from "../api/queries";
import { type Folding, type Game, item, type Schemas } from "../api/types";
import { playerName } from "../board/BoardView";
import { capital, count, exactly, number, percent, plies } from "../text/words";

/** Each figure, by its name. */
export type Summary = Record<string, string>;

const FIGURES = { kind: "figures" } as const;

const figuresQuery = (space: Space) =>
  spaceQuery(
    "figures",
    space,
    {},
    (init) => reply<Schemas["SpaceFigures"]>(api.GET("/api/games/{game}/guide/figures", init)),
    FIGURES,
  );

async function ofStart({ id, drawing }: Game, { start, labels }: Folding): Promise<Summary> {
  if (!drawing.players) return {};
  const opening = await queryClient.fetchQuery(positionQuery(spaceFor(id), { at: start.notation, step: 0 }));
  const best = `${opening.moves.filter(({ value }) => value === opening.value).length} of ${opening.moves.length}`;
  if (drawing.players === 1)
    return opening.value === "win"
      ? { Value: `Solved in ${count(opening.plies ?? 0, "move")}`, "First moves that are not fatal": best }
      : { Value: "It cannot be solved" };
  const winner = playerName(drawing, opening.value === "win" ? start.mover : 1 - start.mover);
  return {
    Value: opening.value === "draw" ? "A draw" : `${capital(winner)} wins in ${plies(opening.plies ?? 0)}`,
    "Openings that keep it": best,
    Depth: count(Math.max(0, ...labels.map(({ depth }) => depth ?? 0)), "move"),
  };
}

const ofPuzzle = (counts: Schemas["PuzzleCounts"]): Summary => ({
  "Shortest solutions": exactly(counts.solutions),
  "All solutions": counts.all_solutions === null ? "Endlessly many" : exactly(counts.all_solutions),
  Bottlenecks: number(counts.bottlenecks),
  Positions: number(counts.positions),
  Moves: number(counts.moves),
  "Unsolvable positions": `${number(counts.unsolvable)} (${percent(counts.unsolvable / counts.positions)})`,
  "Fatal moves": number(counts.fatal_moves),
});

const ofGraph = (counts: Schemas["GraphCounts"], { steps }: Folding): Summary => ({
  Positions: number(item(steps, 0).positions),
  Moves: number(item(steps, 0).edges),
  Starts: number(counts.starts),
  "Farthest from a start": count(counts.farthest, "move"),
  "Strongly connected components": number(counts.components),
  "The largest component": count(counts.largest_component, "position"),
});

async function foldAndSummarise(game: Game) {
  const space = spaceFor(game.id);
  const folding = await queryClient.fetchQuery(foldingQuery(space));
  const [start, { puzzle, graph, deadlocks, nearest_deadlock: nearest }, groups] = await Promise.all([
    ofStart(game, folding),
    queryClient.fetchQuery(figuresQuery(space)),
    labelCounts(space),
  ]);
  const { steps } = folding;
  const summary: Summary = {
    ...start,
    ...(puzzle && ofPuzzle(puzzle)),
    ...(graph && ofGraph(graph, folding)),
    ...(deadlocks !== null && { Deadlocks: number(deadlocks) }),
    ...(nearest !== null && { "The nearest deadlock": count(nearest, "move") }),
    ...(!graph && { [folding.symmetry === "off" ? "Positions" : "Classes"]: number(item(steps, 0).positions) }),
    Steps: number(steps.length - 1),
    "Left at the end": number(item(steps, steps.length - 1).positions),
  };
  return { steps, groups, summary };
}

export const summaryQuery = (game: Game) =>
  queryOptions({ queryKey: ["variant", game.id], queryFn: () => foldAndSummarise(game) });

/** The names in either summary. Each summary keeps its order. */
export function namesIn(own: Summary, other: Summary): string[] {
  const names = Object.keys(own);
  let place = 0;
  for (const name of Object.keys(other)) {
    if (name in own) place = Math.max(place, names.indexOf(name) + 1);
    else names.splice(place++, 0, name);
  }
  return names;
}
