import { expect, test } from "vitest";
import type { Drawing } from "../api/types";
import { pieceShape } from "./shapes";

const drawing = { pieces: [{ shape: "dark-disc" }, { shape: "light-disc" }] } as Drawing;
const rim = (player: number, radius: number) => pieceShape(drawing, player, [{ x: 50, y: 50 }], radius).width;

test.each([0, 1])("player %i's disc has as heavy a rim on a crowded board as on a roomy one", (player) => {
  expect(rim(player, 5.5)).toBeGreaterThanOrEqual(2);
  expect(rim(player, 5.5)).toBe(rim(player, 11));
});

test("the rim of a tiny disc leaves its colour showing", () => {
  expect(rim(0, 2)).toBeLessThan(1);
});
