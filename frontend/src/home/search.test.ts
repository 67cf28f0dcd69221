import { expect, test } from "vitest";

import type { Game } from "../api/types";
import { matching, sizedName } from "./search";

const GAMES = [
  { name: "achi", title: "Achi", family: "boards", look_for: "Three men's morris with a fourth piece.", credit: "" },
  { name: "three-mens-morris", title: "Three men's morris", family: "boards", look_for: "", credit: "" },
  { name: "mu-torere", title: "Mu Torere", family: "boards", look_for: "A Māori game.", credit: "" },
  { name: "chomp-5x3", title: "Chomp, 5x3", family: "combinatorial", look_for: "", credit: "David Gale, 1974." },
] as Game[];

test.each([
  ["", ["achi", "three-mens-morris", "mu-torere", "chomp-5x3"]],
  ["MEN’S mor", ["three-mens-morris", "achi"]],
  ["maori", ["mu-torere"]],
  ["gale 5×3", ["chomp-5x3"]],
  ["combinatorial", ["chomp-5x3"]],
  ["orris", []],
])("a search for “%s”", (search, names) => {
  expect(matching(GAMES, search).map(({ name }) => name)).toEqual(names);
});

test.each([
  ["Chomp 6 × 4", "chomp-6x4"],
  ["Nim 1, 3, 5, 7 ", "nim-1-3-5-7"],
  ["hex-5", "hex-5"],
  ["hex", undefined],
  ["4x4", undefined],
])("the sized name of “%s”", (search, name) => {
  expect(sizedName(search)).toBe(name);
});
