/** Requests wait out a server that is gone or busy, so the page keeps what it shows and then carries on. */
import { ROOT } from "../address/root";

const PROBE_MS = 1000;
const GATEWAY_FAULTS = [502, 503, 504];
const CUT_OFF =
  "The connection was cut while this was being sent, though the server is up. " +
  "A proxy in front of it may limit the size of uploads (client_max_body_size, in nginx).";

export const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

const reasons: string[] = [];
const listeners = new Set<() => void>();

/** Why requests are waiting, for `useSyncExternalStore`. */
export const interruption = {
  subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  },
  reason: (): string | undefined => reasons[0],
};

async function announced(reason: string, wait: Promise<unknown>): Promise<void> {
  reasons.push(reason);
  listeners.forEach((listener) => listener());
  await wait;
  reasons.splice(reasons.indexOf(reason), 1);
  listeners.forEach((listener) => listener());
}

const isUp = (): Promise<boolean> =>
  fetch(`${ROOT}/api/health`, { cache: "no-store" }).then(
    ({ ok }) => ok,
    () => false,
  );

let outage: Promise<void> | undefined;

async function untilUp(): Promise<void> {
  do await sleep(PROBE_MS);
  while (!(await isUp()));
  outage = undefined;
}

export async function fetchWithRetry(request: Request): Promise<Response> {
  // A save is never repeated unseen: it may have been made, and the person can simply press again.
  const isChange = request.method !== "GET" && request.url.includes("/api/works/");
  for (let faults = 0; ;) {
    const outcome = await fetch(request.clone()).catch((cause: unknown) =>
      cause instanceof TypeError ? cause : Promise.reject(cause),
    );
    const failed = outcome instanceof TypeError || GATEWAY_FAULTS.includes(outcome.status);
    if (failed && !outage && !(await isUp()))
      outage ??= announced(
        "The server is not answering. Your work is safe here, and the page will carry on when it is back.",
        untilUp(),
      );
    if (failed && !isChange && (outage || !faults++)) await outage;
    else if (outcome instanceof TypeError) throw request.method === "POST" && !outage ? new Error(CUT_OFF) : outcome;
    else if (outcome.status === 429 && !request.headers.has("authorization")) {
      const seconds = Number(outcome.headers.get("retry-after")) || 1;
      await announced(
        "The server is busy. The page will carry on in a moment.",
        sleep(1000 * (seconds + Math.random())),
      );
    } else return outcome;
  }
}
