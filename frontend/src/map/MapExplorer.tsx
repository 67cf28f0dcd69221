/** The explorer, with the map as its picture. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { GraphAddress } from "../address/address";
import { amendPage, go } from "../address/navigation";
import { crumbName, zoomIn, zoomOut, zoomTo } from "../address/transitions";
import { item } from "../api/types";
import { Breadcrumbs } from "../explorer/Breadcrumbs";
import { useGraphOffers } from "../explorer/exports";
import { useScrollBack } from "../explorer/following";
import { SelectedPosition } from "../explorer/SelectionBar";
import { Inspector } from "../inspector/Inspector";
import { useOpened } from "../shell/context";
import { useHeld, useKeys } from "../shell/hooks";
import { ReachedNote } from "../strategy/Reached";
import { Timeline } from "../timeline/Timeline";
import { ColourMenu, NoMap, ViewSwitch } from "./controls";
import { MapView } from "./MapView";
import { pointsQuery, useMapScene } from "./queries";
import type { MapScene, MapTarget } from "./scene";

/** The point or disc of the selected position, if the scene has it. */
function useSelected(scene: MapScene | undefined, at: string | undefined) {
  const { space } = useOpened();
  const disc = scene?.discs.findIndex(({ group }) => group.board.notation === at) ?? -1;
  const asks = !!scene && !!at && disc < 0;
  const found = useQuery({ ...pointsQuery(space, [at ?? ""]), enabled: asks, placeholderData: keepPreviousData });
  const point = asks ? found.data?.points[0] : undefined;
  const target: MapTarget | undefined =
    disc >= 0
      ? { kind: "disc", index: disc }
      : point != null && scene?.contains(point)
        ? scene.targetOf(point)
        : undefined;
  return { target, pending: asks && (found.isPending || found.isPlaceholderData) };
}

export function MapExplorer() {
  const { address, folding } = useOpened("graph");
  const showsLine = address.solution === "on";
  const {
    data: scene,
    error,
    isPlaceholderData: stale,
  } = useMapScene({ step: address.step, in: address.in }, showsLine);
  // Until the next scene is ready, everything goes on describing the one on screen.
  const onScreen = useHeld(address, !stale);
  const { target, pending } = useSelected(scene, onScreen.at);

  const zoomInto = (chosen?: MapTarget): GraphAddress | undefined =>
    scene && chosen?.kind === "disc" ? zoomIn(address, crumbName(item(scene.discs, chosen.index).group)) : undefined;
  // With nothing selected, the inspector shows the group zoomed into, or else what stands for the start.
  const start = scene && !onScreen.at && !onScreen.in.length ? scene.holderOf(item(scene.graph.line, 0)) : undefined;
  const subject = pending ? undefined : (target ?? start);
  const zoom = zoomInto(subject);
  const group = scene && subject?.kind === "disc" ? item(scene.discs, subject.index).group : undefined;
  const inspected = onScreen.at ?? (group ?? scene?.view.trail.at(-1))?.board.notation ?? folding.start.notation;

  // The whole map has every position, so it needs no focus, and can reveal whatever a group lacks.
  const mustSettle = !!scene && !stale && !pending && (address.reveal === "on" || !!address.focus);
  useEffect(() => {
    if (!mustSettle) return;
    const shown = target || !address.in.length ? address : zoomTo(address, [], address.at);
    go({ ...shown, at: address.at ?? address.focus, reveal: "off", focus: undefined }, { replace: true });
  });
  const side = useRef<HTMLElement>(null);
  useScrollBack(side, inspected, onScreen);
  useKeys({
    Escape: address.in.length ? () => go(zoomOut(address)) : undefined,
    g: () => document.querySelector<HTMLElement>(".graph-surface")?.focus(),
  });
  useGraphOffers(onScreen, onScreen.at && group && crumbName(group));

  return (
    <div className="explorer" data-focus-scope>
      <div className="explorer-main">
        <div className="explorer-bar map-bar">
          <Breadcrumbs trail={scene?.view.trail ?? []} />
          {stale && (
            <span className="drawing" role="status">
              Drawing…
            </span>
          )}
          {scene && <ColourMenu scene={scene} />}
          {scene && scene.graph.line.length > 1 && (
            <button
              className="quiet"
              aria-pressed={showsLine}
              onClick={() => go({ ...address, solution: showsLine ? "off" : "on" })}
            >
              {scene.graph.solves ? "Solution" : "Best play"}
            </button>
          )}
          <ViewSwitch />
        </div>
        {address.strategy && <ReachedNote link={address.strategy} />}
        <div className="explorer-pictures">
          {scene && !error ? (
            <MapView
              scene={scene}
              camera={onScreen.area}
              selected={target}
              busy={stale || pending || mustSettle}
              onSelect={(chosen, byArrowKey) => go({ ...address, at: chosen?.board.notation }, { replace: byArrowKey })}
              onActivate={(chosen) => {
                const inside = zoomInto(chosen);
                if (inside) go(inside);
                return !!inside;
              }}
              onCamera={(area) => amendPage("graph", { area })}
            />
          ) : (
            <NoMap error={error} />
          )}
        </div>
        {!address.edit && onScreen.at && (
          <SelectedPosition position={onScreen.at} step={onScreen.step} stood={group?.made} zoom={zoom} />
        )}
        <Timeline settled={!stale} />
      </div>
      {!address.edit && (
        <aside ref={side} className="side" aria-label="Inspector">
          <Inspector address={onScreen} position={inspected} stood={group?.made} links={{ zoom }} onMap />
        </aside>
      )}
    </div>
  );
}
