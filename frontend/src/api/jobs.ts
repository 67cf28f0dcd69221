import { useSyncExternalStore } from "react";
import type { Space } from "../address/address";
import { credentials } from "./access";
import { sleep } from "./patience";
import { api, ApiError, reply } from "./client";
import type { Job, Study } from "./types";

const running = new Map<string, Promise<void>>();
const latest = new Map<string, Job>();
const abandoned = new Set<string>();
const listeners = new Set<() => void>();

/** A folding, or a study of one. */
type Work = Space & { study?: Study };

const keyOf = (work: Work): string => JSON.stringify(work);

function publish(key: string, job: Job | undefined): void {
  if (job) latest.set(key, job);
  else latest.delete(key);
  listeners.forEach((listener) => listener());
}

async function follow(work: Work): Promise<void> {
  let job = await reply<Job>(api.POST("/api/jobs", { body: work as never }));
  abandoned.delete(job.id);
  for (let pause = 25; job.state === "queued" || job.state === "running"; pause = Math.min(pause * 1.3, 400)) {
    publish(keyOf(work), job);
    await sleep(pause);
    job = await reply<Job>(api.GET("/api/jobs/{job}", { params: { path: { job: job.id } } }));
    if (abandoned.delete(job.id)) throw new ApiError({ code: "cancelled", message: "The work was cancelled." });
  }
  // A job that somebody else has cancelled is simply asked for again.
  if (job.error) throw new ApiError(job.error);
}

/** Ask, and if the result is not there (it is new, or the cache was cleared), have it computed first. */
export async function whenReady<T>(work: Work, ask: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  const key = keyOf(work);
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      if (attempt === 3 || !(error instanceof ApiError && error.problem.code === "not-ready")) throw error;
    }
    signal?.throwIfAborted();
    const job =
      running.get(key) ??
      follow(work).finally(() => {
        running.delete(key);
        publish(key, undefined);
      });
    running.set(key, job);
    await job;
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The job that this page is waiting on, if any. */
export const useJob = (work: Work): Job | undefined => useSyncExternalStore(subscribe, () => latest.get(keyOf(work)));

export function cancel(job: Job): void {
  // The page stops waiting even if the job goes on for others.
  abandoned.add(job.id);
  api.DELETE("/api/jobs/{job}", { params: { path: { job: job.id } }, headers: credentials() }).catch(() => undefined);
}
