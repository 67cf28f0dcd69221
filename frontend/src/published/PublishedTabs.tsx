/** The header's middle in a published file, which has one game and only some of its pages. */
import { type Address, openPage, toGraph } from "../address/address";
import { Link } from "../address/navigation";
import { readRoute } from "../address/routes";
import { SIDES } from "../api/types";
import { PERSON } from "../play/Seats";
import { type HeldSpace, heldSpace, published } from "./contents";

function tabsOf(address: Address, { pages, teach, seats }: HeldSpace): [string, Address][] {
  // The reader moves first, unless only the first player has a strategy to meet.
  const side = SIDES.findLast((each) => seats[each]?.startsWith("strategy"));
  const players = seats.second ? { [side ?? "second"]: seats[side ?? "second"] } : {};
  const tabs: [string, Address][] = [
    ["Graph", toGraph(address)],
    ["Galleries", { ...openPage(address, "gallery"), scope: address.step ? "made" : "positions" }],
    ["Guide", { ...openPage(address, "guide"), teach: teach ?? "found" }],
    ["Play", { ...openPage(address, "play"), step: 0, first: PERSON, second: PERSON, ...players }],
  ];
  return pages.length > 1 ? tabs.filter(([, to]) => pages.includes(to.page)) : [];
}

export function PublishedTabs({ address, title }: { address: Address; title: string }) {
  const opening = readRoute(published?.link ?? "/");
  const within = heldSpace(address) || opening.kind !== "game" ? address : opening.address;
  const held = heldSpace(within);
  return (
    <>
      <b className="space">{title}</b>
      <nav className="tabs" aria-label="Pages">
        {(held ? tabsOf(within, held) : []).map(([name, to]) => {
          const isCurrent = to.page === address.page;
          return (
            <Link key={name} to={isCurrent ? within : to} aria-current={isCurrent ? "page" : undefined}>
              {name}
            </Link>
          );
        })}
      </nav>
    </>
  );
}
