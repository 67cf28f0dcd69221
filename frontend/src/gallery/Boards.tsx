/** Endless scrolling. A browser cannot make an element as tall as millions of boards, so the scroller
 * covers a stretch of the rows, and moves on to another when the reader nears either end of it. */
import { useQueries } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { amendPage, Link } from "../address/navigation";
import { placeOf } from "../address/transitions";
import { boardsQuery, type Selection } from "../api/queries";
import { type Counts, type Exhibit, item } from "../api/types";
import { BoardView } from "../board/BoardView";
import { useOutlines } from "../concepts/queries";
import type { Concept } from "../editor/documents";
import { useOpened } from "../shell/context";
import { useSize } from "../shell/hooks";
import { ErrorNotice } from "../shell/notices";
import { count, number } from "../text/words";
import { PAGE, useBoardOffers } from "./downloads";
import { handsCaption } from "./sheet";

const STRETCH = 20_000;
const CAPTION = 18;

function Tile({ exhibit, strokes }: { exhibit: Exhibit; strokes?: number[][] | null }) {
  const { address, game, folding } = useOpened("gallery");
  const label = item(folding.labels, exhibit.label);
  const caption = [strokes === null ? "Missed" : label.caption, ...handsCaption(exhibit.board)];
  return (
    <Link
      to={placeOf(address, folding, exhibit)}
      title={`${label.text}\n${exhibit.board.notation}`}
      data-position={exhibit.board.notation}
    >
      <BoardView
        drawing={game.drawing}
        board={exhibit.board}
        label={label}
        marks={exhibit.marks}
        strokes={strokes ?? undefined}
        outline={1.7}
      />
      <span className={strokes === null ? "fault" : (label.outcome ?? "muted")} aria-hidden>
        {caption.filter(Boolean).join(" · ")}
      </span>
    </Link>
  );
}

export interface Shown {
  selection: Selection;
  counts: Counts;
  name: string;
}

/** `concepts` are outlined on the boards. */
export function Boards({ selection, counts, name, concepts }: Shown & { concepts: Concept[] }) {
  const { address, space, game, folding } = useOpened("gallery");
  const total = counts[folding.symmetry] ?? 0;
  const [measure, size] = useSize<HTMLDivElement>();
  const scroller = useRef<HTMLDivElement>(null);
  const columns = Math.max(2, Math.floor((size.width - 24) / (game.drawing.points.length > 9 ? 118 : 88)));
  const pitch = Math.floor(Math.max(size.width - 40, 100) / columns) + CAPTION;
  const rows = Math.ceil(total / columns);
  const stretchAround = (row: number) => Math.max(0, Math.min(row - STRETCH / 2, rows - STRETCH));

  /** The first board in sight, and the first row of the stretch. */
  const [first, setFirst] = useState(Math.min(address.offset, total - 1));
  const [base, setBase] = useState(0);
  const [jump, setJump] = useState({ within: 0 });
  const topRow = Math.floor(first / columns);

  function jumpTo(board: number, within = 0) {
    const bounded = Math.max(0, Math.min(board, total - 1));
    setFirst(bounded);
    setBase(stretchAround(Math.floor(bounded / columns)));
    setJump({ within });
  }
  const [laidOut, setLaidOut] = useState({ columns, pitch, offset: address.offset });
  if (laidOut.columns !== columns || laidOut.pitch !== pitch || laidOut.offset !== address.offset) {
    setLaidOut({ columns, pitch, offset: address.offset });
    if (laidOut.offset === address.offset) jumpTo(first);
    else if (address.offset !== first) jumpTo(address.offset);
  }
  const place = useEffectEvent(() => scroller.current?.scrollTo({ top: (topRow - base) * pitch + jump.within }));
  useLayoutEffect(() => void place(), [jump]);
  useEffect(() => {
    const timer = setTimeout(() => amendPage("gallery", { offset: first }), 200);
    return () => clearTimeout(timer);
  }, [first]);

  function scrolled(top: number) {
    const row = base + Math.floor((top + 1) / pitch);
    const nearEnd = (row - base < 50 && base > 0) || (base + STRETCH - row < 50 && base + STRETCH < rows);
    if (nearEnd) jumpTo(row * columns, top - (row - base) * pitch);
    else if (row !== topRow) setFirst(row * columns);
  }

  const from = Math.max(topRow - 2, base) * columns;
  const to = Math.min((topRow + Math.ceil(size.height / pitch) + 3) * columns, total);
  const firstPage = Math.floor(from / PAGE);
  const pages = useQueries({
    queries: Array.from({ length: Math.max(Math.ceil(to / PAGE) - firstPage, 0) }, (_, i) =>
      boardsQuery(space, selection, (firstPage + i) * PAGE, PAGE),
    ),
  });

  const outlines = useOutlines(
    space,
    concepts,
    pages.map(({ data }) => data?.exhibits.map(({ board }) => board) ?? []),
  );

  useBoardOffers(selection, concepts, first, total);

  const error = pages.find((page) => page.error)?.error;
  if (error) return <ErrorNotice error={error} address={address} />;
  const top = pages[Math.floor(first / PAGE) - firstPage]?.data?.exhibits[first % PAGE];
  const topLabel = top?.made ? item(folding.labels, top.label).text : undefined;
  const isSymmetric = game.drawing.players === 2 && !game.traits.includes("graph");
  const settings = [
    counts.off !== null && `${number(counts.off)} without symmetry`,
    counts.simple !== null && `${number(counts.simple)} up to turns and flips`,
    counts.on !== null && `${number(counts.on)} up to all symmetries`,
  ];
  return (
    <section className="boards" aria-label="Boards" aria-busy={pages.some((page) => page.isPending)}>
      <div className="boards-head">
        <div>
          <h2>
            {name}
            {topLabel && topLabel !== name && <span className="muted"> · now at “{topLabel}”</span>}
          </h2>
          <p className="muted">{isSymmetric ? settings.filter(Boolean).join(" · ") : count(total, "position")}</p>
        </div>
        <ul className="legend" aria-label="Legend" style={game.drawing.style === "cards" ? { display: "none" } : {}}>
          <li>
            <i className="key-move" />
            {game.drawing.players === 2 ? "Winning or safe move" : "Towards the goal"}
          </li>
          <li>
            <i className={`losing-move ${game.drawing.style}`} />
            Losing move
          </li>
          {concepts.length > 0 && game.paints && (
            <li>
              <i className="lit" />
              Concept
            </li>
          )}
        </ul>
        {total > 500 && (
          <label className="jump">
            <span>Jump to board {number(first + 1)}</span>
            <input
              type="range"
              aria-label="First board shown"
              min={0}
              max={total - 1}
              value={first}
              onChange={(event) => jumpTo(Number(event.target.value))}
            />
          </label>
        )}
      </div>
      <div className="boards-frame" ref={measure}>
        <div className="boards-scroller" ref={scroller} onScroll={(event) => scrolled(event.currentTarget.scrollTop)}>
          <div style={{ height: Math.min(rows - base, STRETCH) * pitch }}>
            <ol
              style={{
                top: (from / columns - base) * pitch,
                gridTemplateColumns: `repeat(${columns}, ${pitch - CAPTION}px)`,
                gridAutoRows: pitch,
              }}
            >
              {Array.from({ length: size.width ? Math.max(to - from, 0) : 0 }, (_, i) => {
                const index = from + i;
                const exhibit = pages[Math.floor(index / PAGE) - firstPage]?.data?.exhibits[index % PAGE];
                return (
                  <li key={index} aria-posinset={index + 1} aria-setsize={total}>
                    {exhibit ? (
                      <Tile exhibit={exhibit} strokes={outlines.get(exhibit.board.notation)} />
                    ) : (
                      <div className="coming" />
                    )}
                  </li>
                );
              })}
            </ol>
          </div>
        </div>
      </div>
    </section>
  );
}
