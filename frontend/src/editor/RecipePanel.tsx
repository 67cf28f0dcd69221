import { useQuery } from "@tanstack/react-query";
import { type Address, spaceOf } from "../address/address";
import { amend, go } from "../address/navigation";
import { pack } from "../address/packing";
import { restarted } from "../address/transitions";
import type { Folding, Game } from "../api/types";
import { Comparison } from "./Comparison";
import { NEW_RECIPE, type Recipe } from "./documents";
import { Field, LateInput } from "./fields";
import type { Editing } from "./PatternPanel";
import { type Entry, referenceTo, revisionOf, worksQuery } from "./queries";
import { type Slot, stepAt, withPattern } from "./recipes";
import { Saving } from "./Saving";
import { opening } from "./Starters";
import { StepList } from "./StepList";
import { YamlBox } from "./YamlBox";

export const using = (entry: Entry<"recipe">): Partial<Address> => ({
  ...restarted(0),
  edit: "recipe",
  recipe: referenceTo(entry),
  saved: revisionOf(entry),
});

interface Props extends Editing {
  address: Address;
  game: Game;
  folding?: Folding;
  recipe: Recipe;
  yaml: string;
}

export function RecipePanel({ address, game, folding, recipe, yaml, commit, changeRecipe }: Props) {
  const { data: recipes = [] } = useQuery(worksQuery("recipe"));
  const { data: library = [] } = useQuery(worksQuery("pattern"));
  const own = Object.entries(recipe.patterns ?? {}).map(([name, pattern]) => ({ name, ...pattern }));
  const patterns = [...own, ...library.map(({ document }) => document).filter(({ name }) => !recipe.patterns?.[name])];
  const pick =
    <T extends { name: string }>(list: T[], then: (found: T) => void) =>
    (event: { target: { value: string } }) =>
      list.filter(({ name }) => name === event.target.value).forEach(then);

  function open(name: string, [item, within = 0]: Slot) {
    // The view before that step, or if this game never takes it, before the first that uses the pattern.
    const places = folding?.steps.map(({ place }) => place) ?? [];
    const own = places.findIndex((place) => place?.item === item && place.within === within);
    const taken = own > 0 ? own : places.findIndex((place) => place && stepAt(recipe, place)?.patterns.includes(name));
    const step = taken > 0 ? taken - 1 : address.step;
    commit(opening({ name, ...recipe.patterns?.[name] }, { ...restarted(step), slot: name }));
  }
  const other = recipes.find((entry) => referenceTo(entry) === address.versus);
  return (
    <>
      <div className="row">
        <button onClick={() => commit({ ...restarted(0), recipe: pack(NEW_RECIPE), saved: undefined })}>New</button>
        <select
          className="opener"
          aria-label="Open a recipe"
          value=""
          onChange={pick(recipes, (entry) => commit(using(entry)))}
        >
          <option value="">Open…</option>
          {recipes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <Field name="Name">
        <LateInput value={recipe.name} onChange={(name) => changeRecipe({ ...recipe, name })} />
      </Field>
      <StepList recipe={recipe} drawing={game.drawing} onChange={changeRecipe} onOpen={open} />
      <select
        aria-label="Add a step"
        value=""
        onChange={pick(patterns, (pattern) => changeRecipe(withPattern(recipe, pattern)))}
      >
        <option value="">Add a step…</option>
        {patterns.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <Saving
        kind="recipe"
        document={recipe}
        revision={address.saved}
        onSaved={(saved, named) => amend({ saved, recipe: pack(named) })}
      />
      <YamlBox
        kind="recipe"
        yaml={yaml}
        onChange={(next) => commit({ ...restarted(address.step), recipe: pack(next) }, "yaml")}
      />
      <Field name="Compare">
        <select
          value={other?.name ?? (address.versus ? "~" : "")}
          onChange={({ target: { value } }) => {
            const entry = recipes.find(({ name }) => name === value);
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
          {recipes.map(({ name }) => (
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
