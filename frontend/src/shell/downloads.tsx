/** Whatever is on the page offers its own files, and the header's dialog lists them. */
import { type ReactNode, useEffect, useId, useState } from "react";
import { withPaperPalette } from "../drawing/palette";
import type { Sheet } from "../drawing/shapes";
import { toSvg } from "../drawing/svg";
import { type Cell, toCsv } from "../text/csv";
import { Dialog } from "./Dialog";

type Later<T> = () => T | Promise<T>;

export type Offer = { title: string; name: string } & (
  { sheet: Later<Sheet> } | { rows: Later<Cell[][]> } | { html: Later<string> }
);

const formatOf = (offer: Offer): string => ("rows" in offer ? "CSV" : "html" in offer ? "HTML" : "SVG");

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

async function fileOf(offer: Offer): Promise<[Blob, string]> {
  if ("rows" in offer) return [new Blob([toCsv(await offer.rows())], { type: "text/csv" }), "csv"];
  if ("html" in offer) return [new Blob([await offer.html()], { type: "text/html" }), "html"];
  const sheet = await offer.sheet();
  return [new Blob([withPaperPalette((palette) => toSvg(sheet, palette))], { type: "image/svg+xml" }), "svg"];
}

async function save(offer: Offer, prefix: string): Promise<void> {
  const [blob, extension] = await fileOf(offer);
  saveFile(blob, `${prefix}-${offer.name}`, extension);
}

export function saveFile(blob: Blob, name: string, extension: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `${name.replace(/[^\p{L}\p{N}-]+/gu, "-")}.${extension}`;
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
  const all = [...offers.values()].flat().sort((a, b) => Number("rows" in a) - Number("rows" in b));
  return (
    <Dialog title="Download or embed" onClose={onClose}>
      <ul className="downloads">
        {all.map((offer) => (
          <li key={offer.title + formatOf(offer)}>
            <button onClick={() => save(offer, prefix).then(onClose, (error: Error) => setFailure(error.message))}>
              {offer.title} <span className="muted">{formatOf(offer)}</span>
            </button>
          </li>
        ))}
      </ul>
      {!all.length && <p>There is nothing on this page to download yet.</p>}
      {failure && <p role="alert">{failure}</p>}
      {children}
    </Dialog>
  );
}
