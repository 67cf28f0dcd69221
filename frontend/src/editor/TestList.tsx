import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { tableQuery } from "../api/queries";
import { BoardPainter } from "../board/BoardPainter";
import { MeasureForm } from "../concepts/MeasureForm";
import { useOpened } from "../shell/context";
import { CountInput } from "./CountInput";
import { MOST_SIGNS, NEW_MEASURE_SIGN, type Numbers, type Player, type Sign, type Test } from "./documents";
import { Tick } from "./fields";
import { useSaved } from "./queries";
import { clausesOf, combined, isOfMeasures, menuOf, playerWords } from "./tests";

/** The measures of a test, and of those under its `all`. */
function MeasureForms({ test, onChange }: { test: Test; onChange(test: Test): void }) {
  const signs = test.concept && isOfMeasures(test.concept) ? test.concept.signs : [];
  const change = (next: Sign[]) => onChange({ ...test, concept: { signs: next } });
  return (
    <>
      {signs.map((sign, i) => (
        <div key={i}>
          <MeasureForm sign={sign} onChange={(next) => change(signs.with(i, next))} />
          <div className="row small">
            {signs.length > 1 && (
              <button className="quiet" onClick={() => change(signs.toSpliced(i, 1))}>
                Remove this measure
              </button>
            )}
            {i === signs.length - 1 && signs.length < MOST_SIGNS && (
              <button className="quiet" onClick={() => change([...signs, NEW_MEASURE_SIGN])}>
                Add another measure
              </button>
            )}
          </div>
        </div>
      ))}
      {test.all?.map((part, i) => (
        <MeasureForms key={i} test={part} onChange={(next) => onChange({ ...test, all: test.all?.with(i, next) })} />
      ))}
    </>
  );
}

/** The tests on one node, as chips, with a menu of more and the inputs that some need. */
export function TestList({ test, root, onChange }: { test: Test; root: boolean; onChange(test: Test): void }) {
  const { address, space, game, folding } = useOpened();
  const { data } = useQuery({
    ...tableQuery(space, { step: address.step, scope: "positions", filters: {} }, []),
    placeholderData: keepPreviousData,
  });
  const concepts = useSaved("concept", game.name).map(({ document }) => document);
  const clauses = clausesOf(test, game.drawing).filter(({ only }) => root || !(only.moves ?? only.parents));
  const { board } = test;
  const words = (one: Test) => clausesOf(one, game.drawing)[0]?.words ?? "";
  const menu = menuOf(data?.facets ?? [], folding.labels, game, root, concepts);
  const add = (chosen: string) =>
    onChange(combined(test, menu.flatMap(([, tests]) => tests).find((one) => words(one) === chosen) ?? {}));
  return (
    <>
      <div className="row">
        {clauses.map(({ words, rest }, i) => (
          <span className="chip" key={i}>
            {words}
            <button className="quiet" aria-label={`Remove the test: ${words}`} onClick={() => onChange(rest)}>
              ✕
            </button>
          </span>
        ))}
        <select aria-label="Add a test" value="" onChange={(event) => add(event.target.value)}>
          <option value="">Add a test…</option>
          {menu.map(([heading, tests], i) => (
            <optgroup key={i} label={heading}>
              {tests
                .map(words)
                .filter((text) => !clauses.some((clause) => clause.words === text))
                .map((text) => (
                  <option key={text} value={text}>
                    {text}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </div>
      {test.depth !== undefined && (
        <div className="field">
          <span>Depth</span>
          <CountInput
            name="Depth"
            count={test.depth}
            onChange={(depth) => onChange({ ...test, depth: depth as Numbers })}
          />
        </div>
      )}
      {Object.entries(test.pieces ?? {}).map(([player, count]) => (
        <div className="field" key={player}>
          <span>Pieces</span>
          <CountInput
            name={`Pieces of ${playerWords(game.drawing)[player as Player]}`}
            count={count}
            onChange={(next) => onChange({ ...test, pieces: { ...test.pieces, [player]: next } })}
          />
        </div>
      ))}
      <MeasureForms test={test} onChange={onChange} />
      {board && (
        <BoardPainter cells={board.cells} onChange={(cells) => onChange({ ...test, board: { ...board, cells } })}>
          <Tick
            name="In any orientation"
            on={board.symmetric !== false}
            onChange={(symmetric) => onChange({ ...test, board: { ...board, symmetric } })}
          />
        </BoardPainter>
      )}
    </>
  );
}
