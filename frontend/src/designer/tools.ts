import type { Design, Side } from "./design";
import { startOf } from "./edits";

/** Each tool's name, and how it is used. */
export const TOOLS = {
  points: ["Points", "Click a dot to add a point. Drag a point, or use the arrow keys, to move it."],
  links: ["Links", "Drag from one point to another, or press both, to link or unlink them. Pieces slide along links."],
  lines: ["Lines", "Press the points of a line or mill, and the last one again to finish it."],
  one_way: ["One-way", "Drag or press from one point to another, for a link that only this player uses, and one way."],
  attacks: ["Attacks", "Drag or press from one point to another, for a way that this player only captures along."],
  start: ["Start", "Press a point to put a piece there at the start, and again to change whose it is."],
  goals: ["Goals", "Press the points that this player is trying to reach."],
  banned: ["Banned", "Press the points where the first piece of the game may not go."],
} as const;
export type Tool = keyof typeof TOOLS;

/** Whether a tool joins two points at a time. */
export const joinsPairs = (tool: Tool) => tool === "links" || tool === "one_way" || tool === "attacks";

/** A point for screen readers, with what this tool has made of it. */
export function describePoint(design: Design, name: string, tool: Tool, side: Side): string {
  const { links, one_way, attacks } = design.board;
  const arrows = (tool === "attacks" ? attacks : one_way)?.[side]?.filter(([from]) => from === name);
  const others = (tool === "links" ? links?.filter((link) => link.includes(name)) : arrows)?.flat() ?? [];
  const state = {
    points: "",
    lines: "",
    start: design.players[startOf(design).get(name) ?? -1]?.name,
    goals: design.endings.point_reached?.[side]?.includes(name) && "a goal",
    banned: design.banned_openings?.includes(name) && "banned",
  };
  const said = joinsPairs(tool)
    ? others.length && `to ${others.filter((each) => each !== name).join(", ")}`
    : state[tool];
  return `Point ${name}${said ? `: ${said}` : ""}`;
}
