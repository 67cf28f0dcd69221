/** The gallery of moves between groups. */
import { useQuery } from "@tanstack/react-query";
import { showPosition } from "../address/transitions";
import { crossingsQuery, queryClient } from "../api/queries";
import { item, type Schemas } from "../api/types";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Waiting } from "../shell/notices";
import { count, number } from "../text/words";
import { gallerySheet, handsCaption } from "./sheet";

export function MoveGallery() {
  const { address, space, game, folding } = useOpened("gallery");
  const { data, error } = useQuery(crossingsQuery(space, address.step));
  const text = (label: number) => item(folding.labels, label).text;
  const heading = ({ source, target, moves, count: total }: Schemas["LabelTransition"]) =>
    `${text(source)} → ${text(target)}` + (total > moves.length ? ` (${moves.length} of ${number(total)})` : "");
  const offer = { title: "These moves", name: "moves" };
  useOffers(
    data && {
      ...offer,
      async rows() {
        const longest = data.passages.reduce((most, passage) => Math.max(most, passage.count), 1);
        const { passages } = await queryClient.fetchQuery(crossingsQuery(space, address.step, longest));
        return [
          ["From", "To", "Position", "Move"],
          ...passages.flatMap(({ source, target, moves }) =>
            moves.map(({ board, move }) => [text(source), text(target), board.notation, move]),
          ),
        ];
      },
    },
    data && {
      ...offer,
      sheet() {
        const boards = data.passages.flatMap((passage) =>
          passage.moves.map(({ board, mark, move }) => ({
            board,
            marks: [mark],
            heading: heading(passage),
            captions: [move, ...handsCaption(board)],
          })),
        );
        return gallerySheet(boards, game.drawing, `${game.title}: moves between groups`);
      },
    },
  );
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!data) return <Waiting>Finding the moves…</Waiting>;
  const links = Object.entries(data.links);
  return (
    <div className="scroller move-gallery" tabIndex={0} role="region" aria-label="Moves between groups">
      <h2>
        {count(
          data.passages.reduce((sum, passage) => sum + passage.count, 0),
          "move",
        )}{" "}
        from one group of this view to another
      </h2>
      <p className="muted">
        {links.length === 1
          ? `Every one of them is ${links[0]?.[0].includes("-") ? "along" : "to"} ${links[0]?.[0]}.`
          : links.map(([link, uses]) => `${link}: ${uses}`).join(" · ")}
      </p>
      {data.passages.map(({ source, target, moves, count: total }) => (
        <section key={`${source} ${target}`}>
          <h3>
            {text(source)} → {text(target)}{" "}
            <span className="muted">{total > moves.length ? `${moves.length} of ${total}` : total}</span>
          </h3>
          <Thumbs
            thumbs={moves.map(({ board, mark, move }) => ({
              board,
              marks: [mark],
              caption: move,
              to: showPosition(address, folding, board.notation),
            }))}
          />
        </section>
      ))}
    </div>
  );
}
