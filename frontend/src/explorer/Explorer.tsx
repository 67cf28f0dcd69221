import { useEffect, useMemo, useRef } from "react";
import { type GraphAddress, openPage, sceneOf } from "../address/address";
import { amendPage, go, Link } from "../address/navigation";
import { focusOn, groupName, isLarge, zoomOut } from "../address/transitions";
import { item } from "../api/types";
import { useTrial } from "../editor/queries";
import { prepareLayouts } from "../graph/arrange";
import type { Figure } from "../graph/figure";
import { GraphView } from "../graph/GraphView";
import { figureSheet } from "../graph/sheet";
import { useFigure } from "../graph/useFigure";
import { Inspector } from "../inspector/Inspector";
import { LookaheadMenu } from "../inspector/Offence";
import { ViewSwitch } from "../map/controls";
import { Overview } from "../overview/Overview";
import { StagePanel } from "../overview/StagePanel";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { useHeld, useKeys } from "../shell/hooks";
import { ErrorNotice, Waiting } from "../shell/notices";
import { ReachedMenu, ReachedNote } from "../strategy/Reached";
import { Timeline } from "../timeline/Timeline";
import { Breadcrumbs } from "./Breadcrumbs";
import { useGraphOffers } from "./exports";
import { useReveal, useScrollBack } from "./following";
import { beyond, collapseOf, type GroupLinks, linksOf } from "./groups";
import { HiddenFocus } from "./HiddenFocus";
import { Panels } from "./Panels";
import { SelectedPosition, SelectedStage } from "./SelectionBar";
import "./explorer.css";

/** The nodes to light: the example being chosen, or else the matches of the pattern being edited. */
function useGlowing(figure?: Figure) {
  const { address, space, folding } = useOpened("graph");
  const { step, focus } = address;
  const among = isLarge(folding, step) ? (figure?.picture.nodes.slice(0, 1000).map(({ id }) => id) ?? []) : [];
  const { data: trial } = useTrial(space, address, among);
  const { picked } = address;
  // Failing both, the focus is lit while the selection is not drawn, as at the cut that hid it.
  const lit = picked ?? trial?.lit;
  const litFocus = !lit && focus && figure?.picture.line.length === 0 ? figure.picture.ids[focus] : undefined;
  const glowing = useMemo(() => {
    const names = new Set(litFocus ? [litFocus] : lit);
    return new Set(
      figure?.picture.nodes.flatMap(({ id, board }, i) => (names.has(id) || names.has(board.notation) ? [i] : [])),
    );
  }, [figure, lit, litFocus]);
  return { glowing, litFocus };
}

function ExplorerBar({ figure, overview, stale }: { figure?: Figure; overview: boolean; stale: boolean }) {
  const { address, game, folding } = useOpened("graph");
  const { full } = address;
  const panels = address.panels === "on";
  return (
    <div className="explorer-bar">
      <Breadcrumbs trail={figure?.picture.trail ?? []} />
      {stale && (
        <span className="drawing" role="status">
          Drawing…
        </span>
      )}
      {(!!figure?.picture.clusters.length || (address.in.length > 0 && full.length > 0)) && (
        <Link className="button quiet" to={{ ...address, open: [], full: [], closed: [], camera: undefined }}>
          Collapse all
        </Link>
      )}
      {!address.strategy && <ReachedMenu />}
      {!overview && !address.strategy && <LookaheadMenu name="Offence" off />}
      {overview ? (
        <Link className="button primary" to={focusOn(address, folding.start.notation)}>
          Browse from {game.many_starts && !address.from ? "a" : "the"} start
        </Link>
      ) : (
        <button
          className="quiet"
          aria-pressed={panels}
          title="Show the selected group's contents beside the view"
          onClick={() => go({ ...address, panels: panels ? "off" : "on", part: undefined, camera: undefined })}
        >
          Side by side
        </button>
      )}
      <ViewSwitch />
    </div>
  );
}

export function Explorer() {
  const { address, space, game, folding } = useOpened("graph");
  const { step, focus, picked } = address;
  const overview = isLarge(folding, step) && !focus && !address.in.length;
  const scene = overview ? undefined : sceneOf(address);
  const { data: figure, error, isPlaceholderData: stale } = useFigure(space, scene, game.drawing, folding.labels);
  // Until the next figure is ready, everything goes on describing the one on screen.
  const onScreen = useHeld(address, !stale);
  const browsing = !!focus && !address.in.length;

  const { glowing, litFocus } = useGlowing(figure);

  // With nothing selected, the inspector shows the top of the picture.
  const index = figure && (onScreen.at ? figure.picture.line.at(-1) : 0);
  const node = index === undefined ? undefined : figure?.node(index);
  // A merged or contracted node that is open is drawn only as its members.
  const dissolved = figure?.picture.clusters.findIndex(({ id }) => id === onScreen.at) ?? -1;
  const around = figure && dissolved >= 0 ? { collapse: collapseOf(onScreen, figure, dissolved) } : {};
  const links: GroupLinks = figure && index !== undefined ? linksOf(onScreen, figure, index) : around;
  const inspected = node?.board.notation ?? onScreen.at;
  useReveal(overview ? false : figure && !stale ? index !== undefined || dissolved >= 0 : undefined);
  const side = useRef<HTMLElement>(null);
  useScrollBack(side, inspected ?? onScreen.stage, onScreen);
  const follow = (to?: GraphAddress) => to && (() => go(to));
  const outward = address.in.length ? zoomOut(address) : focus ? openPage(address, "graph") : undefined;
  useKeys({
    e: follow(links.open),
    f: follow(links.full),
    c: follow(links.collapse),
    Escape: follow(outward),
    g: () => document.querySelector<HTMLElement>(".graph-surface")?.focus(),
  });
  useEffect(() => {
    const timer = setTimeout(prepareLayouts, 600);
    return () => clearTimeout(timer);
  }, []);
  useOffers(
    figure && {
      title: "This view",
      name: `step-${step}`,
      sheet: () => figureSheet(figure, `${game.title}, ${item(folding.steps, step).name}`),
    },
  );
  const group = node?.made ? groupName(node.board.notation, node.made) : undefined;
  useGraphOffers(onScreen, onScreen.at && group);

  function select(within: Figure, chosen: number | undefined, walked = false) {
    const target = chosen === undefined ? undefined : within.node(chosen);
    const next = { ...address, at: target?.board.notation, part: undefined };
    if (picked && target && !walked) {
      const others = picked.filter((name) => name !== target.id && name !== target.board.notation);
      return go(
        { ...next, picked: others.length < picked.length ? others : [...picked, target.id] },
        { replace: true },
      );
    }
    // Around a focus, a click moves on, as does an arrow key that reaches the top.
    const moves = browsing && target && target.cluster < 0 && (!walked || chosen === 0);
    go(moves && next.at !== focus ? focusOn(address, target.board.notation) : next, { replace: walked });
  }

  function activate(within: Figure, chosen: number) {
    const { zoom } = linksOf(address, within, chosen);
    if (zoom) go(zoom);
    else if (within.node(chosen).more) go(beyond(address, within, chosen));
  }

  if (error) return <ErrorNotice error={error} address={address} />;
  const panels = address.panels === "on" && !overview;
  return (
    <div className="explorer" data-focus-scope aria-busy={address.reveal === "on"}>
      <div className="explorer-main">
        <ExplorerBar figure={figure} overview={overview} stale={stale} />
        {address.strategy && <ReachedNote link={address.strategy} />}
        {focus && browsing && <HiddenFocus focus={focus} />}
        <div className="explorer-pictures">
          {overview ? (
            <Overview />
          ) : figure ? (
            <GraphView
              name="The graph"
              figure={figure}
              view={onScreen.camera}
              busy={stale}
              glowing={glowing}
              glowingName={litFocus && "In focus"}
              select={(chosen, walked) => select(figure, chosen, walked)}
              activate={activate}
              more={(chosen) => go(beyond(address, figure, chosen))}
              collapse={(cluster) => go(collapseOf(address, figure, cluster))}
              camera={(camera) => amendPage("graph", { camera })}
            />
          ) : (
            <Waiting>Drawing the graph…</Waiting>
          )}
          {panels && <Panels group={group} />}
        </div>
        {!address.edit && onScreen.at && inspected && (
          <SelectedPosition position={inspected} step={onScreen.step} stood={node?.made} zoom={links.zoom} />
        )}
        {!address.edit && overview && !address.at && address.stage && <SelectedStage stage={address.stage} />}
        <Timeline settled={!stale} />
      </div>
      {!address.edit && (
        <aside ref={side} className="side" aria-label="Inspector">
          {inspected && (figure || overview) ? (
            <Inspector address={onScreen} position={inspected} stood={node?.made} links={links} figure={figure} />
          ) : overview ? (
            <StagePanel />
          ) : (
            <Waiting>Looking…</Waiting>
          )}
        </aside>
      )}
    </div>
  );
}
