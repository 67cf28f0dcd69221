/** On a phone the inspector is out of sight, so what is selected is summed up under the picture. */
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { GraphAddress } from "../address/address";
import { Link } from "../address/navigation";
import { galleryOf } from "../address/transitions";
import { positionQuery, tableQuery } from "../api/queries";
import { item } from "../api/types";
import { verdict } from "../inspector/reading";
import { useOpened } from "../shell/context";
import { count } from "../text/words";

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

export function SelectedStage({ stage }: { stage: string }) {
  const { address, space, folding } = useOpened("graph");
  const gallery = galleryOf(address, "positions", { stage: [stage] });
  const { data: table } = useQuery(tableQuery(space, gallery, ["label"]));
  return (
    <Bar title={stage} detail={table && count(table.total[folding.symmetry] ?? 0, "position")}>
      <Link className="button primary" to={gallery}>
        Gallery
      </Link>
    </Bar>
  );
}
