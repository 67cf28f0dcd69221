/** The graphs that the server keeps. Its owner can delete one, and choose whether visitors see it. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { go, Link } from "../address/navigation";
import { accessQuery, credentials } from "../api/access";
import { api, reply } from "../api/client";
import { graphsQuery, queryClient } from "../api/queries";
import type { Schemas } from "../api/types";
import { useAttempt } from "../editor/fields";
import { count } from "../text/words";

type Graphs = Schemas["KeptGraphs"];

const requestFor = (graph: string) => ({ params: { path: { graph } }, headers: credentials() });

export function KeptGraphs({ open }: { open?: string }) {
  const graphs = useQuery(graphsQuery).data?.graphs ?? [];
  const { data: access } = useQuery(accessQuery);
  const [news, attempt] = useAttempt();
  const [doomed, setDoomed] = useState<string>();
  const remove = (graph: string) =>
    attempt(async () => {
      const left = await reply<Graphs>(api.DELETE("/api/graphs/{graph}", requestFor(graph)));
      queryClient.setQueryData(graphsQuery.queryKey, left);
      if (open?.startsWith(graph)) go("/import");
    });
  const setListed = (graph: string, listed: boolean) =>
    attempt(async () => {
      const init = { ...requestFor(graph), body: { listed } };
      const changed = await reply<Graphs>(api.POST("/api/graphs/{graph}/listing", init));
      queryClient.setQueryData(graphsQuery.queryKey, changed);
    });
  if (!graphs.length) return null;
  return (
    <section>
      <h2>Graphs kept here</h2>
      <ul className="kept-graphs">
        {graphs.map(({ id, game, title, nodes, edges, listed }) => (
          <li key={id} className="row">
            <Link to={`/import?graph=${game}`}>{title}</Link>
            <span className="muted">
              {count(nodes, "node")}, {count(edges, "edge")}
            </span>
            {access?.is_owner && (
              <label className="row">
                <input type="checkbox" checked={listed} onChange={() => setListed(id, !listed)} />
                List to visitors
              </label>
            )}
            {doomed === id ? (
              <>
                <button onClick={() => remove(id)}>Delete it, and break its links</button>
                <button className="quiet" onClick={() => setDoomed(undefined)}>
                  Keep it
                </button>
              </>
            ) : (
              access?.may_save && (
                <button className="quiet" aria-label={`Delete ${title}`} onClick={() => setDoomed(id)}>
                  Delete
                </button>
              )
            )}
          </li>
        ))}
      </ul>
      {news}
    </section>
  );
}
