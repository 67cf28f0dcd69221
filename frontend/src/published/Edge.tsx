/** Where a published file stops. */
import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import { currentLink } from "../address/root";
import { href, readRoute } from "../address/routes";
import { CopyField } from "../share/CopyField";
import { published } from "./contents";

/** The link is written anew from its address, with nothing that any shell would read within double quotes. */
export function openCommand(address: Address): string {
  const link = href({ ...address, embed: "off" }).replace(/[^\w/?#&=%.,:@~-]/g, (sign) =>
    [...new TextEncoder().encode(sign)].map((byte) => `%${byte.toString(16).toUpperCase()}`).join(""),
  );
  return `statefold open "${link}"`;
}

export function Edge() {
  const route = readRoute(currentLink());
  return (
    <section className="notice" role="alert">
      <h2>This file stops here</h2>
      <p>It holds only a part of what Statefold can show, and this is outside that part.</p>
      {route.kind === "game" && (
        <CopyField text={openCommand(route.address)}>To go on in your own Statefold, run:</CopyField>
      )}
      <p className="row">
        {history.length > 1 && (
          <button className="primary" onClick={() => history.back()}>
            Go back
          </button>
        )}
        <Link className="button" to={published?.link ?? "/"}>
          To its first page
        </Link>
      </p>
    </section>
  );
}
