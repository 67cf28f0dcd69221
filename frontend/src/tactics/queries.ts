import { useQuery } from "@tanstack/react-query";
import type { GalleryAddress, Space } from "../address/address";
import { pack } from "../address/packing";
import { api, reply } from "../api/client";
import { type Selection, spaceQuery, where } from "../api/queries";
import type { Schemas, Study } from "../api/types";
import { useOpened } from "../shell/context";

export const studyOf = (selection: Selection): Study => ({ kind: "tactics", ...where(selection) });

export const tacticsQuery = (space: Space, selection: Selection) =>
  spaceQuery(
    "tactics",
    space,
    where(selection),
    (init) => reply<Schemas["TacticsReport"]>(api.GET("/api/games/{game}/tactics", init)),
    studyOf(selection),
  );

/** The part of an address that names a tactic, or with none, that closes the open one. */
export const linkToTactic = (tactic?: Schemas["TacticReport"]) => ({
  tactic_plans: tactic && pack({ plans: tactic.plans }),
  tactic_rank: 0,
});

/** The API's parameters for the tactic that an address names, if it names one. */
export function tacticParameters({ tactic_plans, tactic_rank }: GalleryAddress) {
  if (tactic_plans) return { tactic_plans };
  return tactic_rank ? { tactic_rank } : undefined;
}

/** The tactic that the address names, and its rank if the gallery's list has it. */
export function useLinkedTactic(selection: Selection) {
  const { address, space } = useOpened("gallery");
  const parameters = tacticParameters(address);
  return useQuery({
    ...spaceQuery(
      "linked-tactic",
      space,
      { ...where(selection), ...parameters },
      (init) => reply<Schemas["LinkedTacticReport"]>(api.GET("/api/games/{game}/tactics/linked", init)),
      studyOf(selection),
    ),
    enabled: !!parameters,
  });
}
