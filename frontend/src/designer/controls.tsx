import type { ReactNode } from "react";
import { item } from "../api/types";
import { Field, LateInput } from "../editor/fields";
import { count } from "../text/words";
import { type AnyDesign, fileName } from "./design";
import type { Editing } from "./useEdits";

interface MenuProps<T> {
  /** For a menu that no label wraps. */
  name?: string;
  value: T;
  choices: [value: T, text: string][];
  onChange(value: T): void;
}

/** A menu of any values, `undefined` among them. */
export function Menu<T>({ name, value, choices, onChange }: MenuProps<T>) {
  return (
    <select
      aria-label={name}
      value={choices.findIndex(([each]) => each === value)}
      onChange={({ target }) => onChange(item(choices, Number(target.value))[0])}
    >
      {choices.map(([, text], i) => (
        <option key={i} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Choices of a number of pieces. */
export const amounts = (least: number, words: (amount: number) => string): [number | undefined, string][] =>
  Array.from({ length: 16 - least }, (_, i) => [least + i, words(least + i)]);

/** A number of `unit`s, from 1 to `most`. */
export function Stepper(props: { unit: string; value: number; most: number; onChange(value: number): void }) {
  const { unit, value, most, onChange } = props;
  return (
    <span className="stepper">
      <button aria-label={`Remove a ${unit}`} disabled={value <= 1} onClick={() => onChange(value - 1)}>
        −
      </button>
      <span aria-live="polite">{count(value, unit)}</span>
      <button aria-label={`Add a ${unit}`} disabled={value >= most} onClick={() => onChange(value + 1)}>
        +
      </button>
    </span>
  );
}

export function TitleField<D extends AnyDesign>({ design, edit }: Editing<D>) {
  return (
    <Field name="Title">
      <LateInput
        value={design.title}
        onChange={(title) => title && edit({ ...design, title, name: fileName(title) })}
      />
    </Field>
  );
}

export const Group = ({ name, children }: { name: string; children: ReactNode }) => (
  <fieldset>
    <legend>{name}</legend>
    {children}
  </fieldset>
);
