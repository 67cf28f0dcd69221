import { useQuery } from "@tanstack/react-query";
import { type Changes, type GraphAddress, spaceOf } from "../address/address";
import { amend, go } from "../address/navigation";
import { pack } from "../address/packing";
import { resetGraph } from "../address/transitions";
import type { Folding, Game } from "../api/types";
import { Chooser } from "./Chooser";
import { Comparison } from "./Comparison";
import { type NamedPattern, NEW_RECIPE, type Recipe } from "./documents";
import { Field, LateInput } from "./fields";
import { byLabel, originOf } from "./labels";
import type { Editing } from "./PatternPanel";
import { type Entry, referenceTo, revisionOf, documentsQuery } from "./queries";
import { hasPattern, type Slot, stepAt, withPattern } from "./recipes";
import { Saving } from "./Saving";
import { openPattern } from "./Starters";
import { StepList } from "./StepList";
import { YamlBox } from "./YamlBox";

export const openRecipe = (entry: Entry<"recipe">): Changes<GraphAddress> => ({
  ...resetGraph(0),
  edit: "recipe",
  recipe: referenceTo(entry),
  saved: revisionOf(entry),
});

/** The recipe's own patterns, and then those of the library that it lacks. */
function patternsFor(recipe: Recipe, library: Entry<"pattern">[]): Map<string, NamedPattern> {
  const choices = new Map(Object.entries(recipe.patterns ?? {}).map(([name, body]) => [name, { name, ...body }]));
  for (const [label, entry] of byLabel(library)) {
    if (hasPattern(recipe, entry.document)) continue;
    choices.set(choices.has(label) ? `${label} (${originOf(entry)})` : label, entry.document);
  }
  return choices;
}

interface Props extends Editing {
  address: GraphAddress;
  game: Game;
  folding?: Folding;
  recipe: Recipe;
  yaml: string;
}

export function RecipePanel({ address, game, folding, recipe, yaml, commit, changeRecipe }: Props) {
  const { data: saved = [] } = useQuery(documentsQuery("recipe"));
  const { data: library = [] } = useQuery(documentsQuery("pattern"));
  const recipes = byLabel(saved);

  function open(name: string, [item, within = 0]: Slot) {
    // The view before that step, or if this game never takes it, before the first that uses the pattern.
    const places = folding?.steps.map(({ place }) => place) ?? [];
    const own = places.findIndex((place) => place?.item === item && place.within === within);
    const taken = own > 0 ? own : places.findIndex((place) => place && stepAt(recipe, place)?.patterns.includes(name));
    const step = taken > 0 ? taken - 1 : address.step;
    commit(openPattern({ name, ...recipe.patterns?.[name] }, { ...resetGraph(step), slot: name }));
  }
  const other = [...recipes].find(([, entry]) => referenceTo(entry) === address.versus)?.[0];
  return (
    <>
      <div className="row">
        <button onClick={() => commit({ ...resetGraph(0), recipe: pack(NEW_RECIPE), saved: undefined })}>New</button>
        <Chooser
          className="opener"
          name="Open a recipe"
          prompt="Open…"
          choices={recipes}
          onChoose={(entry) => commit(openRecipe(entry))}
        />
      </div>
      <Field name="Name">
        <LateInput value={recipe.name} onChange={(name) => changeRecipe({ ...recipe, name })} />
      </Field>
      <StepList recipe={recipe} drawing={game.drawing} onChange={changeRecipe} onOpen={open} />
      <Chooser
        name="Add a step"
        prompt="Add a step…"
        choices={patternsFor(recipe, library)}
        onChoose={(pattern) => changeRecipe(withPattern(recipe, pattern, folding?.steps.at(-1)?.place ?? null, "last"))}
      />
      <Saving
        kind="recipe"
        document={recipe}
        revision={address.saved}
        onSaved={(revision) => amend({ saved: revision })}
        onRenamed={changeRecipe}
      />
      <YamlBox
        kind="recipe"
        yaml={yaml}
        onChange={(next) => commit({ ...resetGraph(address.step), recipe: pack(next) }, "yaml")}
      />
      <Field name="Compare">
        <select
          value={other ?? (address.versus ? "~" : "")}
          onChange={({ target: { value } }) => {
            const entry = recipes.get(value);
            go({
              ...address,
              compare: undefined,
              versus: value === "~" ? address.recipe : entry && referenceTo(entry),
            });
          }}
        >
          <option value="">with no other recipe</option>
          <option value="~">
            {address.versus && !other ? "with the recipe as it was" : "with this, as it is now"}
          </option>
          {[...recipes.keys()].map((name) => (
            <option key={name} value={name}>
              with {name}
            </option>
          ))}
        </select>
      </Field>
      {address.versus && <Comparison space={spaceOf(address)} versus={address.versus} />}
    </>
  );
}
