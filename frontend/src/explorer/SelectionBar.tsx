/** On a phone the inspector is out of sight, so what is selected is summed up under the picture. */
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { positionQuery } from "../api/queries";
import { item, type Pool } from "../api/types";
import { verdict } from "../inspector/reading";
import { useOpened } from "../shell/context";
import { capital, count } from "../text/words";

function Bar({ title, detail, children }: { title?: string; detail?: string; children: ReactNode }) {
  return (
    <div className="selection-bar" role="group" aria-label="Selection">
      <p>
        <b>{title}</b>
        <span>{detail}</span>
      </p>
      {children}
      <button onClick={() => document.querySelector(".side")?.scrollIntoView()}>Details</button>
    </div>
  );
}

interface PositionProps {
  position: string;
  step: number;
  stood?: number;
  zoom?: GraphAddress;
}

export function SelectedPosition({ position, step, stood, zoom }: PositionProps) {
  const { space, game, folding } = useOpened();
  const { data: found } = useQuery(positionQuery(space, { at: position, step, stood }));
  const hidden = stood === undefined && found?.whereabouts;
  return (
    <Bar
      title={hidden ? `Step ${hidden.hidden_at} hid this position` : found && item(folding.labels, found.label).text}
      detail={found && verdict(game.drawing, found)}
    >
      {zoom && (
        <Link className="button primary" to={zoom}>
          Zoom in
        </Link>
      )}
    </Bar>
  );
}

export const SelectedPool = ({ pool, zoom }: { pool: Pool; zoom: GraphAddress }) => (
  <Bar title={capital(pool.text)} detail={count(pool.size, "position")}>
    {pool.size > 0 && (
      <Link className="button primary" to={zoom}>
        Zoom in
      </Link>
    )}
  </Bar>
);
