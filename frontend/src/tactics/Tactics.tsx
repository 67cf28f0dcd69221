/** A gallery's groups, sorted into checked tactics. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { Space } from "../address/address";
import { amendPage, Link } from "../address/navigation";
import { isPacked, pack } from "../address/packing";
import { groupAt, groupName, GALLERY_RESET } from "../address/transitions";
import { api, reply } from "../api/client";
import { queryClient, type Selection, spaceQuery, where } from "../api/queries";
import type { Schemas, Study } from "../api/types";
import { recipeOf, useReading, useSaved } from "../editor/queries";
import { Pager } from "../gallery/Pager";
import { Part, Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Studying } from "../shell/notices";
import { count, number, percent } from "../text/words";
import { Reshaping } from "./Reshaping";
import { Sequence } from "./Sequence";
import { TacticSummary, titleOf, type Told } from "./TacticSummary";

const PAGE = 24;

export const studyOf = (selection: Selection): Study => ({ kind: "tactics", ...where(selection) });

export const tacticsQuery = (space: Space, selection: Selection) =>
  spaceQuery(
    "tactics",
    space,
    where(selection),
    (init) => reply<Schemas["TacticsReport"]>(api.GET("/api/games/{game}/tactics", init)),
    studyOf(selection),
  );

function Details({ selection, tactic, every }: { selection: Selection; tactic: Told; every: Told[] }) {
  const { address, space, folding } = useOpened("gallery");
  const page = { ...where(selection), tactic_rank: address.tactic_rank, offset: address.offset, limit: PAGE };
  const { data, isFetching } = useQuery({
    ...spaceQuery(
      "members",
      space,
      page,
      (init) => reply<Schemas["Members"]>(api.GET("/api/games/{game}/tactics/members", init)),
      studyOf(selection),
    ),
    placeholderData: keepPreviousData,
  });
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => void element.current?.parentElement?.scrollIntoView({ block: "nearest" }), []);
  async function follow(name?: string) {
    const { tactics } = await queryClient.fetchQuery(tacticsQuery(space, selection));
    amendPage("gallery", { tactic_rank: tactics.findIndex((each) => each.name === name) + 1, offset: 0 });
  }
  return (
    <div className="tactic-details" ref={element} aria-busy={isFetching}>
      <p>
        <Link className="button" to={{ ...address, show: "drill", offset: 0, line: [] }}>
          Drill this tactic
        </Link>
      </p>
      <Reshaping tactic={tactic} every={every} splits={data?.splits ?? []} onSaved={follow} />
      <Part title="The example's action sequence">
        <Sequence address={address} group={groupName(tactic.example.board.notation, tactic.example.made)} />
      </Part>
      <Part title="Members" aside={data && <Pager total={data.total} size={PAGE} />}>
        <Thumbs thumbs={data?.boards.map((each) => ({ ...each, to: groupAt(address, folding, each) })) ?? []} />
      </Part>
    </div>
  );
}

/** Folds again with the named tactics in the recipe, so that labels carry them. */
function IntoLabels() {
  const { address, game } = useOpened("gallery");
  const tactics = useSaved("tactic", game.name).map(({ document: { name, plans } }) => ({ name, plans }));
  const recipe = useReading("recipe", recipeOf(address, game), game.id).data?.document;
  if (!recipe || !tactics.length || JSON.stringify(recipe.tactics) === JSON.stringify(tactics)) return null;
  const name = isPacked(address.recipe) ? recipe.name : `my-${recipe.name}`;
  const filters = Object.fromEntries(
    Object.entries(address.filters).filter(([field]) => !["label", "tactic", "leads_to"].includes(field)),
  );
  return (
    <Link
      className="button"
      title="Fold again, so that each label says which named tactic its groups follow or lead to"
      to={{
        ...address,
        ...GALLERY_RESET,
        recipe: pack({ ...recipe, name, tactics }),
        show: "boards",
        scope: "made",
        split: ["label"],
        pick: [],
        against: undefined,
        filters,
      }}
    >
      Put {count(tactics.length, "named tactic")} into the labels
    </Link>
  );
}

export function Tactics({ selection }: { selection: Selection }) {
  const { address, space } = useOpened("gallery");
  const { data, error } = useQuery(tacticsQuery(space, selection));
  useOffers(
    data && {
      title: "These tactics",
      name: "tactics",
      rows: () => [
        [
          "Tactic",
          "Groups",
          "Context",
          "Attack",
          "Defence",
          "Wrong among attacking moves that fit",
          "Wrong among defending moves that fit",
        ],
        ...data.tactics.map((each, i) => [
          titleOf(each, i + 1),
          each.count,
          each.context,
          each.attack,
          each.defence,
          each.attack_check.wrong,
          each.defence_check?.wrong ?? null,
        ]),
      ],
    },
  );
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!data)
    return <Studying work={{ ...space, study: studyOf(selection) }}>Sorting the groups into tactics…</Studying>;
  const { groups, covered, tactics } = data;
  return (
    <section className="tactics" aria-label="Tactics">
      <div className="boards-head">
        <div>
          <h2>
            {groups
              ? `${count(tactics.length, "tactic")} for ${number(covered)} of ${count(groups, "group")} (${percent(covered / groups)})`
              : "No tactics here"}
          </h2>
          <p className="muted">
            {groups
              ? "Each is checked on every member: the right choice among the moves that fit its attack wins against every defence, and its defence fits a saving move. A step may be skipped where it is not needed."
              : "A tactic is a way to win, or to avoid a loss, and none of these groups has a winner."}
          </p>
        </div>
        <IntoLabels />
      </div>
      {address.tactic_rank > tactics.length && (
        <p role="alert" className="fault">
          This link names tactic {address.tactic_rank}, and there is no such tactic here.
        </p>
      )}
      <ol>
        {tactics.map((tactic, i) => {
          const open = address.tactic_rank === i + 1;
          const toggled = { ...address, tactic_rank: open ? 0 : i + 1, offset: 0, line: [] };
          return (
            <li key={i} className={open ? "open" : undefined}>
              <TacticSummary tactic={tactic} place={i + 1} to={toggled} />
              {open && <Details selection={selection} tactic={tactic} every={tactics} />}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
