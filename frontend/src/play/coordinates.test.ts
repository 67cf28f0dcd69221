import { expect, test } from "vitest";
import type { Drawing } from "../api/types";
import { coordinates } from "../board/shapes";

function labelsOf(places: Record<string, [number, number]>): string[] {
  const points = Object.entries(places).map(([name, [x, y]]) => ({ name, x, y }));
  const drawn = {
    style: "links",
    points,
    links: [[0, 1]],
    kinds: [],
    walls: [],
    goals: [],
    borders: [],
    scenery: "",
  } as unknown as Drawing;
  return coordinates(drawn).flatMap((shape) => ("text" in shape ? shape.text : []));
}

test("a board is labelled along its edges only if its names follow a grid, and else at each point", () => {
  expect(labelsOf({ a1: [0, 1], b1: [1, 1], a2: [0, 0] })).toEqual(["a", "1", "b", "2"]);
  expect(labelsOf({ a: [0, 1], b: [1, 1], top: [0, 0] })).toEqual(["a", "b", "top"]);
  expect(labelsOf({ p1: [0, 1], p2: [1, 1], p3: [0, 0] })).toEqual(["p1", "p2", "p3"]);
});
