import { useQueries } from "@tanstack/react-query";
import type { GalleryAddress, Space } from "../address/address";
import { api, reply } from "../api/client";
import { about, type Selection, spaceQuery, where } from "../api/queries";
import type { Board, Schemas, Study } from "../api/types";
import type { Concept } from "../editor/documents";

export type Report = Schemas["Report"];
export type Told = Schemas["ConceptReport"];
type Contrast = Selection & { against?: string };

/** An address has a label's bare name, or a filter on the value. No label's name holds an equals sign. */
const asFilter = (against: string) => (against.includes("=") ? against : `label=${against}`);

const asked = (contrast: Contrast) => ({
  ...where(contrast),
  against: contrast.against ? [asFilter(contrast.against)] : [],
});

/** The server checks a concept, and the pages know only some of its fields. */
const sent = (concepts: Concept[]) => concepts.map(({ name, signs }) => ({ name, signs })) as never[];

export const conceptOf = ({ name, concept }: Told): Concept => ({
  name: name ?? undefined,
  signs: (concept as unknown as Concept).signs,
});

export const conceptStudy = (contrast: Contrast): Study => ({ kind: "concepts", ...asked(contrast) });

export const conceptsQuery = (space: Space, contrast: Contrast) =>
  spaceQuery(
    "concepts",
    space,
    asked(contrast),
    (init) => reply<Report>(api.GET("/api/games/{game}/concepts", init)),
    conceptStudy(contrast),
  );

export function scoresQuery(space: Space, contrast: Contrast, concepts: Concept[]) {
  const body = { concepts: sent(concepts) };
  return about(
    body,
    spaceQuery("scores", space, asked(contrast), (init) =>
      reply<Report>(api.POST("/api/games/{game}/concepts/scores", { ...init, body })),
    ),
  );
}

export function judgedQuery(
  space: Space,
  contrast: Contrast,
  concepts: Concept[],
  page: { which: NonNullable<GalleryAddress["judged"]>; offset: number; limit: number },
) {
  const body = { concepts: sent(concepts) };
  return about(
    body,
    spaceQuery("judged", space, { ...asked(contrast), ...page }, (init) =>
      reply<Schemas["OutlinedPage"]>(api.POST("/api/games/{game}/concepts/boards", { ...init, body })),
    ),
  );
}

/** The boards' positions. A node that stands for several boards has no notation of its own to test. */
export const outlinable = (boards: Board[]): string[] =>
  boards.map(({ notation }) => notation).filter((name) => !name.includes("~"));

export function outlinesQuery(space: Space, concepts: Concept[], positions: string[]) {
  const body = { concepts: sent(concepts), positions };
  return about(
    body,
    spaceQuery("outlines", space, {}, (init) =>
      reply<Schemas["Outlines"]>(api.POST("/api/games/{game}/concepts/outlines", { ...init, body })),
    ),
  );
}

/** Where some concepts lie on each board of some pages, by position. Null where it shows none of them. */
export function useOutlines(
  space: Space,
  concepts: Concept[],
  pages: Board[][],
): Map<string, number[][] | null | undefined> {
  const batches = pages.map(outlinable);
  const replies = useQueries({
    queries: batches.map((positions) => ({
      ...outlinesQuery(space, concepts, positions),
      enabled: concepts.length > 0 && positions.length > 0,
    })),
  });
  return new Map(batches.flatMap((names, page) => names.map((name, i) => [name, replies[page]?.data?.outlines[i]])));
}
