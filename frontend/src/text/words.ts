const grouped = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const number = (value: number): string => grouped.format(value);

/** A whole number of any size, given as its digits. */
export const exactly = (digits: string): string => grouped.format(BigInt(digits));

/** 42.4M for a large number, and the number itself for a small one. */
export const brief = (value: number): string => (value < 10_000 ? number(value) : compact.format(value));

export const count = (value: number, one: string, many = `${one}s`): string =>
  `${number(value)} ${value === 1 ? one : many}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const plies = (value: number): string => count(value, "ply", "plies");

export const clipped = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, Math.max(length - 1, 1))}…`;

/** Never 0% or 100% unless that is exact. */
export function percent(share: number): string {
  if (share > 0 && share < 0.095) return share < 0.0001 ? "<0.01%" : `${Number((share * 100).toPrecision(2))}%`;
  return `${share > 0.99 && share < 1 ? Math.floor(share * 1000) / 10 : Math.round(share * 100)}%`;
}

/** Names for two things that are compared, which differ even if their titles do not. */
export const distinctTitles = (own: string, other: string): [string, string] =>
  own === other ? [`${own} (this one)`, `${other} (the other)`] : [own, other];
