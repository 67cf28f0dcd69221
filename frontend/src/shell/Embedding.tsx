/** A view inside somebody else's page. */
import type { Address } from "../address/address";
import { href } from "../address/routes";
import { ROOT } from "../address/root";
import { escaped } from "../drawing/svg";

export function Embedding({ address }: { address: Address }) {
  const source = location.origin + ROOT + href({ ...address, embed: "on" });
  const frame = `<iframe src="${escaped(source)}" title="${escaped(document.title)}" width="100%" height="640"></iframe>`;
  return (
    <label className="embedding">
      To show this view in a course page, paste in:
      <input readOnly value={frame} onFocus={(event) => event.target.select()} />
    </label>
  );
}

export const EmbeddedHeader = ({ address, title }: { address: Address; title: string }) => (
  <header className="top embedded">
    <b>{title}</b>
    <a href={ROOT + href({ ...address, embed: "off" })} target="_blank">
      Open in Statefold
    </a>
  </header>
);
