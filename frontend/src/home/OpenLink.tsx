import { type FormEvent, useState } from "react";
import { go } from "../address/navigation";
import { localLink } from "../address/pasted";

export function OpenLink() {
  const [isRefused, setRefused] = useState(false);
  function open(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const link = localLink(String(new FormData(event.currentTarget).get("link")));
    setRefused(!link);
    if (link) go(link);
  }
  return (
    <form className="row open-link" onSubmit={open}>
      <input
        name="link"
        aria-label="A link from any Statefold"
        placeholder="Paste a link from any Statefold"
        required
      />
      <button>Open the link</button>
      {isRefused && (
        <p role="alert" className="fault">
          That is not a link to a page of Statefold. Copy the whole link again.
        </p>
      )}
    </form>
  );
}
