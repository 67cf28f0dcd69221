import createClient from "openapi-fetch";
import { ROOT } from "../address/root";
import { fetchRecorded } from "../published/answers";
import { fetchWithRetry } from "./retry";
import type { paths } from "./schema";
import type { Problem } from "./types";

// A published file's requests never leave the page, and a file has no origin to write them with.
export const api = createClient<paths>(
  import.meta.env.MODE === "published"
    ? { baseUrl: "https://published.invalid", fetch: fetchRecorded }
    : { baseUrl: location.origin + ROOT, fetch: fetchWithRetry },
);

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export const problemOf = (error: Error): Problem =>
  error instanceof ApiError ? error.problem : { code: "internal", message: error.message };

const OFFLINE: Problem = { code: "offline", message: "The server does not answer. Is Statefold still running?" };

const LONG_ADDRESS =
  "This address is too long for a proxy in front of the server. Whoever runs it can raise its limit (large_client_header_buffers, in nginx).";

const PROXY_REFUSALS: Record<number, string> = {
  413: "This is too large for a proxy in front of the server. Whoever runs it can raise its limit (client_max_body_size, in nginx).",
  414: LONG_ADDRESS,
  431: LONG_ADDRESS,
  504: "A proxy in front of the server stopped waiting for the answer. Whoever runs it can allow longer (proxy_read_timeout, in nginx).",
};

/** What a reply means that is not in Statefold's own form. */
function proxyProblem(status: number): Problem {
  if (status === 502 || status === 503) return OFFLINE;
  const message = PROXY_REFUSALS[status] ?? `Something in front of the server answered with status ${status}.`;
  return { code: "proxy", message };
}

/** The client's own types forget the lengths of tuples. */
type Loose<T> = T extends (infer Item)[] ? Loose<Item>[] : T extends object ? { [K in keyof T]: Loose<T[K]> } : T;

/** The reply's data, or an `ApiError`. */
export async function reply<T>(
  request: Promise<{ data?: NoInfer<Loose<T>>; error?: { error: Problem }; response: Response }>,
): Promise<T> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw cause instanceof TypeError ? new ApiError(OFFLINE) : cause;
  });
  if (data !== undefined) return data as T;
  throw new ApiError(error?.error?.message ? error.error : proxyProblem(response.status));
}
