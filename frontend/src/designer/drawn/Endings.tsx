/** How a game with drawn moves ends. */
import { useState } from "react";
import { Field, LateInput } from "../../editor/fields";
import { Group, Menu } from "../controls";
import { type DrawnDesign, type DrawnEditing, type Ending, gridOf, MOST, rowsOf } from "./design";
import { AreaField, Card, MoreOptions, PlayerField, Ticks, WordField } from "./fields";
import { Directions, PictureEditor, Sketches } from "./PictureEditor";
import { firstCopy, pictureOf, written } from "./pictures";
import { pieceName, withUsedPieces } from "./pieces";

const KINDS: Record<Ending["when"], string> = {
  "no-move": "having no move",
  pattern: "a pattern",
  count: "a count of pieces",
  chain: "a chain",
};

function resultsOf({ players }: DrawnDesign, current?: Ending["result"]): [Ending["result"], string][] {
  const draw: [Ending["result"], string][] = players || current === "draw" ? [["draw", "draws"]] : [];
  return [["win", players ? "wins" : "solves it"], ["loss", players ? "loses" : "fails"], ...draw];
}

function startingPoints({ players, board }: DrawnDesign): [string, Ending][] {
  const fewLeft: Ending = players ? { when: "count", result: "loss", at_most: 0 } : { when: "count", at_most: 1 };
  // On an empty board, having few pieces would end the game before it began.
  const startsEmpty = !/[A-Z]/.test(rowsOf(board.rows).join(""));
  return [
    ["Three in a row", { when: "pattern", picture: ["mmm"] }],
    ["Reach a goal", { when: "pattern", picture: ["m"], within: "goal" }],
    ["Count pieces", startsEmpty ? { when: "count", at_least: 4 } : fewLeft],
    ["Join two sides", { when: "chain", joins: ["top", "bottom"] }],
  ];
}

function Bound({ name, value, onChange }: { name: string; value?: number; onChange(value?: number): void }) {
  return (
    <Field name={name}>
      <LateInput
        inputMode="numeric"
        placeholder="any number"
        value={String(value ?? "")}
        onChange={(text) => /^\d*$/.test(text) && onChange(text ? Number(text) : undefined)}
      />
    </Field>
  );
}

function EndingFields({
  design,
  ending,
  onChange,
}: {
  design: DrawnDesign;
  ending: Ending;
  onChange(to: Ending): void;
}) {
  const set = (changes: Partial<Ending>) => onChange({ ...ending, ...changes });
  const { when, joins = ["top", "bottom"] } = ending;
  const pictures = [pictureOf(ending.picture ?? ["."])];
  return (
    <>
      <PlayerField
        design={design}
        name="Who"
        neither="either player"
        value={ending.player}
        onChange={(player) => set({ player })}
      />
      <Field name="Result">
        <Menu
          value={ending.result ?? "win"}
          choices={resultsOf(design, ending.result)}
          onChange={(result) => set({ result: result === "win" ? undefined : result })}
        />
      </Field>
      {when === "pattern" && (
        <>
          <PictureEditor
            {...{ design, pictures }}
            names={["Pattern"]}
            onChange={([to = []]) => set({ picture: written(to) })}
          />
          <Directions {...{ design, pictures }} turns={ending} onChange={set} />
        </>
      )}
      {when === "count" && (
        <>
          <Bound name="At least" value={ending.at_least} onChange={(to) => set({ at_least: to || undefined })} />
          <Bound name="At most" value={ending.at_most} onChange={(to) => set({ at_most: to })} />
        </>
      )}
      {when === "chain" && (
        <>
          <AreaField
            design={design}
            name="From"
            value={joins[0]}
            onChange={(to = "") => set({ joins: [to, joins[1]] })}
          />
          <AreaField
            design={design}
            name="To"
            value={joins[1]}
            onChange={(to = "") => set({ joins: [joins[0], to] })}
          />
        </>
      )}
      {(when === "pattern" || when === "count") && (
        <>
          <AreaField
            design={design}
            name="Inside"
            neither="the whole board"
            value={ending.within}
            onChange={(within) => set({ within })}
          />
          <AreaField
            design={design}
            name="Outside"
            neither="no area"
            value={ending.outside}
            onChange={(outside) => set({ outside })}
          />
        </>
      )}
      {(when === "count" || when === "chain") && (
        <Ticks
          name="Of the player's own pieces, or else of"
          value={ending.pieces}
          choices={(design.pieces ?? []).map((piece) => [piece.letter, pieceName(design, piece)])}
          onChange={(pieces) => set({ pieces })}
        />
      )}
      <MoreOptions>
        <WordField name="Name" value={ending.kind} onChange={(kind) => set({ kind })} />
      </MoreOptions>
    </>
  );
}

/** The plain ending for a player with no move, which has a menu in place of a card. */
const isUsual = ({ when, player, kind }: Ending): boolean => when === "no-move" && !player && !kind;

export function Endings({ design, edit }: DrawnEditing) {
  const { endings = [], players } = design;
  const [opened, setOpened] = useState<number>();
  const setEndings = (to: Ending[]) => edit(withUsedPieces({ ...design, endings: to }));
  const full = endings.length >= MOST.endings;
  const noMove = endings.find(({ when, player }) => when === "no-move" && !player);
  const stuck = noMove ? (noMove.result ?? "win") : "loss";

  function setStuck(result: Ending["result"]) {
    const ending: Ending = { ...noMove, when: "no-move", result: result === "win" ? undefined : result };
    const kept = result === "loss" && isUsual(ending) ? [] : [ending];
    setEndings(noMove ? endings.toSpliced(endings.indexOf(noMove), 1, ...kept) : [...endings, ...kept]);
  }
  function add(ending: Ending) {
    setEndings([...endings, ending]);
    setOpened(endings.length);
  }
  function nameOf({ when, player, result = "win" }: Ending): string {
    const who = players ? (player ? players[player === "first" ? 0 : 1] : "A player") : "The player";
    return `${who} ${new Map(resultsOf(design, result)).get(result)} by ${KINDS[when]}`;
  }
  return (
    <Group name="Endings">
      <label className="row">
        {players ? "A player with no move" : "Having no move"}
        <Menu value={stuck} choices={resultsOf(design, stuck)} onChange={setStuck} />
      </label>
      <div className="rule-cards">
        {endings.map(
          (ending, i) =>
            !isUsual(ending) && (
              <Card
                key={i}
                name={nameOf(ending)}
                sketch={
                  ending.picture && (
                    <Sketches
                      design={design}
                      images={firstCopy([pictureOf(ending.picture)], gridOf(design), ending.directions)}
                    />
                  )
                }
                open={i === opened}
                onToggle={() => setOpened(i === opened ? undefined : i)}
              >
                <EndingFields design={design} ending={ending} onChange={(to) => setEndings(endings.with(i, to))} />
                <div className="row">
                  {endings.slice(0, i).some((each) => !isUsual(each)) && (
                    <button
                      onClick={() => {
                        setOpened(0);
                        setEndings([ending, ...endings.toSpliced(i, 1)]);
                      }}
                    >
                      Test it first
                    </button>
                  )}
                  <button
                    className="quiet"
                    onClick={() => {
                      setOpened(undefined);
                      setEndings(endings.toSpliced(i, 1));
                    }}
                  >
                    Remove the ending
                  </button>
                </div>
              </Card>
            ),
        )}
      </div>
      <p className="muted">Add an ending:</p>
      <div className="row" role="group" aria-label="Add an ending">
        {startingPoints(design).map(([name, ending]) => (
          <button key={name} disabled={full} onClick={() => add(ending)}>
            {name}
          </button>
        ))}
      </div>
    </Group>
  );
}
