/** The panel beside the graph. All that it edits lives in the address, so a reload or a link loses nothing. */
import type { Changes, GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import type { Game } from "../api/types";
import { type Opened, OpenedContext } from "../shell/context";
import { useKeys } from "../shell/hooks";
import { Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { Fault, reveal, UndoButtons } from "./fields";
import { LibraryPanel } from "./LibraryPanel";
import { PatternPanel } from "./PatternPanel";
import { RecipePanel } from "./RecipePanel";
import { forgetUnread } from "./unread";
import { commit, useHistory } from "./useHistory";
import { useRecipe } from "./useRecipe";
import "./editor.css";

const PANELS = ["pattern", "recipe", "library"] as const;

export function Editor({ address, game, opened }: { address: GraphAddress; game: Game; opened?: Opened }) {
  const history = useHistory(address);
  const { reading, unchecked, checking, loading, error, news, change, drop } = useRecipe(address, game, commit);
  const undo = unchecked ? drop : history.undo;
  const redo = unchecked ? undefined : history.redo;
  useKeys({ z: undo, y: redo });

  /** A document that is opened takes the place of any unchecked change to the last. */
  function commitNow(changes: Changes<GraphAddress>, field?: string) {
    if (changes.recipe) drop();
    if ("saved" in changes) forgetUnread("recipe");
    if ("kept" in changes) forgetUnread("pattern");
    commit(changes, field);
  }
  const busy = loading || checking;
  const editing = { commit: commitNow, changeRecipe: change, recipe: busy ? undefined : reading?.document };
  return (
    <aside className="side editor" aria-label="Editor" aria-busy={busy}>
      <div className="editor-head">
        <nav className="segments" aria-label="Editor's panels">
          {PANELS.map((edit) => (
            <Link
              key={edit}
              className="button"
              to={{ ...address, edit }}
              aria-current={edit === address.edit || undefined}
            >
              {capital(edit)}
            </Link>
          ))}
        </nav>
        <UndoButtons undo={undo} redo={redo} />
      </div>
      <div className="editor-body">
        <div key={address.edit} ref={reveal} className="panel-start">
          <h2 className="unseen">{address.edit}</h2>
        </div>
        {news}
        {error && <Fault error={error} />}
        {address.edit === "library" && <LibraryPanel address={address} commit={commitNow} />}
        {address.edit === "recipe" && reading && (
          <div className="recipe-panel" inert={loading}>
            <RecipePanel
              {...editing}
              address={address}
              game={game}
              folding={opened?.folding}
              recipe={unchecked ?? reading.document}
              yaml={reading.yaml}
            />
          </div>
        )}
        {address.edit === "recipe" && !reading && !error && <Waiting>Reading the recipe…</Waiting>}
        {address.edit === "pattern" &&
          (opened ? (
            <OpenedContext value={opened}>
              <PatternPanel {...editing} />
            </OpenedContext>
          ) : (
            <p className="muted">
              A pattern is tried on a view, and there is none. If the recipe is at fault, undo, or mend it under Recipe.
            </p>
          ))}
      </div>
    </aside>
  );
}
