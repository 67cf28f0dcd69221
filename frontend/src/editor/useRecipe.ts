/** The recipe being edited. A change shows at once, and reaches the address when the server has accepted it. */
import { useRef, useState } from "react";
import type { Changes, GraphAddress } from "../address/address";
import { isPacked, pack } from "../address/packing";
import { resetGraph } from "../address/transitions";
import type { Game } from "../api/types";
import type { Recipe } from "./documents";
import { plainly, useAttempt } from "./fields";
import { read, recipeOf, useReading } from "./queries";

export function useRecipe(address: GraphAddress, game: Game, commit: (changes: Changes<GraphAddress>) => void) {
  const reference = recipeOf(address, game);
  const { data: reading, error, isPlaceholderData: loading } = useReading("recipe", reference, game.id);
  const [news, attempt] = useAttempt();
  // A refused change stays here too. Were it dropped, Save would write the rest under the old name.
  const [edited, setEdited] = useState<{ recipe: Recipe; madeTo: string; refused?: boolean }>();
  const check = useRef<AbortController>(undefined);
  const unchecked = edited?.madeTo === reference ? edited.recipe : undefined;

  function drop() {
    check.current?.abort();
    setEdited(undefined);
    void attempt(async () => {});
  }
  function change(changed: Recipe, more: Changes<GraphAddress> = {}, note?: string) {
    const builtIn = !isPacked(reference) && changed.name === reference;
    const recipe = builtIn ? { ...changed, name: `my-${changed.name}` } : changed;
    setEdited({ recipe, madeTo: reference });
    check.current?.abort();
    check.current = new AbortController();
    const { signal } = check.current;
    void attempt(async () => {
      const checked = await plainly(read("recipe", JSON.stringify(recipe), undefined, signal)).catch((cause: Error) => {
        if (!signal.aborted) setEdited({ recipe, madeTo: reference, refused: true });
        throw cause;
      });
      commit({ ...resetGraph(address.step), recipe: pack(checked.document), ...more });
      setEdited(undefined);
      return note;
    });
  }
  const checking = !!unchecked && !edited?.refused;
  return { reading, unchecked, checking, loading, error, news, change, drop };
}
