/** The game's measures in words, to search through, with the chosen one shown on a board. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Side } from "../api/types";
import { BoardView } from "../board/BoardView";
import { coordinates } from "../board/shapes";
import { Fault, reveal } from "../editor/fields";
import { useOpened } from "../shell/context";
import { Waiting } from "../shell/notices";
import { capital, count, number } from "../text/words";
import { nameOf, type Names } from "./document";
import { exampleQuery, measuresQuery } from "./queries";

function Example({ player, measure }: { player: Side; measure: string }) {
  const { space, game } = useOpened();
  const [example, setExample] = useState(0);
  const { data, error, isPlaceholderData } = useQuery({
    ...exampleQuery(space, player, measure, example),
    placeholderData: keepPreviousData,
  });
  if (error) return <Fault error={error} />;
  if (!data) return <Waiting>Finding an example…</Waiting>;
  return (
    <figure className="measure-example" aria-busy={isPlaceholderData}>
      <BoardView
        drawing={game.drawing}
        board={data.board}
        {...data.illustration}
        overlay={coordinates(game.drawing, 5)}
        outline={0.9}
      />
      <figcaption>
        <p aria-live="polite">
          On this board, {data.text} is <b>{number(data.value)}</b>.
        </p>
        {data.notes.map((note) => (
          <p key={note} className="muted">
            {note}
          </p>
        ))}
        <button className="quiet" onClick={() => setExample(example + 1)}>
          Another board
        </button>
      </figcaption>
    </figure>
  );
}

interface Props {
  player: Side;
  names: Names;
  /** Empty if none is chosen yet. */
  current: string;
  /** The name is empty if the measure is to have none. */
  onChoose(measure: string, name: string): void;
}

export function MeasureMenu({ player, names, current, onChoose }: Props) {
  const { space } = useOpened();
  const { data, error } = useQuery(measuresQuery(space, player));
  const [sought, setSought] = useState("");
  const [chosen, setChosen] = useState(current);
  const [typedNames, setTypedNames] = useState<Record<string, string>>({});
  const { data: currentExample } = useQuery({ ...exampleQuery(space, player, current, 0), enabled: !!current });
  const name = typedNames[chosen] ?? nameOf(names, chosen) ?? "";

  // A rule may use, and a person may have named, a measure that the menu lacks.
  const texts = new Map(data?.measures.map(({ measure, text }) => [measure, text]));
  const measures = [
    ...new Set([...Object.values(names), ...(current && !texts.has(current) ? [current] : []), ...texts.keys()]),
  ];
  function labelOf(measure: string): string {
    const text = texts.get(measure) ?? (measure === current ? currentExample?.text : undefined);
    return capital([nameOf(names, measure), text].filter(Boolean).join(": ")) || measure;
  }
  const words = sought.toLowerCase().split(/\s+/);
  const isFormula = /\w\(/.test(sought);
  const listed = isFormula
    ? [sought.trim()]
    : measures.filter((measure) => words.every((word) => labelOf(measure).toLowerCase().includes(word)));

  return (
    <>
      <div className="measure-menu">
        <div>
          <input
            data-first
            type="search"
            aria-label="Search the measures"
            placeholder="Search by any words"
            value={sought}
            onChange={({ target }) => setSought(target.value)}
          />
          {error && <Fault error={error} />}
          {!data && !error && <Waiting>Listing the measures…</Waiting>}
          <div className="measure-list" role="radiogroup" aria-label="Measures">
            {listed.map((measure) => (
              <label key={measure} ref={data && measure === current ? reveal : undefined}>
                <input type="radio" name="measure" checked={measure === chosen} onChange={() => setChosen(measure)} />
                {labelOf(measure)}
              </label>
            ))}
          </div>
          {data && (
            <p className="muted" role="status">
              {listed.length
                ? `${count(listed.length, "measure")}, the simplest first`
                : "No measure has all these words."}
            </p>
          )}
        </div>
        {chosen ? (
          <Example player={player} measure={chosen} />
        ) : (
          <p className="muted">A measure is a number that you can read from a board. Pick one to see it.</p>
        )}
      </div>
      <div className="dialog-foot">
        <div className="row measure-choice">
          <input
            aria-label="Name it"
            placeholder="Name it (optional)"
            maxLength={60}
            disabled={!chosen}
            value={name}
            onChange={({ target }) => setTypedNames({ ...typedNames, [chosen]: target.value })}
          />
          <button className="primary" disabled={!chosen} onClick={() => onChoose(chosen, name.trim())}>
            Use this measure
          </button>
        </div>
      </div>
    </>
  );
}
