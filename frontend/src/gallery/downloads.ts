/** A gallery's boards as files, with all that the screen shows of them. */
import type { Space } from "../address/address";
import { boardsQuery, queryClient, type Selection } from "../api/queries";
import { type Exhibit, item } from "../api/types";
import { outlinable, outlinesQuery } from "../concepts/queries";
import type { Concept } from "../editor/documents";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { count, number } from "../text/words";
import { gallerySheet, handsCaption } from "./sheet";

/** How many boards one request asks for. */
export const PAGE = 120;
const MOST_DOWNLOADED = 10 * PAGE;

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

  async function rows() {
    const verdict = ({ strokes }: Outlined) => (strokes ? "fits" : strokes === null ? "missed" : "");
    return [
      ["Position", "Label", ...(concepts.length ? ["Concept"] : [])],
      ...(await boards()).map((each) => [
        each.board.notation,
        item(folding.labels, each.label).text,
        ...(concepts.length ? [verdict(each)] : []),
      ]),
    ];
  }

  useOffers({ ...offer, sheet }, { ...offer, rows });
}
