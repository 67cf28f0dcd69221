/** Two games side by side: their rules, values, depths, plots and labels. */
import { queryOptions, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { addressOf, spaceFor } from "../address/address";
import { Link } from "../address/navigation";
import { useJob } from "../api/jobs";
import { foldingQuery, gameQuery, labelCounts, positionQuery, queryClient } from "../api/queries";
import { type Game, item } from "../api/types";
import { BoardView, playerName } from "../board/BoardView";
import { chart } from "../drawing/chart";
import { Svg } from "../drawing/svg";
import { Fault } from "../editor/fields";
import { useSize } from "../shell/hooks";
import { JobProgress, Waiting } from "../shell/notices";
import { capital, count, distinctTitles, number, plies } from "../text/words";
import { columnsOf, seriesOf } from "../timeline/series";
import type { AnyDesign } from "./design";
import { isDrawn } from "./drawn/design";
import { sizeQuery, useDesign } from "./queries";

async function foldAndSummarise(game: Game) {
  const space = spaceFor(game.id);
  const { steps, labels, start } = await queryClient.fetchQuery(foldingQuery(space));
  const [opening, groups] = await Promise.all([
    queryClient.fetchQuery(positionQuery(space, { at: start.notation, step: 0 })),
    labelCounts(space),
  ]);
  const winner = playerName(game.drawing, opening.value === "win" ? start.mover : 1 - start.mover);
  const best = opening.moves.filter(({ value }) => value === opening.value).length;
  const verdict = opening.value === "draw" ? "A draw" : `${capital(winner)} wins in ${plies(opening.plies ?? 0)}`;
  const solution = opening.value === "win" ? `Solved in ${count(opening.plies ?? 0, "move")}` : "It cannot be solved";
  const summary = {
    Value: game.drawing.players < 2 ? solution : verdict,
    "Openings that keep it": `${best} of ${opening.moves.length}`,
    Depth: count(Math.max(0, ...labels.map(({ depth }) => depth ?? 0)), "move"),
    Steps: number(steps.length - 1),
    Classes: number(item(steps, 0).positions),
    "Left at the end": number(item(steps, steps.length - 1).positions),
  };
  return { steps, groups, summary };
}

const summaryQuery = (game: Game) =>
  queryOptions({ queryKey: ["variant", game.id], queryFn: () => foldAndSummarise(game) });

type Row = [name: string, own: ReactNode, other: ReactNode];

function Table({ heading, games, rows }: { heading: string; games: [Game, Game]; rows: Row[] }) {
  return (
    <table className="comparison">
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          {distinctTitles(games[0].title, games[1].title).map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, own, other]) => (
          <tr key={name} className={own === other ? "muted" : "differs"}>
            <th scope="row">{name}</th>
            <td>{own}</td>
            <td>{other}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Results({ own, other }: { own: Game; other: Game }) {
  const [watch, { width }] = useSize<HTMLDivElement>();
  const mine = useQuery(summaryQuery(own));
  const theirs = useQuery(summaryQuery(other));
  const ownJob = useJob(spaceFor(own.id));
  const otherJob = useJob(spaceFor(other.id));
  const titles = distinctTitles(own.title, other.title);
  const job = ownJob ?? otherJob;
  const error = mine.error ?? theirs.error;
  if (error)
    return (
      <Fault error={error}>
        <button onClick={() => (mine.error ? mine : theirs).refetch()}>Try again</button>
      </Fault>
    );
  if (!mine.data || !theirs.data)
    return job ? <JobProgress job={job} title={titles[ownJob ? 0 : 1]} /> : <Waiting>Folding both…</Waiting>;

  const a = { ...mine.data, title: titles[0] };
  const b = { ...theirs.data, title: titles[1] };
  const columns = columnsOf(a.steps, b.steps);
  const heading = "What is left after each step";
  const names = columns.map(({ name }, i) => (i % Math.ceil((columns.length * 18) / Math.max(width, 300)) ? "" : name));
  const plot = chart(heading, names, "Step", seriesOf(columns, a, b), Math.max(width, 300), true);
  const labels = [...new Set([...a.groups.keys(), ...b.groups.keys()])];
  const facts = Object.keys(a.summary) as (keyof typeof a.summary)[];
  return (
    <>
      <Table
        heading="Result"
        games={[own, other]}
        rows={facts.map((name) => [name, a.summary[name], b.summary[name]])}
      />
      <div ref={watch}>
        <Svg
          shapes={plot.shapes}
          box={{ x: 0, y: 0, width: Math.max(width, 300), height: plot.height }}
          label={heading}
        />
      </div>
      <Link to={{ ...addressOf(own.id), compare: other.id }}>Step through both in the explorer</Link>
      <Table
        heading="Groups made"
        games={[own, other]}
        rows={labels.map((text) => [text, number(a.groups.get(text) ?? 0), number(b.groups.get(text) ?? 0)])}
      />
    </>
  );
}

/** The sentences of one game's rules that the other's lack. */
function rulesOnlyIn(game: Game, other: Game): string {
  const sentences = ({ rules }: Game) => rules.split(/(?<=\.) /);
  return sentences(game)
    .filter((each) => !sentences(other).includes(each))
    .join(" ");
}

/** A board's parts in words, by kind. */
function listParts(design?: AnyDesign): Record<string, string[]> {
  if (design && isDrawn(design)) {
    const areas = Object.entries(design.board.areas ?? {});
    return { Areas: areas.flatMap(([area, names]) => names.map((name) => `${name} (${area})`)) };
  }
  const board = design?.board;
  const arrows = (sides: object = {}) =>
    Object.entries(sides).flatMap(([side, pairs]: [string, string[][]]) =>
      pairs.map((pair) => `${pair.join("→")} (${side})`),
    );
  const sets = (some: string[][] = []) => some.map((join) => join.toSorted().join("–"));
  return {
    Points: Object.keys(board?.points ?? {}),
    Links: sets(board?.links),
    Lines: sets(board?.lines),
    "One-way links": arrows(board?.one_way),
    Attacks: arrows(board?.attacks),
  };
}

function partsOnlyIn(parts: string[] = [], others: string[] = []): string {
  const found = parts.filter((each) => !others.includes(each));
  return found.slice(0, 6).join(", ") + (found.length > 6 ? `, and ${found.length - 6} more` : "");
}

function Differences({ own, other }: { own: Game; other: Game }) {
  const a = listParts(useDesign(own.id).design);
  const b = listParts(useDesign(other.id).design);
  const rows: Row[] = [
    ["Rules", rulesOnlyIn(own, other), rulesOnlyIn(other, own)],
    ...Object.keys(a)
      .filter((kind) => kind in b)
      .map((kind): Row => [kind, partsOnlyIn(a[kind], b[kind]), partsOnlyIn(b[kind], a[kind])]),
  ];
  const board = ({ drawing, start }: Game) => <BoardView drawing={drawing} board={start} />;
  return (
    <div className="differences">
      <Table
        heading="What differs"
        games={[own, other]}
        rows={[["Start", board(own), board(other)], ...rows.filter(([, mine, theirs]) => mine || theirs)]}
      />
    </div>
  );
}

/** Small games are folded as they are edited. Large ones wait to be asked for. */
export function Variants({ own, versus }: { own: Game; versus: string }) {
  const { data: other, error } = useQuery(gameQuery(versus));
  const sizes = [useQuery(sizeQuery(own.id)), useQuery(sizeQuery(versus))];
  const [asked, setAsked] = useState<string>();
  if (error) return <Fault error={error} />;
  if (!other) return <Waiting>Opening…</Waiting>;
  return (
    <>
      <Differences own={own} other={other} />
      {asked === own.id + versus || sizes.every(({ data }) => data?.exact) ? (
        <Results own={own} other={other} />
      ) : sizes.some(({ isPending }) => isPending) ? (
        <Waiting>Counting…</Waiting>
      ) : (
        <p className="row">
          <button className="primary" onClick={() => setAsked(own.id + versus)}>
            Fold both
          </button>
          <span className="muted">A large game takes some seconds, or minutes.</span>
        </p>
      )}
    </>
  );
}
