import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { unpack } from "../address/packing";
import type { Selection } from "../api/queries";
import type { Concept } from "../editor/documents";
import { useOpened } from "../shell/context";
import { isPainted } from "./Painting";
import { conceptOf, conceptsQuery, scoresQuery } from "./queries";

function readConcept(token: string | undefined): Concept | undefined {
  if (!token) return undefined;
  const { name, signs } = unpack(token) as { name?: unknown; signs?: unknown };
  return {
    name: typeof name === "string" ? name : undefined,
    signs: Array.isArray(signs)
      ? signs.filter((sign) => sign instanceof Object && typeof (sign.cells ?? "") === "string")
      : [],
  };
}

/** A gallery's concepts, and the ones that the address has it outline. */
export function useConcepts(selection: Selection) {
  const { address, space } = useOpened("gallery");
  const contrast = { ...selection, against: address.against };
  // Every group at once has nothing in common, and a search would only be a wait.
  const narrowed = Object.keys(selection.filters).length > 0 || !!selection.has || !!address.against;
  const found = useQuery({ ...conceptsQuery(space, contrast), enabled: narrowed });

  const painting = readConcept(address.painting);
  const painted = painting?.signs.filter(isPainted) ?? [];
  const listed = found.data ? [...found.data.concepts, ...found.data.shared] : [];
  const ranked = listed[address.concept_rank - 1];
  const single = narrowed ? (readConcept(address.concept_signs) ?? (ranked && conceptOf(ranked))) : undefined;
  const own = painting ? (painted.length ? [{ signs: painted }] : []) : single && [single];
  const scores = useQuery({
    ...scoresQuery(space, contrast, own ?? []),
    enabled: !!own?.length,
    placeholderData: keepPreviousData,
  });
  const filter = found.data && readConcept(selection.has);
  const outlined = own ?? (found.data?.concepts.length ? found.data.concepts.map(conceptOf) : filter ? [filter] : []);
  const scored = own ? (own.length ? scores.data : undefined) : found.data;
  return { contrast, narrowed, found, painting, single, scores, scored, outlined: scores.error ? [] : outlined };
}

export type Concepts = ReturnType<typeof useConcepts>;
