import { useSyncExternalStore } from "react";
import type { Space } from "../address/address";
import { credentials, maySave } from "./access";
import { sleep } from "./retry";
import { api, ApiError, reply } from "./client";
import type { Job, Study } from "./types";

/** A job that this page polls, for as long as some request waits for it. */
interface Following {
  ended: Promise<void>;
  /** Each waiting request's signal. One with none waits to the end. */
  waiters: (AbortSignal | undefined)[];
}

const following = new Map<string, Following>();
const latest = new Map<string, Job>();
const cancelled = new Set<string>();
const listeners = new Set<() => void>();

/** A folding, or a study of one. */
export type Work = Space & { study?: Study };

const keyOf = (work: Work): string => JSON.stringify(work);

function publish(key: string, job: Job | undefined): void {
  if (job) latest.set(key, job);
  else latest.delete(key);
  listeners.forEach((listener) => listener());
}

/** The job goes on if others have asked for it, or if this page follows it under another key, as for another symmetry. */
function withdraw(key: string, job: Job): void {
  if ([...latest].some(([other, { id }]) => other !== key && id === job.id)) return;
  api.DELETE("/api/jobs/{job}", { params: { path: { job: job.id }, query: { only_mine: true } } }).catch(() => {});
}

async function follow(work: Work, waiters: Following["waiters"]): Promise<void> {
  const headers = (await maySave()) ? credentials() : {};
  let job = await reply<Job>(api.POST("/api/jobs", { body: work as never, headers }));
  cancelled.delete(job.id);
  for (let pause = 25; job.state === "queued" || job.state === "running"; pause = Math.min(pause * 1.3, 400)) {
    publish(keyOf(work), job);
    await sleep(pause);
    if (cancelled.delete(job.id) || waiters.every((signal) => signal?.aborted)) {
      withdraw(keyOf(work), job);
      throw new ApiError({ code: "cancelled", message: "The work was cancelled." });
    }
    job = await reply<Job>(api.GET("/api/jobs/{job}", { params: { path: { job: job.id } } }));
  }
  // A job that another tab has cancelled has no error, and is simply asked for again.
  if (job.error) throw new ApiError(job.error);
}

/** Have some work done, unless it has been. */
export function waitFor(work: Work, signal?: AbortSignal): Promise<void> {
  const key = keyOf(work);
  const known = following.get(key);
  if (known) {
    known.waiters.push(signal);
    return known.ended;
  }
  const waiters = [signal];
  const ended = follow(work, waiters).finally(() => {
    following.delete(key);
    publish(key, undefined);
  });
  following.set(key, { ended, waiters });
  return ended;
}

/** Ask, and if the result is not there (it is new, or the cache was cleared), have it computed first. */
export async function whenReady<T>(work: Work, ask: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      if (attempt === 3 || !(error instanceof ApiError && error.problem.code === "not-ready")) throw error;
    }
    signal?.throwIfAborted();
    await waitFor(work, signal);
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** The job that this page is waiting on, if any. */
export const useJob = (work: Work): Job | undefined => useSyncExternalStore(subscribe, () => latest.get(keyOf(work)));

/** Stop waiting for a job. */
export function cancel(job: Job): void {
  cancelled.add(job.id);
}
