/** A gallery's boards as files: a sheet with all that the screen shows of them, and a table. */
import type { Space } from "../address/address";
import { pack } from "../address/packing";
import { api, reply } from "../api/client";
import { whenReady } from "../api/jobs";
import { boardsQuery, queryClient, request, type Selection, where } from "../api/queries";
import { type Exhibit, item } from "../api/types";
import { outlinable, outlinesQuery } from "../concepts/queries";
import type { Concept } from "../editor/documents";
import { useOpened } from "../shell/context";
import { type Offer, type TableFormat, useOffers } from "../shell/downloads";
import { count, number } from "../text/words";
import { gallerySheet, handsCaption } from "./sheet";

/** How many boards one request asks for. */
export const PAGE = 120;
const MOST_DOWNLOADED = 10 * PAGE;
/** In a table, which the server writes. */
const MOST_ROWS = 250_000;

interface Outlined extends Exhibit {
  /** Null if the concepts miss the board, and undefined if there is nothing to test. */
  strokes?: number[][] | null;
}

async function outlinedPage(
  space: Space,
  selection: Selection,
  concepts: Concept[],
  offset: number,
): Promise<Outlined[]> {
  const { exhibits } = await queryClient.fetchQuery(boardsQuery(space, selection, offset, PAGE));
  const positions = outlinable(exhibits.map(({ board }) => board));
  if (!concepts.length || !positions.length) return exhibits;
  const { outlines } = await queryClient.fetchQuery(outlinesQuery(space, concepts, positions));
  return exhibits.map((exhibit) => ({ ...exhibit, strokes: outlines[positions.indexOf(exhibit.board.notation)] }));
}

/** Offers the whole gallery or, if it is large, the boards from the `first` in sight. The files say which. */
export function useBoardOffers(selection: Selection, concepts: Concept[], first: number, total: number): void {
  const { space, game, folding } = useOpened();
  const isWhole = total <= MOST_DOWNLOADED;
  const start = isWhole ? 0 : first;
  const end = Math.min(start + MOST_DOWNLOADED, total);
  const extent = `${number(start + 1)} to ${number(end)} of ${number(total)}`;
  const offer = isWhole
    ? { title: "These boards", name: "gallery" }
    : { title: `Boards ${extent}`, name: `gallery-${start + 1}-to-${end}-of-${total}` };

  async function boards(): Promise<Outlined[]> {
    const offsets = Array.from({ length: Math.ceil((end - start) / PAGE) }, (_, i) => start + i * PAGE);
    const pages = await Promise.all(offsets.map((offset) => outlinedPage(space, selection, concepts, offset)));
    return pages.flat();
  }

  async function sheet() {
    const captioned = (await boards()).map(({ board, label, marks, strokes }) => ({
      board,
      marks,
      label: item(folding.labels, label),
      heading: item(folding.labels, label).text,
      strokes: strokes ?? undefined,
      captions: [...handsCaption(board), ...(strokes === null ? ["Missed"] : [])],
    }));
    const title = `${game.title}: ${isWhole ? count(total, "board") : `boards ${extent}`}`;
    return gallerySheet(captioned, game.drawing, title);
  }

  const skipped = total <= MOST_ROWS ? 0 : first;
  const fits = concepts.map(({ signs }) => pack({ signs }));
  const lastRow = Math.min(skipped + MOST_ROWS, total);
  const rows = total <= MOST_ROWS ? "" : `Boards ${number(skipped + 1)} to ${number(lastRow)} of ${number(total)}. `;

  function tableOffer(title: string, detail: string, more: boolean): Offer {
    const get = (format: TableFormat) =>
      reply<Blob>(
        api.GET("/api/games/{game}/gallery/export", {
          ...request(space, { ...where(selection), offset: skipped, fits, more, format }),
          parseAs: "blob",
        }),
      );
    const name = rows ? `gallery-${skipped + 1}-to-${lastRow}-of-${total}` : "gallery";
    return { title, detail: rows + detail, name, table: (format) => whenReady(space, () => get(format)) };
  }

  useOffers(
    { ...offer, sheet },
    tableOffer("These boards as a table", "Value, best moves, label and attributes", false),
    tableOffer("The table with cells", "Also a column for each point and named concept", true),
  );
}
