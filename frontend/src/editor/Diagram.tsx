/** The pattern as a small graph. Each node is a button that opens its tests. */
import { arrowhead, between, circle, type Point, segment, type Shape } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { useOpened } from "../shell/context";
import type { Branch, NamedPattern, Side, Test } from "./documents";
import { countWords, heldBy, type Path, without } from "./patterns";
import { clausesOf } from "./tests";

/** A loop or shape, with its nodes round a circle and the root at the top. */
function Ring({ pattern: { loop, shape } }: { pattern: NamedPattern }) {
  const size = loop ? (typeof loop.length === "number" ? loop.length : (loop.length.max ?? 3)) : 0;
  const names = shape ? Object.keys(shape.nodes) : Array.from({ length: Math.min(size, 12) }, (_, i) => String(i));
  const moves = shape?.moves ?? names.map((name, i) => [name, names[(i + 1) % names.length] ?? name] as const);
  const place = (name: string): Point => {
    const angle = (2 * Math.PI * names.indexOf(name)) / names.length;
    return { x: 40 + 31 * Math.sin(angle), y: 40 - 31 * Math.cos(angle) };
  };
  const shapes = [
    ...moves.flatMap(([a, b]): Shape[] => [
      { d: segment(place(a), place(b)), stroke: "edge" },
      { d: arrowhead(place(a), between(place(a), place(b), 0.68), 6), fill: "edge" },
    ]),
    ...names.map((name, i): Shape => ({ d: circle(place(name), 6), fill: i ? "surface" : "accent", stroke: "ink" })),
  ];
  return (
    <Svg
      className="ring"
      box={{ x: 0, y: 0, width: 80, height: 80 }}
      shapes={shapes}
      label={loop ? "The root lies on a loop" : "The root's shape"}
    />
  );
}

interface Props {
  pattern: NamedPattern;
  chosen: Path;
  onChoose(path: Path): void;
}

export function Diagram({ pattern, chosen, onChoose }: Props) {
  const { drawing } = useOpened().game;

  function node(path: Path, test: Test, holder: Pick<Test, Side>, branch?: Branch) {
    const [side, name] = path.at(-1) ?? [];
    const row = (which: Side) => {
      const branches = Object.entries(holder[which] ?? {});
      return (
        branches.length > 0 && (
          <ul className={which}>
            {branches.map(([own, inner]) => (
              <li key={own}>
                {node(
                  [...path, [which, own]],
                  without(without(inner.to ?? {}, "moves"), "parents"),
                  inner.to ?? {},
                  inner,
                )}
              </li>
            ))}
          </ul>
        )
      );
    };
    const count = branch && (
      <span className="edge">
        {countWords(branch.count)}
        {branch.move?.captures !== undefined && (branch.move.captures ? ", capturing" : ", quiet")}
        {branch.repeat && " ↻"}
      </span>
    );
    const held = path.length === 1 && heldBy(pattern.collapse).includes(name ?? "");
    return (
      <div className="twig">
        {side === "moves" && count}
        {row("parents")}
        <button
          className={held ? "held" : undefined}
          aria-pressed={String(path) === String(chosen)}
          onClick={() => onChoose(path)}
        >
          <b>{name ?? "root"}</b>{" "}
          {clausesOf(test, drawing)
            .map(({ words }) => words)
            .join(", ") || "any node"}
        </button>
        {row("moves")}
        {side === "parents" && count}
      </div>
    );
  }
  return (
    <div className="diagram" role="group" aria-label="The pattern's graph">
      {node([], pattern.root ?? {}, pattern)}
      {(pattern.loop || pattern.shape) && <Ring pattern={pattern} />}
    </div>
  );
}
