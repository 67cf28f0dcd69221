import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type GraphAddress, openPage } from "../address/address";
import { Link } from "../address/navigation";
import { crumbName, focusOn, galleryOf, groupName, placeOf, showPosition, zoomIn } from "../address/transitions";
import { boardsQuery, positionQuery } from "../api/queries";
import { type Board, type Inspection, item, type Option } from "../api/types";
import { inHand } from "../board/BoardView";
import type { GroupLinks } from "../explorer/groups";
import { placeExplaining } from "../explorer/places";
import type { Figure } from "../graph/figure";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Waiting } from "../shell/notices";
import { Sequence } from "../tactics/Sequence";
import { count, number } from "../text/words";
import { Film } from "./Film";
import { LabelConcept, useLabelOutline } from "./LabelConcept";
import { Offence } from "./Offence";
import { MoveBoard } from "./MoveBoard";
import { Card, Part, Thumbs } from "./parts";
import { verdict, worth } from "./reading";

const MOST_CONTENTS = 8;

function Whereabouts({ address, found, drawn }: { address: GraphAddress; found: Inspection; drawn: boolean }) {
  const { folding } = useOpened();
  if (!found.whereabouts) {
    return drawn ? null : (
      <Link to={showPosition(address, folding, found.board.notation)}>Show its place in the view</Link>
    );
  }
  const { hidden_at, holders, in_view, cut_off } = found.whereabouts;
  const group = holders.at(-1) ?? cut_off;
  if (!group) return null;
  const label = item(folding.labels, group.label);
  const relation = !holders.length
    ? "No group holds it. The last way to it was cut at:"
    : in_view
      ? "This group holds it:"
      : "This group holds it, and is itself out of view:";
  const to = placeExplaining(address, folding, found);
  return (
    <div className="hidden-note">
      <p>
        Step {hidden_at} ({item(folding.steps, hidden_at).name}) hid this position. {!drawn && relation}
      </p>
      {!drawn && (
        <div className="holder">
          <Thumbs thumbs={[{ board: group.board, label, to }]} />
          <Link to={to}>{label.text}</Link>
        </div>
      )}
      <Link to={showPosition(address, folding, found.board.notation, hidden_at - 1)}>See it before that step</Link>
    </div>
  );
}

function SameLabel({ address, found }: { address: GraphAddress; found: Inspection }) {
  const { space, folding } = useOpened();
  const gallery = galleryOf(address, "made", { label: [found.label_name] });
  const { data } = useQuery({ ...boardsQuery(space, gallery, 0, 4), placeholderData: keepPreviousData });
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

const standing = ({ cut_at, held }: Option): string =>
  cut_at === null ? "allowed" : `${held ? "folded in" : "dropped"} at step ${cut_at}`;

/** Says how much of a list is shown, unless all of it is. */
const portion = (which: string, listed: number, total: number) =>
  listed < total && <span className="muted">{`The ${which} ${listed} of ${number(total)}`}</span>;

interface Props {
  address: GraphAddress;
  position: string;
  /** The step that made the group drawn there, or 0 for none. Undefined if the position is not drawn. */
  stood?: number;
  links: GroupLinks;
  figure?: Figure;
}

export function Inspector({ address, position, stood, links, figure }: Props) {
  const { space, game, folding } = useOpened();
  const query = positionQuery(space, { at: position, step: address.step, stood });
  const { data: found, error, isPlaceholderData } = useQuery({ ...query, placeholderData: keepPreviousData });
  const strokes = useLabelOutline(address, found);
  const [pointed, setPointed] = useState<Option>();
  useOffers(
    !!found?.moves.length && {
      title:
        found.moves.length < found.move_count
          ? `The inspected position's best ${found.moves.length} of ${count(found.move_count, "move")}`
          : "The inspected position's moves",
      name: "moves",
      rows: () => [
        ["Move", "Position", "Value", "Plies", "In this view"],
        ...found.moves.map((move) => [move.move, move.board.notation, move.value, move.plies, standing(move)]),
      ],
    },
  );
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!found) return <Waiting>Looking…</Waiting>;

  const { drawing } = game;
  const { board, moves, made } = found;
  const label = item(folding.labels, found.label);
  const browsing = !figure || (!!address.focus && !address.in.length);
  const select = ({ notation }: Board, inView = true): GraphAddress =>
    browsing && inView ? focusOn(address, notation) : { ...address, at: notation, reveal: "on", part: undefined };
  const afterMove = (move: Option) => select(move.board, move.cut_at === null && !found.whereabouts);
  const zoom =
    links.zoom ?? (made && stood === undefined ? zoomIn(address, groupName(board.notation, made)) : undefined);
  const contents = zoom ? moves.filter(({ held, cut_at }) => held && cut_at === made) : [];
  const later = found.groups.findLast((group) => group.made > made);
  const earlier = found.groups.filter((group) => group.made < made);
  const key = drawing.players === 2 && "Win, Draw or Loss, in plies";
  const aside = portion("best", moves.length, found.move_count) || <span className="muted">{key}</span>;

  return (
    <div className="inspector" aria-busy={isPlaceholderData}>
      <div className="inspector-head" aria-live="polite">
        <h2>
          {label.pattern === "position" && found.way.length === 1
            ? game.many_starts && !address.from
              ? "A start"
              : "The start"
            : label.text}
        </h2>
        <p className="muted">{verdict(drawing, found)}</p>
      </div>
      {drawing.style === "cards" ? (
        <Card lines={board.lines} />
      ) : found.film.length > 1 ? (
        <Film key={found.id} drawing={drawing} boards={found.film} />
      ) : (
        <MoveBoard
          drawing={drawing}
          found={found}
          label={label}
          strokes={strokes}
          pointed={moves.find((move) => move === pointed)}
          linkTo={afterMove}
          onPoint={setPointed}
        />
      )}
      {board.hands.some(Boolean) && <p className="muted hands">{inHand(drawing, board)}</p>}
      {(zoom || links.collapse) && (
        <div className="actions">
          {zoom && (
            <Link className="button primary" to={zoom} title="Zoom in (Enter)">
              Zoom in
            </Link>
          )}
          {links.open && (
            <Link className="button" to={links.open} title="Expand here, by one level (E)">
              Expand
            </Link>
          )}
          {links.full && (
            <Link className="button" to={links.full} title="Expand here, all the way down (F)">
              Expand fully
            </Link>
          )}
          {links.collapse && (
            <Link className="button" to={links.collapse} title="Collapse the open group that this is in (C)">
              Collapse
            </Link>
          )}
        </div>
      )}
      {later && (
        <p className="muted stood">
          Shown as it stood before step {later.made} made it “{item(folding.labels, later.label).text}”.
        </p>
      )}
      {made > 0 && made <= address.step && <LabelConcept address={address} found={found} />}
      <Whereabouts address={address} found={found} drawn={stood !== undefined || !!links.collapse} />
      {zoom && contents.length > 0 && (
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
            <Link className="earlier" key={group.made} to={zoomIn(zoom ?? address, crumbName(group))}>
              Before: {item(folding.labels, group.label).text}
            </Link>
          ))}
        </Part>
      )}
      {found.members.length > 0 && (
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
      )}
      {made > 0 && found.value && game.has_tactics && (
        <Part title="Action sequence">
          <Sequence address={address} group={groupName(board.notation, made)} />
        </Part>
      )}
      {found.value === "draw" && moves.length > 0 && drawing.players === 2 && (
        <Offence position={board.notation} linkTo={(next) => select(next, false)} />
      )}
      {moves.length > 0 && (
        <Part title={count(found.move_count, "move")} aside={aside}>
          <ul className="moves">
            {moves.map((move, i) => (
              <li key={i}>
                <Link
                  to={afterMove(move)}
                  className={move.cut_at === null ? undefined : "cut"}
                  onPointerEnter={() => setPointed(move)}
                  onPointerLeave={() => setPointed(undefined)}
                  onFocus={() => setPointed(move)}
                  onBlur={() => setPointed(undefined)}
                >
                  <b>{move.move}</b>{" "}
                  <span className={move.value}>
                    {worth(move, drawing.players) ||
                      (!move.move.startsWith("to ") && `to ${move.board.lines[0]?.slice(0, 30)}`)}
                  </span>{" "}
                  <span className="muted">{standing(move)}</span>
                </Link>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {made > 0 && made <= address.step && <SameLabel address={address} found={found} />}
      {found.way.length > 1 && (
        <Part title="A way here" aside={portion("last", found.way.length, found.way_length)}>
          <Thumbs
            thumbs={found.way.map((ply) => ({
              board: ply.board,
              caption: ply.move ?? "start",
              to: select(ply.board, !address.in.length && !found.whereabouts),
            }))}
          />
        </Part>
      )}
      <div className="inspector-foot">
        <code>{board.notation}</code>
        {found.value && moves.length > 0 && drawing.players > 0 && (
          <Link
            to={{
              ...openPage(address, "play"),
              at: board.notation,
              step: 0,
              ...(board.mover ? { first: "lookahead-1", second: "person" } : {}),
            }}
          >
            Play from here
          </Link>
        )}
        {(found.way.length > 1 || (game.many_starts && !address.from)) && found.value && (
          <Link to={{ ...openPage(address, "graph"), from: board.notation, step: 0 }}>Start from here</Link>
        )}
      </div>
    </div>
  );
}
