import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { memo, useEffect, useState } from "react";
import { go } from "../address/navigation";
import { pack } from "../address/packing";
import { CopyLink } from "../share/CopyLink";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Waiting } from "../shell/notices";
import { capital, count } from "../text/words";
import { addressOfPainting, documentOf, type Painting, type Player, readPainting } from "./painting";
import { ProblemEditor } from "./ProblemEditor";
import { type Enclosure, enclosureQuery } from "./queries";
import { Result } from "./Result";
import { ShapeLibrary } from "./ShapeLibrary";
import "./go.css";

/** A larger region takes seconds to solve, so a click on the board does not set that off. */
const MOST_SOLVED_UNASKED = 10;
const PAUSE_MS = 250;

const Library = memo(ShapeLibrary);

interface ResultsProps {
  painting: Painting;
  found: UseQueryResult<Enclosure>;
  /** True from a change to the board until it is to be solved. */
  deferred: boolean;
  onSolve(): void;
}

const isLarge = (enclosure?: Enclosure): boolean => !!enclosure && enclosure.region.length > MOST_SOLVED_UNASKED;

function Results({ painting, found, deferred, onSolve }: ResultsProps) {
  const enclosure = found.data;
  if (!painting.board.replace(/[./]/g, ""))
    return <p className="go-note">Paint a group, and a wall of the other colour around it.</p>;
  if (found.error) return <p className="go-note">{found.error.message}</p>;
  if (!enclosure) return <Waiting>Finding the group…</Waiting>;
  const players: Player[] = enclosure.defender === "white" ? ["black", "white"] : ["white", "black"];
  return (
    <>
      <p>
        {capital(enclosure.defender)} defends the stones marked with triangles. Play is on the{" "}
        {count(enclosure.region.length, "yellow point")}.
      </p>
      {deferred && isLarge(enclosure) ? (
        <p>
          <button className="primary" onClick={onSolve}>
            Solve
          </button>
        </p>
      ) : deferred || found.isPlaceholderData ? (
        <Waiting>Solving…</Waiting>
      ) : (
        players.map((first) => (
          <Result key={first} painting={painting} first={first} defends={first === enclosure.defender} />
        ))
      )}
    </>
  );
}

export default function GoPage({ parameters }: { parameters: URLSearchParams }) {
  const painting = readPainting(parameters);
  const found = useQuery({ ...enclosureQuery(pack(documentOf(painting))), placeholderData: keepPreviousData });
  const enclosure = found.data;
  /** The address that the last change made, until it is to be solved. */
  const [unsolved, setUnsolved] = useState<string>();
  const deferred = unsolved === addressOfPainting(painting);
  const solvesAfterPause = deferred && !isLarge(enclosure) && !found.isFetching;
  useTitle([painting.title, "Go life and death", "Statefold"].filter(Boolean).join(" · "));
  useEffect(() => {
    const timer = solvesAfterPause ? setTimeout(setUnsolved, PAUSE_MS, undefined) : undefined;
    return () => clearTimeout(timer);
  }, [solvesAfterPause, unsolved]);

  function change(next: Painting) {
    setUnsolved(addressOfPainting(next));
    go(addressOfPainting(next));
  }

  return (
    <div>
      <Header tools={<CopyLink />} />
      <main className="go">
        <h1>Go life and death</h1>
        <p className="muted">
          Paint a surrounded group, or open an SGF or saved file, and see whether it lives, and why.
        </p>
        <div className="go-columns">
          <ProblemEditor painting={painting} enclosure={enclosure} onChange={change} />
          <section className="go-findings" aria-label="Result" aria-live="polite">
            <h2>{painting.title ?? "Result"}</h2>
            <Results painting={painting} found={found} deferred={deferred} onSolve={() => setUnsolved(undefined)} />
          </section>
        </div>
        <Library />
      </main>
    </div>
  );
}
