/** The tests on one node of the pattern, and for a branch, its name and count. */
import { useOpened } from "../shell/context";
import { CountInput } from "./CountInput";
import type { Branch, NamedPattern, Numbers, Side } from "./documents";
import { Field, LateInput, Tick } from "./fields";
import { branchAt, freeName, namesAt, type Path, withBranch, withNewBranch, without } from "./patterns";
import { TestList } from "./TestList";

/** What a branch asks of the move itself. */
function MoveFields({ move, onChange }: { move: Branch["move"]; onChange(move: Branch["move"]): void }) {
  const { game } = useOpened();
  return (
    <>
      {game.traits.includes("captures") && (
        <Field name="The move">
          <select
            value={String(move?.captures)}
            onChange={({ target: { value } }) => onChange(value === "undefined" ? {} : { captures: value === "true" })}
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
            value={values.findIndex((value) => value === move?.where?.[attribute])}
            onChange={({ target }) => {
              const others = without(move?.where ?? {}, attribute);
              const value = values[Number(target.value)];
              onChange({ where: value === undefined ? others : { ...others, [attribute]: value } });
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
  );
}

function LoopFields({ pattern, onChange }: { pattern: NamedPattern; onChange(pattern: NamedPattern): void }) {
  const { loop } = pattern;
  return (
    <>
      {!pattern.shape && (
        <Tick
          name="It lies on a loop"
          on={!!loop}
          onChange={(on) => onChange(on ? { ...pattern, loop: { length: { max: 6 } } } : without(pattern, "loop"))}
        />
      )}
      {loop && (
        <div className="field">
          <span>Its nodes</span>
          <CountInput
            name="Length of the loop"
            count={loop.length}
            onChange={(length) => onChange({ ...pattern, loop: { ...loop, length: length as Numbers } })}
          />
        </div>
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
          <MoveFields move={branch.move} onChange={(move) => change({ move })} />
        </>
      )}
      <TestList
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
      {!branch && <LoopFields pattern={pattern} onChange={onChange} />}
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
