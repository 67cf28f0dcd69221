/** A sign that tests a measure: its formula, its bounds, and a person's name for it. */
import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import type { Sign } from "../editor/documents";
import { LateInput } from "../editor/fields";
import { remove, revisionOf, save, useMayChange, useSaved } from "../editor/queries";
import { useOpened } from "../shell/context";
import { measuresQuery } from "../strategy/queries";
import { clipped } from "../text/words";
import { Naming } from "./Naming";
import "./concepts.css";

/** The measure that a concept only gives a name to. */
function namedMeasure({ signs: [sign, ...others] }: { signs: Sign[] }): string | undefined {
  const isBare = sign && !others.length && Object.keys(sign).length === 1;
  return isBare ? sign.measure : undefined;
}

/** A `count` on a measure is another way to write its bounds. */
function withBounds({ count, ...sign }: Sign): Sign {
  if (sign.at_least !== undefined || sign.at_most !== undefined) return sign;
  const { min = 0, max } = typeof count === "number" ? { min: count, max: count } : (count ?? { min: 1 });
  return { ...sign, at_least: min, at_most: max };
}

function NameButton({ measure }: { measure: string }) {
  const { game } = useOpened();
  const [naming, setNaming] = useState(false);
  const saved = useSaved("concept", game.name).find(({ document }) => namedMeasure(document) === measure);
  const mayChange = useMayChange();
  function saveAs(name: string | undefined, note: string) {
    const scope = saved ? saved.document.game : game.name;
    return save("concept", { name, note, signs: [{ measure }], game: scope }, saved && revisionOf(saved));
  }
  return (
    <>
      <button onClick={() => setNaming(true)}>
        {saved ? `Rename “${clipped(saved.name, 24)}”` : "Name the measure"}
      </button>
      {naming && (
        <Naming
          title="Name this measure"
          about={`Sentences will use your name, such as “the gap”, in place of ${measure}.`}
          names={[{ label: "Name", value: saved?.name ?? "" }]}
          note={saved?.document.note}
          onSave={([name], note) => saveAs(name, note)}
          onForget={saved && mayChange(saved) ? () => remove("concept", saved.name, saved.revision ?? "") : undefined}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  );
}

export function MeasureForm({ sign: written, onChange }: { sign: Sign; onChange(sign: Sign): void }) {
  const { space, game } = useOpened();
  const listId = useId();
  const sign = withBounds(written);
  const measure = String(sign.measure);
  const generated = useQuery(measuresQuery(space, "first")).data?.measures ?? [];
  const labels = new Map(generated.map((each) => [each.measure, each.text]));
  for (const { name, document } of useSaved("concept", game.name)) {
    const named = namedMeasure(document);
    if (named) labels.set(named, name);
  }
  const bound = (field: "at_least" | "at_most", title: string) => (
    <label>
      {title}{" "}
      <LateInput
        value={String(sign[field] ?? "")}
        placeholder="any"
        size={3}
        onChange={(text) => /^(-?\d+)?$/.test(text) && onChange({ ...sign, [field]: text ? Number(text) : undefined })}
      />
    </label>
  );
  return (
    <div className="measure-form">
      <LateInput
        aria-label="Measure"
        placeholder="Type a formula, or words to find one by"
        list={listId}
        autoCapitalize="off"
        spellCheck={false}
        value={measure}
        onChange={(text) => text && onChange({ ...sign, measure: text })}
      />
      <datalist id={listId}>
        {[...labels].map(([formula, label]) => (
          <option key={formula} value={formula} label={label} />
        ))}
      </datalist>
      <div className="row small">
        {bound("at_least", "At least")}
        {bound("at_most", "At most")}
        <NameButton measure={measure} />
      </div>
    </div>
  );
}
