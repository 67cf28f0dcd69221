/** The fields that moves, endings and pieces share. */
import type { ReactNode } from "react";
import { Field, LateInput, Tick } from "../../editor/fields";
import { capital } from "../../text/words";
import { Menu } from "../controls";
import type { Side } from "../design";
import { toggled } from "../edits";
import { allAreas, type DrawnDesign } from "./design";

export const LONGEST_WORD = 40;

interface Props<T> {
  name: string;
  value?: T;
  onChange(value?: T): void;
}

/** `neither` is the choice of no one player. A puzzle has no such field. */
export function PlayerField({
  design,
  neither,
  name,
  value,
  onChange,
}: Props<Side> & { design: DrawnDesign; neither: string }) {
  if (!design.players) return null;
  const choices: [Side | undefined, string][] = [
    [undefined, neither],
    ["first", design.players[0]],
    ["second", design.players[1]],
  ];
  return (
    <Field name={name}>
      <Menu value={value} choices={choices} onChange={onChange} />
    </Field>
  );
}

/** `neither`, if given, is the choice of no area. */
export function AreaField({
  design,
  neither,
  name,
  value,
  onChange,
}: Props<string> & { design: DrawnDesign; neither?: string }) {
  const choices = allAreas(design).map((area): [string | undefined, string] => [area, area]);
  return (
    <Field name={name}>
      <Menu value={value} choices={neither ? [[undefined, neither], ...choices] : choices} onChange={onChange} />
    </Field>
  );
}

export const WordField = ({ name, value, onChange }: Props<string>) => (
  <Field name={name}>
    <LateInput value={value ?? ""} maxLength={LONGEST_WORD} onChange={(to) => onChange(to || undefined)} />
  </Field>
);

export function Ticks<T extends string>({ name, value, choices, onChange }: Props<T[]> & { choices: [T, string][] }) {
  return (
    <fieldset className="ticks">
      <legend>{name}</legend>
      <div className="row">
        {choices.map(([each, text]) => (
          <Tick
            key={each}
            name={capital(text)}
            on={value?.includes(each)}
            onChange={() => onChange(toggled(value, each) as T[])}
          />
        ))}
      </div>
    </fieldset>
  );
}

interface CardProps {
  name: string;
  /** Shown beside the name. */
  sketch?: ReactNode;
  warning?: string;
  open: boolean;
  onToggle(): void;
  children: ReactNode;
}

/** One of a list, which shows its fields while it is open. */
export const Card = ({ name, sketch, warning, open, onToggle, children }: CardProps) => (
  <div className="rule-card" role="group" aria-label={name}>
    <button className="heading" aria-expanded={open} onClick={onToggle}>
      <span>{name}</span>
      {sketch}
    </button>
    {open && children}
    {/* It comes last, so that cells do not shift as they are painted. */}
    {warning && (
      <p className="fault" role="status">
        {warning}
      </p>
    )}
  </div>
);

export const MoreOptions = ({ children }: { children: ReactNode }) => (
  <details>
    <summary>More options</summary>
    <div className="more-options">{children}</div>
  </details>
);
