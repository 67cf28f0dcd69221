/** Keeping what a person has just chosen in sight. */
import { useQuery } from "@tanstack/react-query";
import { type RefObject, useEffect, useEffectEvent, useRef } from "react";
import type { GraphAddress } from "../address/address";
import { amendPage, go } from "../address/navigation";
import { positionQuery } from "../api/queries";
import { useOpened } from "../shell/context";
import { placeShowing } from "./places";

/**
 * Carry out the address's `reveal`: stay if the picture draws the selected position, and else go to one that does.
 * `drawn` is undefined until the picture is there.
 */
export function useReveal(drawn: boolean | undefined): void {
  const { address, space, folding } = useOpened("graph");
  const { at, step, panels } = address;
  const asked = address.reveal === "on";
  const missing = asked && !!at && drawn === false;
  const { data: found, isError } = useQuery({ ...positionQuery(space, { at: at ?? "", step }), enabled: missing });
  useEffect(() => {
    if (missing && found) go({ ...placeShowing(address, folding, found), panels }, { replace: true });
    else if (asked && (drawn || !at || isError)) amendPage("graph", { reveal: "off" });
  });
}

/**
 * Scroll back to what has changed: to the inspector's top for a new `subject`, and else to the picture.
 * The page itself scrolls only on a phone, where the inspector lies under the picture.
 */
export function useScrollBack(
  side: RefObject<HTMLElement | null>,
  subject: string | undefined,
  address: GraphAddress,
): void {
  const { step, open, full, closed, focus, panels, pool, by, offset } = address;
  const picture = JSON.stringify([step, pool, by, offset, address.in, open, full, closed, focus, panels]);
  const before = useRef({ subject, picture });
  const scrollBack = useEffectEvent(() => {
    const last = before.current;
    before.current = { subject, picture };
    if (!side.current) return;
    if (subject !== last.subject) {
      side.current.scrollTo(0, 0);
      scrollBy(0, Math.min(side.current.getBoundingClientRect().top, 0));
    } else if (picture !== last.picture) scrollTo(0, 0);
  });
  const revealing = address.reveal === "on";
  useEffect(() => {
    if (!revealing) scrollBack();
  }, [subject, picture, revealing]);
}
