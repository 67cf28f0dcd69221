/** The board of a game with drawn moves: its grid and size, and its walls, areas and starting pieces. */
import { useState } from "react";
import type { Shape } from "../../drawing/shapes";
import { Tick } from "../../editor/fields";
import { capital } from "../../text/words";
import { Menu, Stepper } from "../controls";
import { type BoardCell, boardCells, paintArea, paintBoard, resizeBoard, sizeOf, withGrid } from "./board";
import {
  type DrawnBoard,
  type DrawnEditing,
  EMPTY,
  GAP,
  type Grid,
  gridOf,
  MOST,
  paintableAreas,
  WALL,
} from "./design";
import { areaShapes, cellShapes, centreOf, linkShape, markName, tile } from "./marks";
import { Painter, Paints, Swatch } from "./Painter";
import { byOwner, offeredPieces, withUsedPieces } from "./pieces";

const GRIDS: [Grid, string][] = [
  ["square", "Square"],
  ["hexagonal", "Hexagonal"],
  ["triangular", "Triangular"],
];

function GridOptions({ design, edit }: DrawnEditing) {
  const { board } = design;
  const grid = gridOf(design);
  if (grid === "drawn") return <p className="muted advice">This board's points and lines are given in the YAML.</p>;
  const { width, height } = sizeOf(board);
  const resize = (across: number, down: number) => edit({ ...design, board: resizeBoard(board, across, down) });
  return (
    <div className="row" role="group" aria-label="The board's shape">
      <Menu name="Grid" value={grid} choices={GRIDS} onChange={(to) => edit(withGrid(design, to))} />
      {grid !== "triangular" && (
        <Stepper unit="column" value={width} most={MOST.side} onChange={(to) => resize(to, height)} />
      )}
      <Stepper unit="row" value={height} most={MOST.side} onChange={(to) => resize(width, to)} />
      {grid === "square" && (
        <Tick
          name="Chequered"
          on={board.chequered}
          onChange={(on) => edit({ ...design, board: { ...board, chequered: on || undefined } })}
        />
      )}
    </div>
  );
}

export function StartPainter({ design, edit }: DrawnEditing) {
  const [chosen, setChosen] = useState<{ mark?: string; area?: string }>({});
  const { board } = design;
  const cells = boardCells(board);
  const scenery = gridOf(design) === "drawn" ? [] : [WALL, GAP];
  const marks = [...byOwner(offeredPieces(design)).map(({ letter }) => letter), EMPTY, ...scenery];
  const areas = paintableAreas(design);
  const area = areas.find((name) => name === chosen.area);
  const mark = area ? undefined : (marks.find((each) => each === chosen.mark) ?? marks[0]);

  const painted = new Map(Object.entries(board.areas ?? {}));
  const named = (names: string[] = []) => names.flatMap((name) => cells.find((cell) => cell.name === name) ?? []);
  const links = (board.lines ?? [])
    .map(named)
    .flatMap((line) => line.flatMap((cell, i) => line.slice(i + 1, i + 2).map((next) => linkShape(cell, next))));
  const dark = cells.filter(({ row, column, mark }) => board.chequered && (row + column) % 2 && mark !== GAP);
  const tints: Shape[] = [
    { d: dark.map((cell) => tile(design, centreOf(cell))).join(""), fill: "edge", opacity: 0.3 },
    ...areas.flatMap((name, i) => areaShapes(design, named(painted.get(name)), i)),
  ];

  function describe(cell: BoardCell): string {
    const within = areas.filter((name) => painted.get(name)?.includes(cell.name));
    return `${cell.name}: ${[markName(design, cell.mark), ...within].join(", ")}`;
  }
  function paint(some: BoardCell[]) {
    const to: DrawnBoard = area ? paintArea(board, some, area) : paintBoard(board, some, mark ?? EMPTY);
    edit(withUsedPieces({ ...design, board: to }));
  }
  return (
    <>
      <GridOptions design={design} edit={edit} />
      {cells.length > 0 && (
        <Painter
          name="The board at the start"
          {...{ design, cells, describe }}
          shapes={[...links, ...cellShapes(design, cells, tints)]}
          cellSize={112}
          onPaint={paint}
        />
      )}
      <div className="row" role="group" aria-label="Paints for the board">
        <Paints design={design} marks={marks} brush={mark} onBrush={(to) => setChosen({ mark: to })} />
        {areas.map((name, i) => (
          <button key={name} className="paint" aria-pressed={name === area} onClick={() => setChosen({ area: name })}>
            <Swatch design={design} mark={EMPTY} between={areaShapes(design, [{ x: 0, y: 0 }], i)} />
            {capital(name)}
          </button>
        ))}
      </div>
      <p className="muted advice">Choose a paint, and press the board to set up the start. Press again to rub out.</p>
    </>
  );
}
