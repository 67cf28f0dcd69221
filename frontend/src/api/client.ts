import createClient from "openapi-fetch";
import { ROOT } from "../address/root";
import { patiently } from "./patience";
import type { paths } from "./schema";
import type { Problem } from "./types";

export const api = createClient<paths>({ baseUrl: location.origin + ROOT, fetch: patiently });

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export const problemOf = (error: Error): Problem =>
  error instanceof ApiError ? error.problem : { code: "internal", message: error.message };

/** The client's own types forget the lengths of tuples. */
type Loose<T> = T extends (infer Item)[] ? Loose<Item>[] : T extends object ? { [K in keyof T]: Loose<T[K]> } : T;

/** The reply's data, or an `ApiError`. */
export async function reply<T>(request: Promise<{ data?: NoInfer<Loose<T>>; error?: { error: Problem } }>): Promise<T> {
  const unreachable = new ApiError({
    code: "offline",
    message: "The server does not answer. Is Statefold still running?",
  });
  const { data, error } = await request.catch((cause: unknown) => {
    throw cause instanceof TypeError ? unreachable : cause;
  });
  if (data !== undefined) return data as T;
  throw error?.error ? new ApiError(error.error) : unreachable;
}
