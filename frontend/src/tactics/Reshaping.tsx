/** Naming, merging and splitting a tactic. Each saves tactics whose plans are those that were found. */
import { useState } from "react";
import type { Schemas } from "../api/types";
import { Naming } from "../concepts/Naming";
import type { Plan } from "../editor/documents";
import { remove, revisionOf, save, useMayChange, useSaved } from "../editor/queries";
import { useOpened } from "../shell/context";
import { count } from "../text/words";
import { titleOf, type Told } from "./TacticSummary";

type Change = { kind: "name" } | { kind: "merge"; other: Told } | { kind: "split"; split: Schemas["Split"] };

interface Props {
  tactic: Told;
  every: Told[];
  splits: Schemas["Split"][];
  /** Told the name that the tactic now goes by, since its place in the list may have changed. */
  onSaved(name?: string): Promise<void>;
}

export function Reshaping({ tactic, every, splits, onSaved }: Props) {
  const { game } = useOpened();
  const saved = useSaved("tactic", game.name);
  const [change, setChange] = useState<Change>();
  const mayChange = useMayChange();
  const entryOf = (told: Told) => saved.find(({ name }) => name === told.name);
  const own = entryOf(tactic);
  const plans = tactic.plans as Plan[];
  const put = (name: string, note: string, next: Plan[], replacing = own) =>
    save("tactic", { name, note, game: game.name, plans: next }, replacing && revisionOf(replacing));

  async function apply([name = "", second = ""]: string[], note: string) {
    if (change?.kind === "merge") {
      const other = entryOf(change.other);
      const [kept, absorbed] = other && (other.name === name || !own) ? [other, own] : [own, other];
      await put(name, note, [...plans, ...(change.other.plans as Plan[])], kept);
      if (absorbed && mayChange(absorbed)) await remove("tactic", absorbed.name, absorbed.revision ?? "");
    } else if (change?.kind === "split") {
      const adding = (field: keyof Plan) =>
        plans.map((plan) => ({ ...plan, [field]: [...(plan[field] ?? []), change.split.sign] }));
      if (name === second) throw new Error("The two parts need different names.");
      const taken = [name, second].find((each) => each !== own?.name && saved.some((entry) => entry.name === each));
      if (taken) throw new Error(`There is already a tactic called “${taken}”.`);
      // The part that keeps the old name is saved last, so that a failure loses nothing.
      const parts = [
        [name, "context"],
        [second, "unless"],
      ] as const;
      const [first, last] = own?.name === name ? [parts[1], parts[0]] : parts;
      await save("tactic", { name: first[0], note, game: game.name, plans: adding(first[1]) });
      await put(last[0], note, adding(last[1]));
    } else await put(name, note, plans);
    await onSaved(name);
  }

  const name = { label: "Name", value: tactic.name ?? "" };
  const dialog =
    change?.kind === "merge"
      ? {
          title: "Merge two tactics",
          about: [tactic, change.other]
            .map((each) => `${titleOf(each, every.indexOf(each) + 1)}: ${each.attack} ${each.defence ?? ""}`)
            .join("\n"),
          names: [{ ...name, value: tactic.name ?? change.other.name ?? "" }],
          note: [tactic.note, change.other.note].filter(Boolean).join("\n"),
        }
      : change?.kind === "split"
        ? {
            title: "Split this tactic",
            about: `${change.split.text}.`,
            names: [
              { label: "Name for the groups with this", value: "" },
              { ...name, label: "Name for the rest" },
            ],
            note: tactic.note,
          }
        : {
            title: "Name this tactic",
            about: tactic.attack,
            names: [name],
            note: tactic.note,
            forgetting: "Undo the name, and any merge or split",
            onForget:
              own && mayChange(own)
                ? () => remove("tactic", own.name, own.revision ?? "").then(() => onSaved())
                : undefined,
          };
  return (
    <div className="row small">
      <button onClick={() => setChange({ kind: "name" })}>{own ? "Rename" : "Name"}</button>
      {every.length > 1 && (
        <select
          aria-label="Merge with"
          value=""
          onChange={(event) => setChange({ kind: "merge", other: every[Number(event.target.value)] ?? tactic })}
        >
          <option value="">Merge with…</option>
          {every.map(
            (other, i) =>
              other !== tactic && (
                <option key={i} value={i}>
                  {titleOf(other, i + 1)} ({count(other.count, "group")})
                </option>
              ),
          )}
        </select>
      )}
      {splits.length > 0 && (
        <select
          aria-label="Split off"
          value=""
          onChange={({ target }) =>
            splits.forEach((split, i) => String(i) === target.value && setChange({ kind: "split", split }))
          }
        >
          <option value="">Split off…</option>
          {splits.map((split, i) => (
            <option key={i} value={i}>
              {split.text} ({count(split.count, "group")})
            </option>
          ))}
        </select>
      )}
      {change && <Naming {...dialog} onSave={apply} onClose={() => setChange(undefined)} />}
    </div>
  );
}
