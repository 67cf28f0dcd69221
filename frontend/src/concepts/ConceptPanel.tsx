/** Beside a gallery: the concepts behind it, how well they do, and the person's own. */
import { useQuery } from "@tanstack/react-query";
import type { GalleryAddress } from "../address/address";
import { go, Link } from "../address/navigation";
import { pack } from "../address/packing";
import { GALLERY_RESET } from "../address/transitions";
import { tableQuery } from "../api/queries";
import type { Concept } from "../editor/documents";
import { Fault } from "../editor/fields";
import { useSaved } from "../editor/queries";
import { Part } from "../inspector/parts";
import { published } from "../published/contents";
import { useOpened } from "../shell/context";
import { ErrorNotice, Studying } from "../shell/notices";
import { count, number } from "../text/words";
import { ConceptCard } from "./ConceptCard";
import { blankSign, Painting } from "./Painting";
import { Scores } from "./parts";
import { conceptOf, conceptStudy, type Report, type Told } from "./queries";
import type { Concepts } from "./useConcepts";

/** The name says which named concept the painting began as. */
const painted = (address: GalleryAddress, { name, signs }: Concept): GalleryAddress => ({
  ...address,
  ...GALLERY_RESET,
  painting: pack({ name, signs }),
});

function Judgement({ report }: { report: Report }) {
  const { address } = useOpened("gallery");
  const heaps = [
    ["hits", "Fits", report.hits],
    ["missed", "Misses", report.missed],
    ["wrong", "Wrongly fits", report.wrong],
  ] as const;
  return (
    <>
      <Scores {...report} base={report.base_rate} />
      <nav className="segments heaps" aria-label="Boards, by what the concept makes of them">
        {heaps.map(([judged, title, size]) => (
          <Link
            key={judged}
            className="button"
            aria-current={address.judged === judged || undefined}
            to={{ ...address, offset: 0, judged: address.judged === judged ? undefined : judged }}
          >
            {title} <b>{number(size)}</b>
          </Link>
        ))}
      </nav>
    </>
  );
}

function Against({ report }: { report?: Report }) {
  const { address, space, folding } = useOpened("gallery");
  const every = { step: folding.steps.length - 1, scope: "made", filters: {} } as const;
  const labels = useQuery(tableQuery(space, every, [])).data?.facets.find(({ field }) => field === "label")?.choices;
  const unfolded = useQuery(tableQuery(space, { step: 0, scope: "positions", filters: {} }, [])).data;
  const values = unfolded?.facets.find(({ field, choices }) => field === "value" && choices.length > 1);
  return (
    <label className="against">
      <span className="muted">
        {report
          ? `Telling ${count(report.roots, "board")} from ${count(report.others, "other")}:`
          : "Telling them from:"}
      </span>
      <select
        title="The other candidates are the positions that could have been among these: the same player moves, and no earlier step had settled them"
        aria-label="Contrast"
        disabled={!!published}
        value={address.against ?? ""}
        onChange={(event) => go({ ...address, ...GALLERY_RESET, against: event.target.value || undefined })}
      >
        <option value="">the other candidates</option>
        {values?.choices.map(({ value, text }) => (
          <option key={value} value={`value=${value}`}>
            {values.title}: {text}
          </option>
        ))}
        {labels?.map(({ value, text }) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Found({
  report,
  single,
  scores,
  scored,
}: { report: Report } & Pick<Concepts, "single" | "scores" | "scored">) {
  const { address, game } = useOpened("gallery");
  const listed = [...report.concepts, ...report.shared];
  const isSingle = (told: Told) => JSON.stringify(conceptOf(told).signs) === JSON.stringify(single?.signs);
  const unlisted = single && !listed.some(isSingle) && !scores.isPlaceholderData ? scored?.concepts[0] : undefined;
  const separable = listed.length > 1 || !report.concepts.length || !!unlisted;
  const isPressed = (told: Told) => told === unlisted || isSingle(told);
  function toggle(told: Told) {
    const signs = isPressed(told) ? undefined : pack({ signs: conceptOf(told).signs });
    go({ ...address, offset: 0, concept_signs: signs, concept_rank: 0 });
  }
  const card = (told: Told) => (
    <ConceptCard
      key={JSON.stringify(told.concept)}
      told={told}
      mover={report.mover}
      scored={separable && told !== unlisted}
    >
      {separable && !published && (
        <button aria-pressed={isPressed(told)} title="Outline and score only this" onClick={() => toggle(told)}>
          Only this
        </button>
      )}
      {!published && (
        <Link className="button" title="Change a copy, and see how it scores" to={painted(address, conceptOf(told))}>
          Edit
        </Link>
      )}
    </ConceptCard>
  );
  return (
    <>
      {address.concept_rank > listed.length && (
        <p role="alert" className="fault">
          This link names concept {address.concept_rank}, and there is no such concept here.
        </p>
      )}
      {single && scores.error && <Fault error={scores.error} />}
      {unlisted && scored && (
        <>
          <p className="muted">The link names this concept, which the search does not list here.</p>
          <Judgement report={scored} />
          {card(unlisted)}
          <h3>What the search finds</h3>
        </>
      )}
      <p className={`concept-verdict ${report.verdict}`}>
        {report.summary} {report.verdict === "none" && report.concepts.length > 0 && "This comes closest."}
      </p>
      {report.mover === null && game.paints && report.concepts.length > 0 && (
        <p className="muted">Own pieces are those of the player to move.</p>
      )}
      {!unlisted && scored && scored.concepts.length > 0 && <Judgement report={scored} />}
      {report.concepts.flatMap((told, i) => [
        i > 0 && (
          <p key={`or-${i}`} className="or">
            or
          </p>
        ),
        card(told),
      ])}
      {report.shared.length > 0 && (
        <Part title={report.estimated ? "All in the sample have" : "All of them have"}>{report.shared.map(card)}</Part>
      )}
    </>
  );
}

export function ConceptPanel({ contrast, narrowed, found, painting, single, scores, scored }: Concepts) {
  const { address, space, game } = useOpened("gallery");
  const saved = useSaved("concept", game.name);
  const blank = !published && blankSign(game);
  const own = scores.error ? undefined : scored?.concepts[0];
  return (
    <aside className="concept-panel" aria-label="Concept" aria-busy={scores.isFetching}>
      <div className="part-head">
        <h2>{painting ? "Your concept" : "Concept"}</h2>
        {painting ? (
          <Link to={{ ...address, ...GALLERY_RESET, painting: undefined }}>Back to what was found</Link>
        ) : (
          blank && <Link to={painted(address, { signs: [blank] })}>{game.paints ? "Paint" : "Write"} your own</Link>
        )}
      </div>
      {(narrowed || painting) && <Against report={scored ?? found.data} />}
      {painting ? (
        <>
          <Painting concept={painting} told={own} mover={found.data?.mover ?? scored?.mover ?? null} />
          {scores.error && <Fault error={scores.error} />}
          {scored && own && (
            <>
              <Judgement report={scored} />
              <ConceptCard told={own} mover={scored.mover} refines={painting.name} />
            </>
          )}
        </>
      ) : !narrowed ? (
        <p className="muted">Choose a label or a filter, and Statefold looks for what those boards have in common.</p>
      ) : found.error ? (
        <ErrorNotice error={found.error} address={address} />
      ) : found.data ? (
        <Found report={found.data} single={single} scores={scores} scored={scored} />
      ) : (
        <Studying work={{ ...space, study: conceptStudy(contrast) }}>Searching…</Studying>
      )}
      {saved.length > 0 && (
        <Part title="Try a named concept">
          <div className="row small">
            {saved.map(({ name, document }) => (
              <Link key={name} className="button" title={document.note} to={painted(address, document)}>
                {name}
              </Link>
            ))}
          </div>
        </Part>
      )}
    </aside>
  );
}
