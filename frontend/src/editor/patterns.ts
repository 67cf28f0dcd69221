/** Changing a pattern. Every function returns a new one. */
import type { Branch, Collapse, Count, NamedPattern, Side, Test } from "./documents";

/** The way from the root to a branch. Empty for the root itself. */
export type Path = [Side, string][];

type Holder = Pick<Test, Side>;

export function without<T extends object>(record: T, key: PropertyKey): T {
  return Object.fromEntries(Object.entries(record).filter(([name]) => name !== key)) as T;
}

export function branchAt(holder: Holder, path: Path): Branch | undefined {
  const [first, ...rest] = path;
  const branch = first && holder[first[0]]?.[first[1]];
  return rest.length ? branch?.to && branchAt(branch.to, rest) : branch;
}

/** Change the branches of the node at `path`. */
function withBranches<H extends Holder>(
  holder: H,
  path: Path,
  side: Side,
  change: (branches: Record<string, Branch>) => Record<string, Branch>,
): H {
  const [first, ...rest] = path;
  if (!first) return { ...holder, [side]: change(holder[side] ?? {}) };
  const branch = holder[first[0]]?.[first[1]];
  return {
    ...holder,
    [first[0]]: {
      ...holder[first[0]],
      [first[1]]: { ...branch, to: withBranches(branch?.to ?? {}, rest, side, change) },
    },
  };
}

export function heldBy(collapse: Collapse): string[] {
  if (collapse === "mark") return [];
  if ("merge" in collapse) return collapse.among ? [collapse.among] : [];
  return "leaf" in collapse ? collapse.leaf : "absorb" in collapse ? collapse.absorb : collapse.contract;
}

export const kindOf = (collapse: Collapse): string =>
  collapse === "mark" ? collapse : (["leaf", "absorb", "merge", "contract"].find((kind) => kind in collapse) ?? "mark");

export function holding(collapse: Collapse, names: string[]): Collapse {
  if (collapse === "mark") return collapse;
  return "merge" in collapse ? { ...collapse, among: names.at(-1) } : { ...collapse, [kindOf(collapse)]: names };
}

/** Replace the branch at `path`, perhaps under a new name, or with nothing. */
export function withBranch(
  pattern: NamedPattern,
  path: Path,
  branch: Branch | undefined,
  renamed?: string,
): NamedPattern {
  const [side, name] = path.at(-1) ?? ["moves", ""];
  const names = branch ? [renamed ?? name] : [];
  const next = withBranches(pattern, path.slice(0, -1), side, (branches) =>
    Object.fromEntries(
      Object.entries(branches).flatMap(([own, old]) =>
        own === name ? names.map((each) => [each, branch ?? old]) : [[own, old]],
      ),
    ),
  );
  if (path.length > 1) return next;
  return {
    ...next,
    collapse: holding(
      next.collapse,
      heldBy(next.collapse).flatMap((held) => (held === name ? names : [held])),
    ),
  };
}

export function namesAt(pattern: NamedPattern, path: Path): string[] {
  const holder = path.length ? branchAt(pattern, path)?.to : pattern;
  return Object.keys({ ...holder?.moves, ...holder?.parents });
}

export function withNewBranch(pattern: NamedPattern, path: Path, side: Side): [NamedPattern, Path] {
  const name = freeName(side === "moves" ? "branch" : "parent", namesAt(pattern, path));
  return [withBranches(pattern, path, side, (branches) => ({ ...branches, [name]: {} })), [...path, [side, name]]];
}

export const LONGEST_NAME = 60;

export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) {
    const suffix = `-${count}`;
    name =
      [...wanted]
        .slice(0, LONGEST_NAME - suffix.length)
        .join("")
        .replace(/-$/, "") + suffix;
  }
  return name;
}

export function countWords(count: Count = { min: 1 }): string {
  if (typeof count !== "object") return count === 0 ? "none" : String(count);
  const { min = 0, max } = count;
  return max === undefined ? `${min} or more` : min ? `${min} to ${max}` : `up to ${max}`;
}
