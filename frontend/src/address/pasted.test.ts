import { expect, test } from "vitest";
import cases from "../../../tests/support/pasted_links.json";
import { localLink } from "./pasted";

test.each(cases)("%s is read as the commands read it", (pasted, link) => {
  expect(localLink(pasted ?? "") ?? null).toBe(link);
});
