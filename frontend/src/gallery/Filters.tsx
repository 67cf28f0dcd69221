import { useState } from "react";
import type { Changes, GalleryAddress } from "../address/address";
import { go, Link } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import { GALLERY_RESET } from "../address/transitions";
import type { Facet } from "../api/types";
import type { Concept } from "../editor/documents";
import { useSaved } from "../editor/queries";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { capital, number } from "../text/words";

const MOST_SPLITS = 3;
const MOST_MENUS = 8;
const SHOWS = ["boards", "tactics", "drill", "table", "chart", "moves"] as const;

const PICKING: GalleryAddress["show"][] = ["boards", "tactics", "drill"];

function ConceptMenu({ change }: { change(changes: Changes<GalleryAddress>): void }) {
  const { address, game } = useOpened("gallery");
  const saved = useSaved("concept", game.name).map(({ document: { name, signs } }) => ({
    name,
    token: pack({ name, signs }),
  }));
  const { has } = address;
  if (has && !saved.some(({ token }) => token === has)) {
    const name = (unpack(has) as Concept).name;
    saved.unshift({ name: typeof name === "string" ? name : "an unnamed concept", token: has });
  }
  if (!has) return null;
  return (
    <label className="set">
      Showing
      <select value={has} onChange={(event) => change({ has: event.target.value || undefined })}>
        <option value="">anything</option>
        {saved.map(({ name, token }) => (
          <option key={token} value={token}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function FacetMenu({ facet, change }: { facet: Facet; change(changes: Changes<GalleryAddress>): void }) {
  const { filters } = useOpened("gallery").address;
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
  const { address, game } = useOpened("gallery");
  const { filters, split } = address;
  const change = (changes: Changes<GalleryAddress>) => go({ ...address, pick: [], ...GALLERY_RESET, ...changes });
  // A label or a stage is other fields taken together, so those menus appear only when a link has set them.
  const offered = facets.filter(
    ({ field, choices }) => filters[field] || (choices.length > 1 && field !== "label" && field !== "stage"),
  );
  const [all, setAll] = useState(false);
  const menus = offered.filter(
    ({ field }, i) => all || filters[field] || i < MOST_MENUS || offered.length <= MOST_MENUS + 2,
  );
  const slots = address.show === "moves" ? [] : split.length < MOST_SPLITS ? [...split, ""] : split;
  return (
    <div className="filters">
      <div className="filter-row" hidden={address.show === "moves"}>
        <label>
          Boards of
          <select
            value={address.scope}
            onChange={(event) => change({ scope: event.target.value as GalleryAddress["scope"] })}
          >
            <option value="made">every group made so far</option>
            <option value="visible">the groups in this view</option>
            <option value="positions">all positions in this view</option>
          </select>
        </label>
        {menus.map((facet) => (
          <FacetMenu key={facet.field} facet={facet} change={change} />
        ))}
        {menus.length < offered.length && (
          <button className="quiet" onClick={() => setAll(true)}>
            {offered.length - menus.length} more filters
          </button>
        )}
        <ConceptMenu change={change} />
        {(Object.keys(filters).length > 0 || address.has) && (
          <button className="quiet" onClick={() => change({ filters: {}, has: undefined })}>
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
          {SHOWS.filter((show) =>
            show === "tactics" ? game.has_tactics : show !== "drill" || (game.drawing.players && !published),
          ).map((show) => (
            <Link
              key={show}
              className="button"
              to={{
                ...address,
                show,
                pick: [address.show, show].every((each) => PICKING.includes(each)) ? address.pick : [],
                ...GALLERY_RESET,
              }}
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
