/** Everything saved or built in. */
import { useQuery } from "@tanstack/react-query";
import { addressOf, type Changes, type GraphAddress } from "../address/address";
import { go } from "../address/navigation";
import { pack } from "../address/packing";
import { accessQuery } from "../api/access";
import { gamesQuery } from "../api/queries";
import { stopOf, writingOf } from "../tours/stops";
import { TourWriter } from "../tours/TourWriter";
import { referenceTo, revisionOf } from "./queries";
import { openRecipe } from "./RecipePanel";
import { SavedList } from "./SavedList";
import { openPattern } from "./Starters";

export function LibraryPanel({
  address,
  commit,
}: {
  address: GraphAddress;
  commit(changes: Changes<GraphAddress>): void;
}) {
  const { data: games } = useQuery(gamesQuery);
  const { data: access } = useQuery(accessQuery);
  const idOf = (game?: string) => games?.games.find((each) => each.name === game)?.id ?? address.game;
  return (
    <>
      {access?.guarded && (
        <p className="muted">
          {access.may_save
            ? "You are signed in, so what you save is on the server, for everybody."
            : "What you save stays in this browser. Send a link, or download it, to take it elsewhere."}
        </p>
      )}
      <TourWriter address={address} />
      <SavedList kind="recipe" onOpen={(entry) => commit(openRecipe(entry))} />
      <SavedList kind="pattern" onOpen={(entry) => commit(openPattern(entry.document, { kept: revisionOf(entry) }))} />
      <SavedList
        kind="tour"
        onOpen={(entry) => go(stopOf(referenceTo(entry), entry.document, 0, address))}
        onEdit={(entry) => go({ ...address, writing: pack(entry.document), written: revisionOf(entry) })}
      />
      <SavedList
        kind="concept"
        onOpen={({ document: { name, signs, game } }) =>
          go({
            ...addressOf(idOf(game), "gallery"),
            ...writingOf(address),
            scope: "positions",
            has: pack({ name, signs }),
          })
        }
      />
      <SavedList kind="tactic" />
      <SavedList
        kind="strategy"
        onOpen={(entry) =>
          go({
            ...addressOf(idOf(entry.document.game), "strategy"),
            ...writingOf(address),
            show: "own",
            own: pack(entry.document),
            own_saved: revisionOf(entry),
          })
        }
      />
    </>
  );
}
