/** What the server is working on, for the holder of its token. */
import { useQuery } from "@tanstack/react-query";
import { credentials } from "../api/access";
import { api, reply } from "../api/client";
import type { Job, Schemas } from "../api/types";
import { useAttempt } from "../editor/fields";
import { capital, count } from "../text/words";
import { Dialog } from "../shell/Dialog";
import "./jobs.css";

const REFRESH_MS = 1000;

function describe({ state, stage, detail }: Schemas["ListedJob"]): string {
  if (state === "queued" || stage === "waiting") return "Waiting for its turn";
  return detail ? `${capital(stage)}: ${detail}` : capital(stage);
}

export function JobList({ onClose }: { onClose(): void }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["jobs"],
    queryFn: () => reply<Schemas["Jobs"]>(api.GET("/api/jobs", { headers: credentials() })),
    refetchInterval: REFRESH_MS,
    gcTime: 0,
  });
  const [news, attempt] = useAttempt();
  const stop = (job: string) =>
    attempt(async () => {
      await reply<Job>(api.DELETE("/api/jobs/{job}", { params: { path: { job } }, headers: credentials() }));
      await refetch();
    });
  return (
    <Dialog title="Jobs" onClose={onClose}>
      {error && <p role="alert">{error.message}</p>}
      {data?.jobs.length === 0 && <p className="muted">Nobody is waiting for anything.</p>}
      <ul className="jobs">
        {data?.jobs.map((job) => (
          <li key={job.id}>
            <div>
              <b>{job.title}</b>
              {job.lane === "large" && " (large)"}
              <p>{describe(job)}</p>
              <p className="muted">
                Asked for {count(Math.round(job.seconds), "second")} ago from {job.address}
                {job.askers > 1 && `, and by ${count(job.askers - 1, "other")}`}
              </p>
            </div>
            <button aria-label={`Stop ${job.title}`} onClick={() => stop(job.id)}>
              Stop
            </button>
          </li>
        ))}
      </ul>
      {news}
    </Dialog>
  );
}
