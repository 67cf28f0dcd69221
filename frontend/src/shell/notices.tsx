/** What a page shows in place of its content: a wait, progress, or a problem. */
import { Component, type ReactNode } from "react";
import { type Address, toGraph } from "../address/address";
import { href, withParameter } from "../address/routes";
import { Link } from "../address/navigation";
import { problemOf } from "../api/client";
import { cancel, useJob } from "../api/jobs";
import { queryClient } from "../api/queries";
import type { Job, Problem } from "../api/types";
import { Edge } from "../published/Edge";

export const Waiting = ({ children }: { children: ReactNode }) => (
  <p className="waiting" role="status">
    {children}
  </p>
);

/** Each stage's words, and the part of the bar that it covers. */
const STAGES: Record<string, [string, number, number]> = {
  waiting: ["Waiting to start", 0, 0.02],
  compiling: ["Preparing the engine, which is slow only the first time", 0.02, 0.2],
  enumerating: ["Finding every position", 0.2, 0.45],
  solving: ["Solving", 0.45, 0.5],
  folding: ["Folding", 0.5, 0.88],
  storing: ["Storing the result for next time", 0.88, 1],
};

const Bar = ({ label, fraction }: { label: string; fraction: number }) => (
  <div className="bar" role="progressbar" aria-label={label} aria-valuenow={Math.round(fraction * 100)}>
    <div style={{ width: `${Math.max(fraction * 100, 2)}%` }} />
  </div>
);

export function JobProgress({ job, title }: { job: Job; title: string }) {
  const [words, start, end] = STAGES[job.stage] ?? ["Working", 0, 1];
  return (
    <section className="notice">
      <h2>Folding {title}</h2>
      <Bar label={`Folding ${title}`} fraction={start + (end - start) * job.fraction} />
      <p className="muted">{job.detail ? `${words}: ${job.detail}` : `${words}…`}</p>
      <p>
        <button onClick={() => cancel(job)}>Cancel</button>
      </p>
    </section>
  );
}

/** The wait for a study, within a page. */
export function Studying({ work, children }: { work: Parameters<typeof useJob>[0]; children: string }) {
  const job = useJob(work);
  return (
    <div className="studying">
      <Waiting>{job?.detail ? `${job.detail}…` : children}</Waiting>
      {job?.stage === "studying" && (
        <>
          <Bar label={children} fraction={job.fraction} />
          <button className="quiet" onClick={() => cancel(job)}>
            Cancel
          </button>
        </>
      )}
    </div>
  );
}

const HEADINGS: Record<string, string> = {
  "bad-input": "This link is damaged",
  "not-found": "This link is damaged",
  unreachable: "This link is damaged",
  "too-large": "Too large to fold",
  "needs-smaller-space": "Not on a space this large",
  "needs-token": "This needs the server’s token",
  unsettled: "This recipe never ends",
  cancelled: "Cancelled",
  offline: "No answer",
  "store-failed": "The server cannot use its storage",
};

/** `nearest` is where to go instead. Without it, the problem's field is mended in `address`. */
export function ProblemNotice({
  problem,
  address,
  nearest,
}: {
  problem: Problem;
  address?: Address;
  nearest?: Address;
}) {
  if (problem.code === "unpublished") return <Edge />;
  const mended = address && problem.field ? withParameter(address, problem.field, problem.nearest) : undefined;
  const better = nearest ?? (address && mended && href(mended) !== href(address) ? mended : undefined);
  const lasting =
    ["too-large", "needs-smaller-space", "unsettled"].includes(problem.code) ||
    HEADINGS[problem.code] === HEADINGS["bad-input"];
  const retry = () => queryClient.resetQueries({ predicate: (query) => query.state.status === "error" });
  const lacksGraph = problem.code === "not-found" && problem.field === "game" && address?.game.startsWith("graph-");
  return (
    <section className="notice" role="alert">
      <h2>{lacksGraph ? "This link needs its graph" : (HEADINGS[problem.code] ?? "Something went wrong")}</h2>
      <p>{problem.message}</p>
      <p className="row">
        {better && (
          <Link className="button primary" to={better}>
            Open the nearest view
          </Link>
        )}
        {lacksGraph && (
          <Link className="button primary" to="/import">
            Import a graph
          </Link>
        )}
        {problem.code === "unsettled" && address && (
          <Link className="button primary" to={{ ...toGraph(address), edit: "recipe" }}>
            Edit the recipe
          </Link>
        )}
        {!lasting && (
          <button className="primary" onClick={retry}>
            Try again
          </button>
        )}
        <Link className="button" to="/">
          All games
        </Link>
      </p>
    </section>
  );
}

export const ErrorNotice = ({ error, address }: { error: Error; address?: Address }) => (
  <ProblemNotice problem={problemOf(error)} address={address} />
);

interface BoundaryProps {
  children: ReactNode;
  fallback?: ReactNode;
  /** When this changes, the children are tried again. */
  about?: string;
}

/** A bug shows a message and a way out, rather than an empty page. */
export class Boundary extends Component<BoundaryProps, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  componentDidUpdate({ about }: BoundaryProps): void {
    if (this.state.error && about !== this.props.about) this.setState({ error: undefined });
  }

  render(): ReactNode {
    if (!this.state.error) return this.props.children;
    if (this.props.fallback) return this.props.fallback;
    return (
      <main className="notice">
        <h1>Something went wrong</h1>
        <p>{this.state.error.message}</p>
        <a href=".">All games</a>
      </main>
    );
  }
}
