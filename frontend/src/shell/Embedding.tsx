/** A view inside somebody else's page. */
import type { Address } from "../address/address";
import { urlOf } from "../address/root";
import { href } from "../address/routes";
import { escaped } from "../drawing/svg";
import { published } from "../published/contents";
import { CopyField } from "../share/CopyField";
import { isLocal } from "../share/reach";

export const frameCode = (source: string, title: string): string =>
  `<iframe src="${escaped(source)}" title="${escaped(title)}" width="100%" height="640"></iframe>`;

/** `share` offers the page as a file. */
export function Embedding({ address, share }: { address: Address; share?(): void }) {
  const source = new URL(urlOf(href({ ...address, embed: "on" })), location.href).href;
  return (
    <>
      <CopyField text={frameCode(source, document.title)}>To show this view in a course page, paste in:</CopyField>
      {isLocal() && (
        <p>
          That code works only on this computer.{" "}
          {share ? (
            <button className="linkish" onClick={share}>
              Share a file, which any page can show
            </button>
          ) : (
            "Put this file on a web site, and copy the code from there."
          )}
        </p>
      )}
    </>
  );
}

export const EmbeddedHeader = ({ address, title }: { address: Address; title: string }) => (
  <header className="top embedded">
    <b>{title}</b>
    <a href={urlOf(href({ ...address, embed: "off" }))} target="_blank">
      {published ? "Open in its own tab" : "Open in Statefold"}
    </a>
  </header>
);
