/** What the inspector shows of a position that stands for a group. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { crumbName, galleryOf, placeOf, zoomIn } from "../address/transitions";
import { boardsQuery } from "../api/queries";
import { type Inspection, item } from "../api/types";
import type { GroupLinks } from "../explorer/groups";
import { useOpened } from "../shell/context";
import { number } from "../text/words";
import { Part, portion, Thumbs } from "./parts";

const MOST_CONTENTS = 8;

export function GroupActions({ zoom, open, full, collapse }: GroupLinks) {
  if (!zoom && !collapse) return null;
  return (
    <div className="actions">
      {zoom && (
        <Link className="button primary" to={zoom} title="Zoom in (Enter)">
          Zoom in
        </Link>
      )}
      {open && (
        <Link className="button" to={open} title="Expand here, by one level (E)">
          Expand
        </Link>
      )}
      {full && (
        <Link className="button" to={full} title="Expand here, all the way down (F)">
          Expand fully
        </Link>
      )}
      {collapse && (
        <Link className="button" to={collapse} title="Collapse the open group that this is in (C)">
          Collapse
        </Link>
      )}
    </div>
  );
}

export function Contents({ found, zoom }: { found: Inspection; zoom: GraphAddress }) {
  const { folding } = useOpened();
  const contents = found.moves.filter(({ held, cut_at }) => held && cut_at === found.made);
  const earlier = found.groups.filter((group) => group.made < found.made);
  if (!contents.length) return null;
  return (
    <Part title="Inside" aside={contents.length > MOST_CONTENTS && <Link to={zoom}>All {contents.length}</Link>}>
      <Thumbs
        thumbs={contents.slice(0, MOST_CONTENTS).map((move) => {
          const inner = item(folding.labels, move.label);
          return {
            board: move.board,
            label: inner,
            caption: inner.caption,
            to: { ...zoom, at: move.board.notation },
          };
        })}
      />
      {earlier.map((group) => (
        <Link className="earlier" key={group.made} to={zoomIn(zoom, crumbName(group))}>
          Before: {item(folding.labels, group.label).text}
        </Link>
      ))}
    </Part>
  );
}

export function Members({ address, found }: { address: GraphAddress; found: Inspection }) {
  const { folding } = useOpened();
  return (
    <Part title="Members" aside={portion("first", found.members.length, found.member_count)}>
      <Thumbs
        thumbs={found.members.map((member) => ({
          board: member.board,
          label: item(folding.labels, member.label),
          to: {
            ...zoomIn(address, crumbName(item(found.groups, found.groups.length - 1))),
            at: member.board.notation,
          },
        }))}
      />
    </Part>
  );
}

export function SameLabel({ address, found }: { address: GraphAddress; found: Inspection }) {
  const { space, folding } = useOpened();
  const gallery = galleryOf(address, "made", { label: [found.label_name] });
  const { data, isError } = useQuery({ ...boardsQuery(space, gallery, 0, 4), placeholderData: keepPreviousData });
  if (isError) return null;
  const thumbs = data?.exhibits.map((exhibit) => ({
    ...exhibit,
    label: undefined,
    to: placeOf(address, folding, exhibit),
  }));
  return (
    <Part title="Same label" aside={<Link to={gallery}>Open gallery{data && ` of ${number(data.total)}`}</Link>}>
      <Thumbs thumbs={thumbs ?? []} />
    </Part>
  );
}
