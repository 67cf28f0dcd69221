import { expect, test } from "vitest";

import { boardCells, paintBoard, resizeBoard, withGrid } from "./board";
import { BLANK_GRID, type Grid } from "./design";
import { copiesOf, paintPictures, pictureCells, pictureOf, written } from "./pictures";

test.each<[string, Grid, boolean, number, number]>([
  ["m", "square", false, 1, 1],
  ["mm", "square", false, 4, 4],
  ["m.", "square", false, 8, 8],
  ["mm", "hexagonal", false, 3, 3],
  ["m/mm", "triangular", false, 6, 6],
  ["m.", "drawn", true, 2, 2],
  ["m??/??.", "square", true, 8, 16],
])("the copies of %s on a %s grid", (rows, grid, mirrored, turns, images) => {
  const copies = copiesOf([pictureOf(rows)], grid, mirrored);
  expect([copies.length, copies.flatMap((copy) => copy.images).length]).toEqual([turns, images]);
});

test.each([
  ["m.. ..m", 0, 1, "*", "m.*. ..*m"],
  ["m.*. ..*m", 1, 0, "*", "m*.. .*.m"],
  ["m.*. ..*m", 1, 1, "*", "m.. ..m"],
  ["m.. .m.", 1, 2, "#", "m.# .m#"],
  ["m.# .m#", 0, 2, "t", "m.t .mt"],
  ["m.? .m?", 1, 2, "t", "m.t .mt"],
  ["m. .m", 0, 0, "m", ".. .m"],
])("in %s, painting picture %i, cell %i with %s", (move, which, column, brush, result) => {
  const pictures = move.split(" ").map(pictureOf);
  const cells = pictureCells(pictures[which] ?? [], "square").filter((cell) => cell.column === column);
  expect(paintPictures(pictures, which, cells, brush).map(written).join(" ")).toBe(result);
});

test("an area keeps its cells, and loses those that stop being points", () => {
  const board = { rows: ["B..", "..."], areas: { goal: ["a2", "b1", "c1"] } };
  expect(resizeBoard(board, 2, 3)).toEqual({ rows: ["B.", "..", ".."], areas: { goal: ["a3", "b2"] } });
  const cells = boardCells(board).filter(({ name }) => name === "b1");
  expect(paintBoard(board, cells, "#")).toEqual({ rows: ["B..", ".#."], areas: { goal: ["a2", "c1"] } });
});

test("a six-sided grid slants up and down, and a triangle becomes a square again", () => {
  const moves = [{ before: "m.", after: ".m", directions: ["down" as const] }];
  const triangle = withGrid({ ...BLANK_GRID, moves }, "triangular");
  expect([triangle.board.rows, triangle.moves[0]?.directions]).toEqual([[".", "..", "...", "...."], ["down-right"]]);
  expect(withGrid(triangle, "square").board.rows).toEqual(BLANK_GRID.board.rows);
});
