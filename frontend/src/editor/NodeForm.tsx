/** The tests on one node of the pattern, and for a branch, its name and count. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { tableQuery } from "../api/queries";
import { BoardPainter } from "../board/BoardPainter";
import { useOpened } from "../shell/context";
import { CountInput } from "./CountInput";
import type { Branch, NamedPattern, Numbers, Player, Side, Test } from "./documents";
import { Field, LateInput, Tick } from "./fields";
import { branchAt, freeName, namesAt, type Path, withBranch, withNewBranch, without } from "./patterns";
import { useSaved } from "./queries";
import { clausesOf, combined, menuOf, playerWords } from "./tests";

function Tests({ test, root, onChange }: { test: Test; root: boolean; onChange(test: Test): void }) {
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

interface Props {
  pattern: NamedPattern;
  path: Path;
  onChange(pattern: NamedPattern, path?: Path): void;
}

export function NodeForm({ pattern, path, onChange }: Props) {
  const { game } = useOpened();
  const branch = branchAt(pattern, path);
  const [side, name] = path.at(-1) ?? ["moves", "root"];
  const change = (changes: Branch) => onChange(withBranch(pattern, path, { ...branch, ...changes }));
  const add = (which: Side) => onChange(...withNewBranch(pattern, path, which));
  function rename(wanted: string) {
    const free = freeName(
      wanted || name,
      namesAt(pattern, path.slice(0, -1)).filter((other) => other !== name),
    );
    onChange(withBranch(pattern, path, branch, free), [...path.slice(0, -1), [side, free]]);
  }
  const { loop } = pattern;
  return (
    <fieldset className="node-form">
      <legend>{branch ? `${side === "moves" ? "Moves" : "Parents"} in “${name}”` : "The root"}</legend>
      {branch && (
        <>
          <Field name="Branch">
            <LateInput value={name} onChange={rename} />
          </Field>
          <div className="field">
            <span>How many</span>
            <CountInput name="How many" count={branch.count} ofMoves onChange={(count) => change({ count })} />
          </div>
          {game.traits.includes("captures") && (
            <Field name="The move">
              <select
                value={String(branch.move?.captures)}
                onChange={({ target: { value } }) =>
                  change({ move: value === "undefined" ? {} : { captures: value === "true" } })
                }
              >
                <option value="undefined">any</option>
                <option value="true">takes a piece</option>
                <option value="false">takes none</option>
              </select>
            </Field>
          )}
          {game.move_attributes.map(({ name: attribute, values }) => (
            <Field key={attribute} name={`Its ${attribute}`}>
              <select
                value={values.findIndex((value) => value === branch.move?.where?.[attribute])}
                onChange={({ target }) => {
                  const [others, value] = [without(branch.move?.where ?? {}, attribute), values[Number(target.value)]];
                  change({ move: { where: value === undefined ? others : { ...others, [attribute]: value } } });
                }}
              >
                <option value={-1}>any</option>
                {values.map((value, i) => (
                  <option key={i} value={i}>
                    {value}
                  </option>
                ))}
              </select>
            </Field>
          ))}
        </>
      )}
      <Tests
        test={(branch ? branch.to : pattern.root) ?? {}}
        root={!branch}
        onChange={(test) => (branch ? change({ to: test }) : onChange({ ...pattern, root: test }))}
      />
      {branch && (
        <Tick
          name="After any number of moves"
          on={branch.repeat}
          onChange={(repeat) => change({ repeat, through: undefined })}
        />
      )}
      {!branch && !pattern.shape && (
        <Tick
          name="It lies on a loop"
          on={!!loop}
          onChange={(on) => onChange(on ? { ...pattern, loop: { length: { max: 6 } } } : without(pattern, "loop"))}
        />
      )}
      {!branch && loop && (
        <div className="field">
          <span>Its nodes</span>
          <CountInput
            name="Length of the loop"
            count={loop.length}
            onChange={(length) => onChange({ ...pattern, loop: { ...loop, length: length as Numbers } })}
          />
        </div>
      )}
      <div className="row">
        <button onClick={() => add("moves")}>Add a branch</button>
        <button onClick={() => add("parents")}>Add parents</button>
        {branch && (
          <button className="quiet" onClick={() => onChange(withBranch(pattern, path, undefined), path.slice(0, -1))}>
            Remove this branch
          </button>
        )}
      </div>
    </fieldset>
  );
}
