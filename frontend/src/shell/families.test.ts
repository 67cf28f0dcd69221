import { expect, test } from "vitest";

import type { Game } from "../api/types";
import { byFamily } from "./families";

test("a family with no heading is listed last, under its name", () => {
  const games = [{ family: "take-away" }, { family: "go" }, { family: "boards" }] as Game[];
  expect(byFamily(games).map(([heading]) => heading)).toEqual(["Board games", "Go life and death", "take-away"]);
});
