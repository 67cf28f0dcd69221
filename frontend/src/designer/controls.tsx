import type { ReactNode } from "react";
import { item } from "../api/types";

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
        <option key={text} value={i}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** Choices of a number of pieces. */
export const amounts = (least: number, words: (amount: number) => string): [number | undefined, string][] =>
  Array.from({ length: 16 - least }, (_, i) => [least + i, words(least + i)]);

export const Group = ({ name, children }: { name: string; children: ReactNode }) => (
  <fieldset>
    <legend>{name}</legend>
    {children}
  </fieldset>
);
