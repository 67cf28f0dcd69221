/** The list of drawn moves, and the starting points for a new one. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Tick } from "../../editor/fields";
import { count } from "../../text/words";
import { Group } from "../controls";
import { unmadeQuery } from "../queries";
import { type DrawnDesign, type DrawnEditing, gridOf, MINE, MOST, type Move } from "./design";
import { AreaField, Card, MoreOptions, PlayerField, Ticks, WordField } from "./fields";
import { Directions, PictureEditor, Sketches } from "./PictureEditor";
import { directionsOn, firstCopy, pictureOf, written } from "./pictures";
import { offeredPieces, pieceName, withUsedPieces } from "./pieces";

const picturesOf = ({ before, after }: Move) => [pictureOf(before), pictureOf(after)];

const MoveSketch = ({ design, move }: { design: DrawnDesign; move: Move }) => (
  <Sketches design={design} images={firstCopy(picturesOf(move), gridOf(design), move.directions)} />
);

function startingPoints(design: DrawnDesign): [string, Move][] {
  const tile = offeredPieces(design).find(({ owner }) => !owner)?.letter ?? MINE;
  return [
    ["Place", { before: ["."], after: ["m"] }],
    ["Slide", { before: ["m."], after: [".m"] }],
    ["Slide far", { before: ["m.*."], after: ["..*m"] }],
    ["Jump", { before: [design.players ? "mt." : "mm."], after: ["..m"] }],
    ["Push", { before: [`m${tile}.`], after: [`.m${tile}`] }],
    ["Paint my own", { before: [".."], after: [".."] }],
  ];
}

function MoveFields({ design, move, onChange }: { design: DrawnDesign; move: Move; onChange(move: Move): void }) {
  const set = (changes: Partial<Move>) => onChange({ ...move, ...changes });
  const pictures = picturesOf(move);
  const kinds = (design.pieces ?? []).filter(
    ({ owner, letter }) => move.kinds?.includes(letter) || (owner && owner === (move.by ?? owner)),
  );
  const hasChoice = new Set(kinds.map(({ owner }) => owner)).size < kinds.length;
  return (
    <>
      <PictureEditor
        {...{ design, pictures }}
        names={["Before", "After"]}
        onChange={([before = [], after = []]) => set({ before: written(before), after: written(after) })}
      />
      <PlayerField
        design={design}
        name="Whose move"
        neither="both players"
        value={move.by}
        onChange={(by) => set({ by })}
      />
      <Directions {...{ design, pictures }} turns={move} onChange={set} />
      <MoreOptions>
        <WordField name="Name" value={move.name} onChange={(name) => set({ name })} />
        <Tick
          name="Compulsory: it must be made if it can be"
          on={move.compulsory}
          onChange={(on) => set({ compulsory: on || undefined })}
        />
        {design.players && (
          <Tick
            name="The player then has another turn"
            on={move.again}
            onChange={(on) => set({ again: on || undefined })}
          />
        )}
        <AreaField
          design={design}
          name="Only from"
          neither="anywhere"
          value={move.from}
          onChange={(from) => set({ from })}
        />
        <AreaField design={design} name="Only to" neither="anywhere" value={move.to} onChange={(to) => set({ to })} />
        {(hasChoice || move.kinds) && (
          <Ticks
            name="“My piece” is only"
            value={move.kinds}
            choices={kinds.map((piece) => [piece.letter, pieceName(design, piece)])}
            onChange={(to) => set({ kinds: to })}
          />
        )}
        {gridOf(design) !== "drawn" && (
          <Ticks
            name="It also empties all that lies"
            value={move.clears}
            choices={directionsOn(gridOf(design)).map((each) => [each, each])}
            onChange={(clears) => set({ clears })}
          />
        )}
      </MoreOptions>
    </>
  );
}

/** `game` names the design, while it is playable. */
export function Moves({ design, edit, game }: DrawnEditing & { game?: string }) {
  const { moves, players } = design;
  const [opened, setOpened] = useState(moves.length === 1 ? 0 : undefined);
  const { data: unmade, isFetching } = useQuery({ ...unmadeQuery(game ?? ""), enabled: !!game });
  const setMoves = (to: Move[]) => edit(withUsedPieces({ ...design, moves: to }));
  const full = moves.length >= MOST.moves;

  function add(move: Move) {
    setMoves([...moves, move]);
    setOpened(moves.length);
  }
  function warningFor(index: number): string | undefined {
    if (unmade?.misfits.includes(index))
      return "This move can never be made: it fits nowhere that its pieces can be. Does the start need more pieces?";
    if (!unmade?.unseen.includes(index)) return undefined;
    return unmade.complete
      ? "This move can never be made: no position that play reaches allows it. Does the start need more pieces?"
      : `This move cannot be made in any of the first ${count(unmade.searched, "position")}.`;
  }
  function nameOf({ name, by }: Move, index: number): string {
    const whose = by && players?.[by === "first" ? 0 : 1];
    return `Move ${index + 1}${name ? `: ${name}` : ""}${whose ? ` (${whose})` : ""}`;
  }
  return (
    <Group name="Moves">
      <div className="rule-cards" aria-busy={isFetching}>
        {moves.map((move, i) => (
          <Card
            key={i}
            name={nameOf(move, i)}
            sketch={<MoveSketch design={design} move={move} />}
            warning={warningFor(i)}
            open={i === opened}
            onToggle={() => setOpened(i === opened ? undefined : i)}
          >
            <MoveFields design={design} move={move} onChange={(to) => setMoves(moves.with(i, to))} />
            <div className="row">
              <button
                disabled={full}
                onClick={() => add({ ...move, by: move.by && (move.by === "first" ? "second" : "first") })}
              >
                {move.by && players ? `Copy for ${players[move.by === "first" ? 1 : 0]}` : "Copy"}
              </button>
              <button
                className="quiet"
                onClick={() => {
                  setOpened(undefined);
                  setMoves(moves.toSpliced(i, 1));
                }}
              >
                Remove the move
              </button>
            </div>
          </Card>
        ))}
      </div>
      <p className="muted">
        {moves.length ? "Add another move:" : "A move is two pictures, before and after. Add one:"}
      </p>
      <div className="starting-points" role="group" aria-label="Add a move">
        {startingPoints(design).map(([name, move]) => (
          <button key={name} disabled={full} onClick={() => add(move)}>
            <MoveSketch design={design} move={move} />
            {name}
          </button>
        ))}
      </div>
    </Group>
  );
}
