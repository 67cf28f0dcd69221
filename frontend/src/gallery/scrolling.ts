import { useEffect, useRef } from "react";
import type { GalleryAddress } from "../address/address";

const toTop = (selector: string): void => document.querySelector(selector)?.scrollIntoView({ block: "start" });

/** On a narrow screen the page scrolls, and a choice may show its result below the edge. This brings it up. */
export function useResultInView(address: GalleryAddress): void {
  const previous = useRef(address);
  useEffect(() => {
    const before = previous.current;
    previous.current = address;
    const isAnother = address.show !== before.show || address.pick.join() !== before.pick.join();
    if (isAnother && address.show === "drill") toTop(".gallery-body");
    else if (address.show !== before.show || address.has !== before.has) toTop(".filters");
    else if (!address.painting !== !before.painting) toTop(".concept-panel");
  }, [address]);
}
