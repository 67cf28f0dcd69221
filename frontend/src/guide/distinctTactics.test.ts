import { expect, test } from "vitest";
import { distinctTactics } from "./distinctTactics";

const tactic = (roles: string, name: string | null = null) => ({ name, plans: [{ attack: [{ roles: [...roles] }] }] });

test("a tactic much like a wider one is left out, unless it is named", () => {
  const tactics = [tactic("abc"), tactic("abcd"), tactic("axy"), tactic("abc", "Mine")];
  expect(distinctTactics(tactics)).toEqual([tactics[0], tactics[2], tactics[3]]);
});

test("only the first few are kept", () => {
  expect(distinctTactics([..."abcdefgh"].map((role) => tactic(role)))).toHaveLength(5);
});
