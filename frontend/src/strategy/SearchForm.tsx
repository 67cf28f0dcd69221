import { type FormEvent, useState } from "react";
import { go } from "../address/navigation";
import { useOpened } from "../shell/context";
import { MAX_EFFORT, type Search, searchLink } from "./links";

/** A search's seed and effort, behind a disclosure. */
export function SearchForm({ search }: { search: Search }) {
  const { address } = useOpened("strategy");
  const [seed, setSeed] = useState(String(search.seed));
  const [effort, setEffort] = useState(String(search.effort));
  function submit(event: FormEvent) {
    event.preventDefault();
    go({ ...address, search: searchLink({ ...search, seed: Number(seed), effort: Number(effort) }) });
  }
  return (
    <details>
      <summary>Search differently</summary>
      <form className="row search-form" onSubmit={submit}>
        <label>
          Seed <input type="number" required min={0} value={seed} onChange={({ target }) => setSeed(target.value)} />
        </label>
        <label>
          Effort{" "}
          <input
            type="number"
            required
            min={1}
            max={MAX_EFFORT}
            value={effort}
            onChange={({ target }) => setEffort(target.value)}
          />
        </label>
        <button>Search again</button>
      </form>
      <p className="muted">
        Effort is how many thousand lists of rules are tried. More takes longer, and may find a simpler strategy. The
        same seed and effort always give the same one.
      </p>
    </details>
  );
}
