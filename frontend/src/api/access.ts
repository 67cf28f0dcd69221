/** The token that lets a person save to a hosted server. */
import { queryOptions } from "@tanstack/react-query";
import { ROOT } from "../address/root";
import { store, stored } from "../shell/storage";
import { api, problemOf, reply } from "./client";
import { graphsQuery, queryClient } from "./queries";
import type { Schemas } from "./types";

const KEY = `token${ROOT}`;

// Another site can lay its own page over a frame, so a framed page never acts for the keeper.
let token = window === top ? stored(KEY) : undefined;

const bearing = (secret?: string): Record<string, string> => (secret ? { authorization: `Bearer ${secret}` } : {});

export const credentials = () => bearing(token);

const ask = (secret?: string) => reply<Schemas["Access"]>(api.GET("/api/access", { headers: bearing(secret) }));

export const accessQuery = queryOptions({ queryKey: ["access"], queryFn: () => ask(token) });

export const maySave = async (): Promise<boolean> =>
  window === top && (await queryClient.fetchQuery(accessQuery)).may_save;

/** With no token, signs out. */
export async function signIn(secret?: string): Promise<void> {
  if (secret && !(/^[!-~]+$/.test(secret) && (await ask(secret)).may_save))
    throw new Error("That is not this server's token.");
  store(KEY, (token = secret));
  await queryClient.invalidateQueries({ queryKey: accessQuery.queryKey });
  await queryClient.resetQueries({ queryKey: graphsQuery.queryKey });
  // This is not waited for, as the work that it starts takes minutes.
  void queryClient.resetQueries({
    predicate: ({ state }) => !!state.error && problemOf(state.error).code === "needs-token",
  });
}
