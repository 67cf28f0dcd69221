import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type GraphAddress, openPage } from "../address/address";
import { Link } from "../address/navigation";
import { focusOn, groupName, zoomIn } from "../address/transitions";
import { positionQuery } from "../api/queries";
import { type Board, type Inspection, item, type Option } from "../api/types";
import { besideBoard } from "../board/BoardView";
import { written } from "../board/notation";
import type { GroupLinks } from "../explorer/groups";
import type { Figure } from "../graph/figure";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { ErrorNotice, Waiting } from "../shell/notices";
import { Sequence } from "../tactics/Sequence";
import { AnimatedLine } from "./AnimatedLine";
import { Doors, isRegion } from "./Doors";
import { Contents, GroupActions, Members, SameLabel } from "./GroupParts";
import { LabelConcept, useLabelOutline } from "./LabelConcept";
import { MoveBoard } from "./MoveBoard";
import { MoveList } from "./MoveList";
import { Offence } from "./Offence";
import { Card, Part, portion, Thumbs } from "./parts";
import { PlaceInView } from "./PlaceInView";
import { verdict } from "./reading";

function Footer({ address, found }: { address: GraphAddress; found: Inspection }) {
  const { game } = useOpened();
  const { drawing } = game;
  const { board, moves } = found;
  return (
    <div className="inspector-foot">
      <code>{written(board)}</code>
      {!published && found.value && moves.length > 0 && drawing.players > 0 && (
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
      {!published && (found.way.length > 1 || (game.many_starts && !address.from)) && !found.member_count && (
        <Link to={{ ...openPage(address, "graph"), from: board.notation, step: 0 }}>Start from here</Link>
      )}
    </div>
  );
}

interface Props {
  address: GraphAddress;
  position: string;
  /** The step that made the group drawn there, or 0 for none. Undefined if the position is not drawn. */
  stood?: number;
  links: GroupLinks;
  figure?: Figure;
  /** The map shows every position, so it needs no focus to reach one. */
  onMap?: boolean;
}

export function Inspector({ address, position, stood, links, figure, onMap = false }: Props) {
  const { space, game, folding } = useOpened();
  const query = positionQuery(space, { at: position, step: address.step, stood });
  const { data: found, error, isPlaceholderData } = useQuery({ ...query, placeholderData: keepPreviousData });
  const strokes = useLabelOutline(address, found);
  const [pointed, setPointed] = useState<Option>();
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!found) return <Waiting>Looking…</Waiting>;

  const { drawing } = game;
  const { board, moves, made } = found;
  const label = item(folding.labels, found.label);
  const browsing = !onMap && (!figure || (!!address.focus && !address.in.length));
  const select = ({ notation }: Board, inView = true): GraphAddress =>
    browsing && inView ? focusOn(address, notation) : { ...address, at: notation, reveal: "on", part: undefined };
  const afterMove = (move: Option) => select(move.board, move.cut_at === null && !found.whereabouts);
  const name = groupName(board.notation, made);
  const isClosedGroup = made > 0 && stood === undefined && address.in.at(-1) !== name;
  const zoom = links.zoom ?? (isClosedGroup ? zoomIn(address, name) : undefined);
  const later = found.groups.findLast((group) => group.made > made);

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
        <AnimatedLine key={found.id} drawing={drawing} boards={found.film} />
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
      {besideBoard(drawing, board) && <p className="muted hands">{besideBoard(drawing, board)}</p>}
      <GroupActions {...links} zoom={zoom} />
      {later && (
        <p className="muted stood">
          Shown as it stood before step {later.made} made it “{item(folding.labels, later.label).text}”.
        </p>
      )}
      {isRegion(label) && <Doors address={address} found={found} />}
      {made > 0 && made <= address.step && <LabelConcept address={address} found={found} />}
      <PlaceInView
        address={address}
        found={found}
        drawn={stood !== undefined || !!links.collapse || (onMap && !found.whereabouts)}
      />
      {zoom && <Contents found={found} zoom={zoom} />}
      {found.members.length > 0 && <Members address={address} found={found} />}
      {made > 0 && found.value && game.has_tactics && (
        <Part title="Action sequence">
          <Sequence address={address} group={groupName(board.notation, made)} />
        </Part>
      )}
      {found.value === "draw" && moves.length > 0 && drawing.players === 2 && (
        <Offence position={board.notation} linkTo={(next) => select(next, false)} />
      )}
      {moves.length > 0 && <MoveList found={found} linkTo={afterMove} onPoint={setPointed} />}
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
      <Footer address={address} found={found} />
    </div>
  );
}
