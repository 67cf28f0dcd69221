import { Link } from "../address/navigation";
import { lastGallery } from "../address/transitions";
import type { Schemas } from "../api/types";
import { groupBy } from "../groupBy";
import { useOpened } from "../shell/context";
import { count } from "../text/words";
import { type Alike, Chapter, toldConcepts } from "./Chapter";
import { Notes } from "./Figure";

const teaches = (chapter: Schemas["Chapter"]): boolean => toldConcepts(chapter).length > 0;
const likeness = (chapter: Schemas["Chapter"]) => JSON.stringify(toldConcepts(chapter).map(({ concept }) => concept));

/** Plain words for the terms that the chapters' titles may use. */
const GLOSSES: [RegExp, string][] = [
  [/decision point/i, "At a decision point the winner must choose well: not every move wins so soon."],
  [/\bfork/i, "In a fork, every move loses."],
  [/avoidance/i, "In an avoidance, some moves lose that soon and some do not. It is forced if only one does not."],
  [/draw tree/i, "From a draw tree, every way to play on is a draw, if both players look that far ahead."],
  [/last view/i, "The last view is what is left of the game when the folding has ruled out every mistake that it can."],
];

export function Concepts({ overview }: { overview: Schemas["Overview"] }) {
  const { address, game, folding } = useOpened();
  const isPlain = !game.drawing.players;
  const told = overview.labels.filter(teaches);
  const lasting = overview.last_view.filter(teaches);
  const glosses = GLOSSES.filter(([term]) => [...told, ...lasting].some(({ title }) => term.test(title)));
  if (!told.length && !lasting.length) return null;
  return (
    <section>
      <h2>{isPlain ? "Concepts" : "Concepts, in order of depth"}</h2>
      <p>
        {game.paints && "What to look for on the board, lit in yellow. "}
        {game.drawing.style !== "cards" &&
          !isPlain &&
          "Green marks a move that wins or saves, and a dash one that loses. "}
        {isPlain
          ? "What the nodes of each kind of group share, in the order that the graph is folded."
          : "Read them in order, for each holds only where nothing earlier decides the game."}
      </p>
      {!isPlain && <Notes notes={glosses.map(([, gloss]) => gloss)} />}
      {[...groupBy(told, ({ depth }) => depth)].map(([depth, chapters]) => (
        <div key={depth} className="depth">
          <h3>{isPlain ? `Round ${depth}` : depth ? `${count(depth, "move")} from the end` : "At once"}</h3>
          {[...groupBy(chapters, likeness).values()].map((alike, i) => (
            <Chapter key={i} alike={alike as Alike} />
          ))}
        </div>
      ))}
      {lasting.length > 0 && (
        <div className="depth">
          <h3>{isPlain ? "What is left" : "Where good play goes"}</h3>
          {lasting.map((chapter) => (
            <Chapter key={chapter.title} alike={[chapter]} />
          ))}
        </div>
      )}
      <Notes notes={[...new Set([...told, ...lasting].flatMap(toldConcepts).flatMap(({ notes }) => notes))]} />
      {told.length < folding.labels.filter(({ collapse }) => collapse).length && (
        <p className="muted">
          The other labels are rare, deep, or have no simple concept.{" "}
          <Link to={lastGallery(address, folding, overview.tactics_of.where)}>The galleries</Link> have them all.
        </p>
      )}
    </section>
  );
}
