import type { Address } from "../address/address";
import { go, Link } from "../address/navigation";
import type { Facet } from "../api/types";
import { useOpened } from "../shell/context";
import { capital, number } from "../text/words";

const MOST_SPLITS = 3;
const SHOWS = ["boards", "table", "chart", "moves"] as const;

function FacetMenu({ facet, change }: { facet: Facet; change(changes: Partial<Address>): void }) {
  const { filters } = useOpened().address;
  const chosen = filters[facet.field] ?? [];
  function choose(value: string) {
    const others = Object.entries(filters).filter(([field]) => field !== facet.field);
    change({ filters: Object.fromEntries(value ? [...others, [facet.field, value.split(",")]] : others) });
  }
  const texts = chosen.map((value) => facet.choices.find((choice) => choice.value === value)?.text ?? value);
  return (
    <label className={chosen.length ? "set" : undefined}>
      {facet.title}
      <select value={chosen.join(",")} onChange={(event) => choose(event.target.value)}>
        <option value="">any</option>
        {(chosen.length > 1 || !facet.choices.some(({ value }) => value === chosen[0])) && chosen.length > 0 && (
          <option value={chosen.join(",")}>{texts.join(" or ")}</option>
        )}
        {facet.choices.map(({ value, text, count }) => (
          <option key={value} value={value}>
            {text} ({number(count)})
          </option>
        ))}
      </select>
    </label>
  );
}

export function Filters({ facets }: { facets: Facet[] }) {
  const { address } = useOpened();
  const { filters, split } = address;
  const change = (changes: Partial<Address>) => go({ ...address, pick: [], offset: 0, ...changes });
  // A label or a stage is other fields taken together, so those menus appear only when a link has set them.
  const offered = facets.filter(
    ({ field, choices }) => filters[field] || (choices.length > 1 && field !== "label" && field !== "stage"),
  );
  const slots = address.show === "moves" ? [] : split.length < MOST_SPLITS ? [...split, ""] : split;
  return (
    <div className="filters">
      <div className="filter-row" hidden={address.show === "moves"}>
        <label>
          Boards of
          <select value={address.scope} onChange={(event) => change({ scope: event.target.value as Address["scope"] })}>
            <option value="made">every group made so far</option>
            <option value="visible">the groups in this view</option>
            <option value="positions">all positions in this view</option>
          </select>
        </label>
        {offered.map((facet) => (
          <FacetMenu key={facet.field} facet={facet} change={change} />
        ))}
        {Object.keys(filters).length > 0 && (
          <button className="quiet" onClick={() => change({ filters: {} })}>
            Clear
          </button>
        )}
      </div>
      <div className="filter-row">
        {slots.map((field, slot) => (
          <label key={slot}>
            {slot ? "then by" : "Split by"}
            <select
              value={field}
              onChange={(event) => change({ split: split.toSpliced(slot, 1, event.target.value).filter(Boolean) })}
            >
              <option value="">nothing</option>
              {facets
                .filter((facet) => facet.field === field || !split.includes(facet.field))
                .map((facet) => (
                  <option key={facet.field} value={facet.field}>
                    {facet.title.toLowerCase()}
                  </option>
                ))}
            </select>
          </label>
        ))}
        <nav className="segments" aria-label="Show as">
          {SHOWS.map((show) => (
            <Link
              key={show}
              className="button"
              to={{ ...address, show, pick: [], offset: 0 }}
              aria-current={show === address.show || undefined}
            >
              {capital(show)}
            </Link>
          ))}
        </nav>
      </div>
    </div>
  );
}
