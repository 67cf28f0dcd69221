/** Whatever is on the page offers its own files, and the header's dialog lists them. */
import { type ReactNode, useEffect, useId, useState } from "react";
import { toPng } from "../drawing/canvas";
import { withPaperPalette } from "../drawing/palette";
import type { Sheet } from "../drawing/shapes";
import { toSvg } from "../drawing/svg";
import { published } from "../published/contents";
import { type Cell, toCsv } from "../text/csv";
import { Dialog } from "./Dialog";
import "./downloads.css";

type Later<T> = () => T | Promise<T>;

const GRAPH_FORMATS = { graphml: "GraphML", dot: "DOT", json: "JSON", aut: "AUT" };
export type GraphFormat = keyof typeof GRAPH_FORMATS;
const TABLE_FORMATS = { csv: "CSV", parquet: "Parquet" };
export type TableFormat = keyof typeof TABLE_FORMATS;

export type Offer = { title: string; name: string } & (
  | { sheet: Later<Sheet>; png?: boolean }
  | { rows: Later<Cell[][]> }
  | { html: Later<string> }
  | { graph(format: GraphFormat): Promise<Blob>; detail: string }
  | { table(format: TableFormat): Promise<Blob>; detail: string }
);

/** One file that an offer can give. */
interface Choice {
  format: string;
  make(): Promise<Blob>;
}

function choicesOf(offer: Offer): Choice[] {
  if ("graph" in offer)
    return Object.entries(GRAPH_FORMATS).map(([key, format]) => ({
      format,
      make: () => offer.graph(key as GraphFormat),
    }));
  if ("table" in offer)
    return Object.entries(TABLE_FORMATS).map(([key, format]) => ({
      format,
      make: () => offer.table(key as TableFormat),
    }));
  const only = (format: string, type: string, text: () => Promise<string> | string): Choice[] => [
    { format, make: async () => new Blob([await text()], { type }) },
  ];
  if ("rows" in offer) return only("CSV", "text/csv", async () => toCsv(await offer.rows()));
  if ("html" in offer) return only("HTML", "text/html", offer.html);
  const svg = only("SVG", "image/svg+xml", async () => {
    const sheet = await offer.sheet();
    return withPaperPalette((palette) => toSvg(sheet, palette));
  });
  const png = async () => {
    const sheet = await offer.sheet();
    return withPaperPalette((palette) => toPng(sheet, palette));
  };
  return offer.png ? [...svg, { format: "PNG", make: png }] : svg;
}

/** Pictures come first, then tables, then graphs. */
const rank = (offer: Offer): number => ("graph" in offer ? 2 : "rows" in offer || "table" in offer ? 1 : 0);

const offers = new Map<string, Offer[]>();

export function useOffers(...list: (Offer | false | undefined)[]): void {
  const id = useId();
  useEffect(() => {
    offers.set(
      id,
      list.filter((offer) => !!offer),
    );
  });
  useEffect(() => () => void offers.delete(id), [id]);
}

export const fileName = (name: string, extension: string): string =>
  `${name.replace(/[^\p{L}\p{N}-]+/gu, "-")}.${extension}`;

export function saveFile(blob: Blob, name: string, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = fileName(name, extension);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function DownloadDialog({
  prefix,
  onClose,
  children,
}: {
  prefix: string;
  onClose(): void;
  children: ReactNode;
}) {
  const [failure, setFailure] = useState<string>();
  const [making, setMaking] = useState(false);
  // Those with a `detail` are written by the server.
  const all = [...offers.values()]
    .flat()
    .filter((offer) => !(published && "detail" in offer))
    .sort((a, b) => rank(a) - rank(b));

  async function save({ name }: Offer, { format, make }: Choice) {
    if (making) return;
    setFailure(undefined);
    setMaking(true);
    try {
      saveFile(await make(), `${prefix}-${name}`, format.toLowerCase());
      onClose();
    } catch (error) {
      setFailure((error as Error).message);
    }
    setMaking(false);
  }

  return (
    <Dialog title="Download or embed" onClose={onClose}>
      <ul className="downloads">
        {all.map((offer) =>
          "detail" in offer ? (
            <li key={offer.title} className="formats">
              <div>
                {offer.title} <small className="muted">{offer.detail}</small>
              </div>
              <div>
                {choicesOf(offer).map((choice) => (
                  <button
                    key={choice.format}
                    aria-label={`${offer.title}: ${choice.format}`}
                    onClick={() => save(offer, choice)}
                  >
                    {choice.format}
                  </button>
                ))}
              </div>
            </li>
          ) : (
            choicesOf(offer).map((choice) => (
              <li key={offer.title + choice.format}>
                <button onClick={() => save(offer, choice)}>
                  {offer.title} <span className="muted">{choice.format}</span>
                </button>
              </li>
            ))
          ),
        )}
      </ul>
      {!all.length && <p>There is nothing on this page to download yet.</p>}
      {children}
      <div className="dialog-foot">
        {making && <p role="status">Preparing the file…</p>}
        {failure && <p role="alert">{failure}</p>}
      </div>
    </Dialog>
  );
}
