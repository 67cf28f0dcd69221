/** What the pattern being edited would do to the view, and why the selected node does or does not match. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { focusOn, isLarge } from "../address/transitions";
import { Thumbs } from "../inspector/parts";
import { useOpened } from "../shell/context";
import { count, number } from "../text/words";
import { plainMessage } from "./fields";
import { failuresQuery, useTrial } from "./queries";

const PAGE = 24;
const NOBODY: string[] = [];

export function Tally() {
  const { address, space } = useOpened("graph");
  const { data: trial, error, isPlaceholderData } = useTrial(space, address, NOBODY);
  const { data: why } = useQuery({
    ...failuresQuery(space, address.step, address.at ?? "", address.draft ?? ""),
    enabled: !!address.at && !error,
    placeholderData: keepPreviousData,
  });
  if (error)
    return (
      <p className="tally fault" role="alert">
        {plainMessage(error)}
      </p>
    );
  return (
    <div className="tally" role="status" aria-busy={!trial || isPlaceholderData}>
      {trial ? (
        <p>
          <b>{count(trial.groups, "match", "matches")}</b> · positions {number(trial.before.positions)} →{" "}
          {number(trial.after.positions)} · edges {number(trial.before.edges)} → {number(trial.after.edges)}
          {trial.real && address.symmetry !== "off" && (
            <span className="muted"> Counted on real positions, which this needs.</span>
          )}
        </p>
      ) : (
        <p className="muted">Matching…</p>
      )}
      {address.at && why && (
        <p className={why.failures.length ? "fault" : "muted"}>
          {why.failures.length
            ? `The selected node does not match. ${why.failures.join(" ")}`
            : "The selected node passes every test."}
        </p>
      )}
    </div>
  );
}

export function Roots() {
  const { address, space, folding } = useOpened("graph");
  const [page, setPage] = useState({ draft: address.draft, offset: 0 });
  const offset = page.draft === address.draft ? page.offset : 0;
  const { data: trial } = useTrial(space, address, NOBODY, offset);
  if (!trial?.roots) return null;
  const turn = (by: number) => setPage({ draft: address.draft, offset: offset + by * PAGE });
  const select = (at: string) => (isLarge(folding, address.step) ? focusOn(address, at) : { ...address, at });
  return (
    <section className="part" aria-label="Matching boards">
      <div className="part-head">
        <h3>
          Boards {number(offset + 1)} to {number(offset + trial.boards.length)} of {number(trial.roots)}
        </h3>
        {trial.roots > PAGE && (
          <span>
            <button className="quiet" aria-label="Earlier boards" disabled={!offset} onClick={() => turn(-1)}>
              ‹
            </button>
            <button
              className="quiet"
              aria-label="Later boards"
              disabled={offset + PAGE >= trial.roots}
              onClick={() => turn(1)}
            >
              ›
            </button>
          </span>
        )}
      </div>
      <p className="muted">{trial.labels.join(" · ")}</p>
      <Thumbs thumbs={trial.boards.map((board) => ({ board, to: select(board.notation) }))} />
    </section>
  );
}
