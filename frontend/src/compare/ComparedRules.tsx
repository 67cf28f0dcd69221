/** What differs between two games before they are solved: their starts, rules and boards. */
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import type { Game } from "../api/types";
import { BoardView } from "../board/BoardView";
import type { AnyDesign } from "../designer/design";
import { isDrawn } from "../designer/drawn/design";
import { useDesign } from "../designer/queries";
import { ComparisonTable, type Row } from "./ComparisonTable";

/** The sentences of one game's rules that the other's lack. */
function rulesOnlyIn(game: Game, other: Game): string {
  const sentences = ({ rules }: Game) => rules.split(/(?<=\.) /);
  return sentences(game)
    .filter((each) => !sentences(other).includes(each))
    .join(" ");
}

/** A board's parts in words, by kind. */
function listParts(design?: AnyDesign): Record<string, string[]> {
  if (design && isDrawn(design)) {
    const areas = Object.entries(design.board.areas ?? {});
    return { Areas: areas.flatMap(([area, names]) => names.map((name) => `${name} (${area})`)) };
  }
  const board = design?.board;
  const arrows = (sides: object = {}) =>
    Object.entries(sides).flatMap(([side, pairs]: [string, string[][]]) =>
      pairs.map((pair) => `${pair.join("→")} (${side})`),
    );
  const sets = (some: string[][] = []) => some.map((join) => join.toSorted().join("–"));
  return {
    Points: Object.keys(board?.points ?? {}),
    Links: sets(board?.links),
    Lines: sets(board?.lines),
    "One-way links": arrows(board?.one_way),
    Attacks: arrows(board?.attacks),
  };
}

function partsOnlyIn(parts: string[] = [], others: string[] = []): string {
  const found = parts.filter((each) => !others.includes(each));
  return found.slice(0, 6).join(", ") + (found.length > 6 ? `, and ${found.length - 6} more` : "");
}

/** A game with no file has none. */
function useParts({ id, has_game_file }: Game): Record<string, string[]> {
  const { design } = useDesign(has_game_file ? id : undefined);
  return has_game_file ? listParts(design) : {};
}

export function ComparedRules({ own, other }: { own: Game; other: Game }) {
  const a = useParts(own);
  const b = useParts(other);
  const rows: Row[] = [
    ["Rules", rulesOnlyIn(own, other), rulesOnlyIn(other, own)],
    ...Object.keys(a)
      .filter((kind) => kind in b)
      .map((kind): Row => [kind, partsOnlyIn(a[kind], b[kind]), partsOnlyIn(b[kind], a[kind])]),
  ];
  const board = ({ id, drawing, start }: Game) => (
    <div className="compared-start">
      <BoardView drawing={drawing} board={start} outline={1.2} />
      <span className="row">
        <Link to={addressOf(id)}>Explore</Link>
        <Link to={addressOf(id, "guide")}>Guide</Link>
      </span>
    </div>
  );
  return (
    <div className="differences">
      <ComparisonTable
        heading="What differs"
        games={[own, other]}
        rows={[["Start", board(own), board(other)], ...rows.filter(([, mine, theirs]) => mine || theirs)]}
      />
    </div>
  );
}
