/** The tests on a node: those that a view can answer, and each in a few words. */
import type { Drawing, Facet, Game, Label } from "../api/types";
import { paintable } from "../board/BoardPainter";
import { type Concept, NEW_MEASURE_SIGN, type Player, type Test } from "./documents";
import { countWords, without } from "./patterns";

export const playerWords = (drawing: Drawing): Record<Player, string> => ({
  mover: "the mover",
  opponent: "the opponent",
  first: drawing.pieces[0]?.player ?? "first",
  second: drawing.pieces[1]?.player ?? "second",
});

/** Whether the form can edit it. A concept with a name is edited where it was named. */
export const isOfMeasures = ({ name, signs }: Concept): boolean =>
  !name && Array.isArray(signs) && signs.every((sign) => sign.measure);

interface Clause {
  words: string;
  /** The test that asks only this. */
  only: Test;
  /** The whole test without this. */
  rest: Test;
}

export function clausesOf(test: Test, drawing: Drawing): Clause[] {
  const who = playerWords(drawing);
  const inner = (part: Test) =>
    clausesOf(part, drawing)
      .map(({ words }) => words)
      .join(", ") || "anything";
  const words: { [F in keyof Test]: (value: NonNullable<Test[F]>) => string } = {
    mover: (player) => `${who[player]} to move`,
    winner: (player) => `won by ${who[player]}`,
    drawn: (yes) => (yes ? "drawn" : "not drawn"),
    value: (value) => `a ${value} for its mover`,
    leaf: (yes) => (yes ? "a leaf" : "not a leaf"),
    pattern: (name) => ({ position: "not a group", ending: "a finished game" })[name] ?? `labelled ${name}`,
    variant: (name) => `variant ${name}`,
    depth: (numbers) => `depth ${countWords(numbers)}`,
    win_kind: (kind) => `a win by ${kind}`,
    pieces: (counts) =>
      Object.entries(counts)
        .map(([player, count]) => `${who[player as Player]}'s pieces: ${countWords(count)}`)
        .join(", "),
    board: () => "a painted board",
    concept: (concept) =>
      concept.name ? `shows “${concept.name}”` : isOfMeasures(concept) ? "a measure" : "shows a concept",
    tactic: (name) => `in or leading to “${name}”`,
    where: (values) =>
      Object.entries(values)
        .map((pair) => pair.join(" "))
        .join(", "),
    moves: (branches) => `with moves “${Object.keys(branches).join(", ")}”`,
    parents: (branches) => `with parents “${Object.keys(branches).join(", ")}”`,
    any: (parts) => parts.map(inner).join(" or "),
    not: (part) => `not ${inner(part)}`,
  };
  return Object.entries(test).flatMap(([field, value]): Clause[] => {
    if (field === "all")
      return (test.all ?? []).map((part, i) => ({
        words: inner(part),
        only: { all: [part] },
        rest: { ...test, all: test.all?.toSpliced(i, 1) },
      }));
    const say = words[field as keyof Test] as ((value: unknown) => string) | undefined;
    const empty = value == null || (value instanceof Object && !Object.keys(value).length && field !== "not");
    return say && !empty ? [{ words: say(value), only: { [field]: value }, rest: without(test, field) }] : [];
  });
}

/** Both tests. A field that is already in use goes under `all`. */
export const combined = (test: Test, extra: Test): Test =>
  Object.keys(extra).some((field) => field in test)
    ? { ...test, all: [...(test.all ?? []), extra] }
    : { ...test, ...extra };

/** The menu of tests, by heading. `facets` count the view's positions. */
export function menuOf(
  facets: Facet[],
  labels: Label[],
  { drawing, paints, has_measures, designed, attributes }: Game,
  root: boolean,
  concepts: Concept[],
): [string, Test[]][] {
  const values = (field: string) =>
    facets
      .find((facet) => facet.field === field)
      ?.choices.map(({ value }) => value)
      .filter((value) => value !== "none") ?? [];
  const texts = facets.find(({ field }) => field === "label")?.choices.map(({ text }) => text) ?? [];
  const worn = labels.filter(({ text }) => texts.includes(text));
  const tactics = new Set(worn.flatMap(({ tactic, leads_to }) => tactic ?? leads_to ?? []));
  const winners = (["first", "second"] as const).filter((side) => worn.some(({ outcome }) => outcome === side));
  const outcomes: Test[] = [
    ...(winners.length ? (["mover", "opponent", ...winners] as const) : []).map((winner) => ({ winner })),
    ...(worn.some(({ outcome }) => outcome === "draw") ? [{ drawn: true }] : []),
  ];
  const solved = (["win", "draw", "loss"] as const)
    .filter((value) => drawing.players > 0 && values("value").includes(value))
    .map((value) => ({ value }));
  const patterns = values("pattern").map((pattern) => ({ pattern }));
  const movers: Player[] = root ? ["first", "second"] : ["mover", "opponent", "first", "second"];
  const menu: [string, Test[]][] = [
    ["Outcome", [...outcomes, ...outcomes.map((not) => ({ not })), { leaf: true }, { leaf: false }]],
    ["With best play", [...solved, ...solved.map((not) => ({ not }))]],
    [
      "Label",
      [
        ...patterns,
        ...values("variant").map((variant) => ({ variant })),
        ...values("win_kind").map((win_kind) => ({ win_kind })),
        ...values("depth")
          .slice(0, 1)
          .map((depth) => ({ depth: Number(depth) })),
        ...patterns.filter(({ pattern }) => pattern !== "position").map((not) => ({ not })),
      ],
    ],
    ["Concept", concepts.map(({ name, signs }) => ({ concept: { name, signs } }))],
    ["Measure", has_measures ? [{ concept: { signs: [NEW_MEASURE_SIGN] } }] : []],
    ["Tactic", [...tactics].map((tactic) => ({ tactic }))],
    ["Turn", drawing.players === 2 ? movers.map((mover) => ({ mover })) : []],
    [
      "Board",
      paints
        ? [
            { board: { cells: "?".repeat(paintable(drawing).length) } },
            { pieces: { mover: 3 } },
            { pieces: { opponent: 3 } },
          ]
        : [],
    ],
    // A board game's other attributes all follow from its numbers of pieces.
    ...attributes
      .filter(({ name, values }) => values.length > 1 && (name === "phase" || !designed))
      .map(({ name, title, values }): [string, Test[]] => [
        title,
        values.map((value) => ({ where: { [name]: value } })),
      ]),
  ];
  return menu.filter(([, tests]) => tests.length);
}
