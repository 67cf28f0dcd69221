/** A gallery's boards beside their concept. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { GalleryAddress } from "../address/address";
import { Link } from "../address/navigation";
import { showPosition } from "../address/transitions";
import { ConceptPanel } from "../concepts/ConceptPanel";
import { judgedQuery } from "../concepts/queries";
import { type Concepts, useConcepts } from "../concepts/useConcepts";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { ErrorNotice, Waiting } from "../shell/notices";
import { count } from "../text/words";
import { Boards, type Shown } from "./Boards";
import { Pager } from "./Pager";
import { handsCaption } from "./sheet";

const PAGE = 96;
const HEADINGS = {
  hits: "that the concept fits",
  missed: "that the concept misses",
  wrong: "that the concept fits, though they do not belong",
};

function Judged({ which, concepts }: { which: NonNullable<GalleryAddress["judged"]>; concepts: Concepts }) {
  const { address, space, folding } = useOpened("gallery");
  const page = { which, offset: address.offset, limit: PAGE };
  const { data, error, isFetching } = useQuery({
    ...judgedQuery(space, concepts.contrast, concepts.outlined, page),
    enabled: !concepts.found.isLoading,
    placeholderData: keepPreviousData,
  });
  if (error) return <ErrorNotice error={error} address={address} />;
  if (!data)
    return (
      <div className="boards">
        <Waiting>Sorting the boards…</Waiting>
      </div>
    );
  return (
    <section className="boards judged" aria-label="Boards" aria-busy={isFetching}>
      <div className="boards-head">
        <div>
          <h2>
            {count(data.total, "board")} {HEADINGS[which]}
          </h2>
          <Link to={{ ...address, judged: undefined, offset: 0 }}>Back to the whole gallery</Link>
        </div>
        <Pager total={data.total} size={PAGE} />
      </div>
      <Thumbs
        key={`${which} ${address.offset}`}
        thumbs={data.boards.map((each) => ({
          ...each,
          caption: handsCaption(each.board)[0],
          to: showPosition(address, folding, each.board.notation, 0),
        }))}
      />
    </section>
  );
}

export function BoardGallery(gallery: Shown) {
  const { judged } = useOpened("gallery").address;
  const concepts = useConcepts(gallery.selection);
  return (
    <>
      {judged ? <Judged which={judged} concepts={concepts} /> : <Boards {...gallery} concepts={concepts.outlined} />}
      <ConceptPanel {...concepts} />
    </>
  );
}
