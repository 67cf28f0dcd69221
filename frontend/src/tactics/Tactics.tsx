/** A gallery's groups, sorted into checked tactics. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { amendPage, Link } from "../address/navigation";
import { isPacked, pack } from "../address/packing";
import { groupAt, groupName, GALLERY_RESET } from "../address/transitions";
import { api, reply } from "../api/client";
import { queryClient, type Selection, spaceQuery, where } from "../api/queries";
import type { Schemas } from "../api/types";
import { plainMessage } from "../editor/fields";
import { recipeOf, useReading, useSaved } from "../editor/queries";
import { Pager } from "../gallery/Pager";
import { Part, Thumbs } from "../inspector/parts";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Studying } from "../shell/notices";
import { count, number, percent } from "../text/words";
import { linkToTactic, studyOf, tacticParameters, tacticsQuery, useLinkedTactic } from "./queries";
import { Reshaping } from "./Reshaping";
import { Sequence } from "./Sequence";
import { SAMPLED_TACTICS, TacticSummary, titleOf, type Told } from "./TacticSummary";

const PAGE = 24;

interface DetailsProps {
  selection: Selection;
  tactic: Told;
  /** The gallery's list, if the tactic is in it. Only then can it be named, merged or split. */
  every?: Told[];
}

function Details({ selection, tactic, every }: DetailsProps) {
  const { address, space, folding } = useOpened("gallery");
  const page = { ...where(selection), ...tacticParameters(address), offset: address.offset, limit: PAGE };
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
    amendPage("gallery", { ...linkToTactic(tactics.find((each) => each.name === name)), offset: 0 });
  }
  return (
    <div className="tactic-details" ref={element} aria-busy={isFetching}>
      {tactic.notes.length > 0 && (
        <details>
          <summary>What its words mean</summary>
          <p className="muted">{tactic.notes.join(" ")}</p>
        </details>
      )}
      {!published && (
        <p>
          <Link className="button" to={{ ...address, ...linkToTactic(tactic), show: "drill", offset: 0, line: [] }}>
            Drill this tactic
          </Link>
        </p>
      )}
      {every && !published && <Reshaping tactic={tactic} every={every} splits={data?.splits ?? []} onSaved={follow} />}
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
  const linked = useLinkedTactic(selection);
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
  const { groups, covered, tactics, estimated } = data;
  const opening = (tactic?: Told) => ({ ...address, ...linkToTactic(tactic), offset: 0, line: [] });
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
            {estimated && ` ${SAMPLED_TACTICS}`}
          </p>
        </div>
        <IntoLabels />
      </div>
      {linked.error && (
        <p role="alert" className="fault">
          This link names a tactic that is not here. {plainMessage(linked.error)}
        </p>
      )}
      <ol>
        {linked.data?.rank === null && (
          <li className="open">
            <TacticSummary tactic={linked.data.tactic} place={null} to={opening()} />
            <p className="muted">
              The search does not list this tactic here. These are the groups for which it passes the check.
            </p>
            <Details selection={selection} tactic={linked.data.tactic} />
          </li>
        )}
        {tactics.map((tactic, i) => {
          const open = linked.data?.rank === i + 1;
          return (
            <li key={i} className={open ? "open" : undefined}>
              <TacticSummary tactic={tactic} place={i + 1} to={opening(open ? undefined : tactic)} />
              {open && <Details selection={selection} tactic={tactic} every={tactics} />}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
