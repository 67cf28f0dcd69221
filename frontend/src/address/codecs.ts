/** How each kind of parameter is written in a link. */
import { isPacked, unpack } from "./packing";

/** What the middle of the screen shows, and how much of the picture's width fits across. */
export interface Camera {
  x: number;
  y: number;
  width: number;
}

export interface Codec<T> {
  absent: T;
  expected: string;
  /** Undefined if the text is malformed. */
  read(text: string): T | undefined;
  write(value: NonNullable<T>): string;
}

/** The values that a table of codecs reads. */
export type Values<Table> = {
  [Name in keyof Table]: Table[Name] extends { absent: infer A; read(text: string): infer R }
    ? A | NonNullable<R>
    : never;
};

export const defaultsOf = (table: Record<string, Codec<unknown>>): object =>
  Object.fromEntries(Object.entries(table).map(([name, codec]) => [name, codec.absent]));

/** The same parameter, but undefined when a link leaves it out. */
export const optional = <T>(codec: Codec<T>): Codec<T | undefined> => ({ ...codec, absent: undefined });

export const text = <T extends string | undefined>(absent: T): Codec<string | T> => ({
  absent,
  expected: "text",
  read: (value) => value,
  write: (value) => value,
});
export const list = (absent: string[] = []): Codec<string[]> => ({
  absent,
  expected: "a list",
  read: (value) => [...new Set(value.split(",").filter(Boolean))],
  write: (values) => values.join(","),
});
export const sequence: Codec<string[]> = { ...list(), read: (value) => value.split(",").filter(Boolean) };
/** A sequence whose items may hold commas, as a graph's own attributes can. */
export const path: Codec<string[]> = {
  ...sequence,
  read: (value) => sequence.read(value)?.map((each) => each.replace(/%2[5C]/g, decodeURIComponent)),
  write: (values) => values.map((each) => each.replace(/[%,]/g, encodeURIComponent)).join(","),
};
export const choice = <T extends string>(...values: [T, ...T[]]): Codec<T> => ({
  absent: values[0],
  expected: `one of ${values.join(", ")}`,
  read: (value) => values.find((known) => known === value),
  write: (value) => value,
});
export const whole: Codec<number> = {
  absent: 0,
  expected: "a whole number",
  read: (value) => (/^\d{1,15}$/.test(value) ? Number(value) : undefined),
  write: String,
};
export const camera: Codec<Camera | undefined> = {
  absent: undefined,
  expected: "three numbers",
  read(value) {
    const [x, y, width] = /^(-?\d{1,7},){2}\d{1,7}$/.test(value) ? value.split(",").map(Number) : [];
    return x !== undefined && y !== undefined && width ? { x, y, width } : undefined;
  },
  write: ({ x, y, width }) => [x, y, width].map(Math.round).join(","),
};
export const packed: Codec<string | undefined> = {
  absent: undefined,
  expected: "whole, but is cut short or garbled",
  read: (value) => (unpack(value) ? value : undefined),
  write: (value) => value,
};
/** A built-in document's name, or a packed one. */
export const reference = { ...packed, read: (value: string) => (isPacked(value) ? packed.read(value) : value) };
