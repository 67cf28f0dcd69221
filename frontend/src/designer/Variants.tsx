/** A design beside another game. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { gameQuery } from "../api/queries";
import type { Game } from "../api/types";
import { ComparedResults } from "../compare/ComparedResults";
import { ComparedRules } from "../compare/ComparedRules";
import { Fault } from "../editor/fields";
import { Waiting } from "../shell/notices";
import { sizeQuery } from "./queries";

/** Small games are folded as they are edited. Large ones wait to be asked for. */
export function Variants({ own, versus }: { own: Game; versus: string }) {
  const { data: other, error } = useQuery(gameQuery(versus));
  const sizes = [useQuery(sizeQuery(own.id)), useQuery(sizeQuery(versus))];
  const [asked, setAsked] = useState<string>();
  if (error) return <Fault error={error} />;
  if (!other) return <Waiting>Opening…</Waiting>;
  return (
    <>
      <ComparedRules own={own} other={other} />
      {asked === own.id + versus || sizes.every(({ data }) => data?.exact) ? (
        <ComparedResults own={own} other={other} />
      ) : sizes.some(({ isPending }) => isPending) ? (
        <Waiting>Counting…</Waiting>
      ) : (
        <p className="row">
          <button className="primary" onClick={() => setAsked(own.id + versus)}>
            Fold both
          </button>
          <span className="muted">A large game takes some seconds, or minutes.</span>
        </p>
      )}
    </>
  );
}
