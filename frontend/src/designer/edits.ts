/** Changes to a design's board. Each gives a new design, and keeps everything that names a point in step. */
import { type Design, type Place, type Player, type Side, type Sides } from "./design";

type Points = [name: string, place: Place][];

export const pointsOf = (design: Design): Points => Object.entries(design.board.points);

export const withBoard = (design: Design, changes: Partial<Design["board"]>): Design => ({
  ...design,
  board: { ...design.board, ...changes },
});

/** Who stands on each point at the start. */
export function startOf(design: Design): Map<string, number> {
  const [cells = ""] = (design.start ?? "").toUpperCase().replace(/[\s/]/g, "").split(":");
  const owner = (i: number) => design.players.findIndex(({ letter }) => letter === cells[i]);
  return new Map(pointsOf(design).flatMap(([name], i) => (owner(i) < 0 ? [] : [[name, owner(i)]])));
}

function withStart(design: Design, owners: Map<string, number>): Design {
  const cells = pointsOf(design).map(([name]) => design.players[owners.get(name) ?? -1]?.letter ?? ".");
  const mover = design.phases.includes("place") ? "" : `:${design.players[0].letter.toLowerCase()}`;
  const rest = /:.*/.exec(design.start ?? "")?.[0] ?? mover;
  return { ...design, start: cells.some((cell) => cell !== ".") ? cells.join("") + rest : undefined };
}

/** Empty, then the first player's, then the second's. */
export function cycleStart(design: Design, name: string): Design {
  const owners = startOf(design);
  owners.set(name, (owners.get(name) ?? -1) + 1);
  const most = Math.max(...[0, 1].map((player) => [...owners.values()].filter((owner) => owner === player).length));
  return withStart(design.phases.includes("place") ? design : { ...design, pieces: most || undefined }, owners);
}

export function withPlayer(design: Design, index: number, changes: Partial<Player>): Design {
  const players = design.players.map((each, i) => (i === index ? { ...each, ...changes } : each)) as Design["players"];
  if (!changes.letter) return { ...design, players };
  const old = design.players[index]?.letter ?? "";
  const relettered = (letter: string) => (letter.toUpperCase() === old ? (changes.letter ?? letter) : letter);
  return {
    ...design,
    players,
    start: design.start?.replace(/^[^:]*(:\w\b)?/, (text) => text.replace(/\w/g, relettered)),
  };
}

/** `rename` gives each point's new name, or nothing for one that is gone. */
function withPoints(design: Design, points: Points, rename = (name: string): string[] => [name]): Design {
  const { board, endings } = design;
  const names = (list?: string[]) => list?.flatMap(rename);
  const joins = (list?: string[][]) => list?.map((join) => join.flatMap(rename)).filter((join) => join.length > 1);
  const arrows = (sides?: Sides<string[][]>) => ({ first: joins(sides?.first), second: joins(sides?.second) });
  const goals = endings.point_reached;
  const changed: Design = {
    ...withBoard(design, {
      points: Object.fromEntries(points),
      links: joins(board.links),
      one_way: arrows(board.one_way),
      attacks: arrows(board.attacks),
      // A line that lost a point would be easier to make than the rest.
      lines: joins(board.lines?.filter((line) => line.every((name) => rename(name).length))),
    }),
    banned_openings: names(design.banned_openings),
    // An empty list would mean every point.
    conditions: design.conditions
      ?.filter(({ from, to }) => [from, to].every((list) => !list?.length || names(list)?.length))
      .map((each) => ({ ...each, from: names(each.from), to: names(each.to) })),
    endings: {
      ...endings,
      point_reached: goals && { ...goals, first: names(goals.first), second: names(goals.second) },
    },
  };
  const owners = [...startOf(design)].flatMap(([old, owner]) => rename(old).map((name) => [name, owner] as const));
  return withStart(changed, new Map(owners));
}

export const pointAt = (design: Design, [x, y]: Place): string | undefined =>
  pointsOf(design).find(([, place]) => place[0] === x && place[1] === y)?.[0];

export function unusedName(design: Design): string {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  return [...letters, "aa"].find((name) => !Object.hasOwn(design.board.points, name)) ?? "ab";
}

/** The notation goes row by row, so the point is put in its row. */
export function addPoint(design: Design, name: string, place: Place): Design {
  const points = pointsOf(design);
  const next = points.findIndex(([, [x, y]]) => y > place[1] || (y === place[1] && x > place[0]));
  return withPoints(design, points.toSpliced(next < 0 ? points.length : next, 0, [name, place]));
}

export const movePoint = (design: Design, name: string, place: Place): Design =>
  pointAt(design, place) ? design : withBoard(design, { points: { ...design.board.points, [name]: place } });

export function renamePoint(design: Design, old: string, name: string | undefined): Design {
  const rename = (each: string) => (each !== old ? [each] : name ? [name] : []);
  const points = pointsOf(design).flatMap(([each, place]): Points => rename(each).map((kept) => [kept, place]));
  return withPoints(design, points, rename);
}

export const removePoint = (design: Design, name: string): Design => renamePoint(design, name, undefined);

const asSet = (join: string[]): string => JSON.stringify(join.toSorted());

/** The list without the item if it is there, and otherwise with it. */
export function toggled<T>(list: T[] = [], item: T, key: (item: T) => string = JSON.stringify): T[] {
  const others = list.filter((each) => key(each) !== key(item));
  return others.length < list.length ? others : [...list, item];
}

export const toggleJoin = (design: Design, field: "links" | "lines", join: string[]): Design =>
  withBoard(design, { [field]: toggled(design.board[field], join, asSet) });

export const toggleArrow = (design: Design, field: "one_way" | "attacks", side: Side, pair: string[]): Design => ({
  ...withBoard(design, { [field]: { ...design.board[field], [side]: toggled(design.board[field]?.[side], pair) } }),
  capture: field === "attacks" ? (design.capture ?? "displacement") : design.capture,
});

export function toggleGoal(design: Design, side: Side, name: string): Design {
  const old = design.endings.point_reached ?? { result: "win" };
  const goals = { ...old, [side]: toggled(old[side], name) };
  const any = goals.first?.length || goals.second?.length;
  return { ...design, endings: { ...design.endings, point_reached: any ? goals : undefined } };
}

export function withJoins(design: Design, field: "links" | "lines", joins: string[][]): Design {
  const every = [...(design.board[field] ?? []), ...joins];
  return withBoard(design, { [field]: [...new Map(every.map((join) => [asSet(join), join])).values()] });
}

/** Each run of evenly spaced points across, down or diagonal, with no other point between them. */
export function runs(design: Design, length: number, diagonal: boolean): string[][] {
  const points = pointsOf(design);
  const directions: Place[] = [
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 1],
  ];
  return directions.slice(0, diagonal ? 4 : 2).flatMap(([across, down]) =>
    points.flatMap(([, [x, y]]) => {
      const ray = points
        .map(([name, [a, b]]) => ({
          name,
          far: (a - x) * across + (b - y) * down,
          off: (a - x) * down - (b - y) * across,
        }))
        .filter(({ far, off }) => far >= 0 && Math.abs(off) < 1e-6)
        .toSorted((one, other) => one.far - other.far)
        .slice(0, length);
      const even = ray.every(({ far }, i) => Math.abs(far - i * (ray[1]?.far ?? 0)) < 1e-6);
      return ray.length === length && even ? [ray.map(({ name }) => name)] : [];
    }),
  );
}

export const linkNeighbours = (design: Design): Design => withJoins(design, "links", runs(design, 2, false));

export const addRows = (design: Design, length: number): Design =>
  withJoins(design, "lines", runs(design, length, true));
