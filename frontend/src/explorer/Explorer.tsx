import { useEffect, useMemo, useRef } from "react";
import type { GraphAddress } from "../address/address";
import { amendPage, go, Link } from "../address/navigation";
import { focusOn, groupName, isLarge, isPooled, zoomOut } from "../address/transitions";
import { type Folding, item } from "../api/types";
import { useTrial } from "../editor/queries";
import { prepareLayouts } from "../graph/arrange";
import type { Figure } from "../graph/figure";
import { GraphView } from "../graph/GraphView";
import { figureSheet } from "../graph/sheet";
import { Inspector } from "../inspector/Inspector";
import { LookaheadMenu } from "../inspector/Offence";
import { ViewSwitch } from "../map/controls";
import { intoPool, outOfPool } from "../pools/addresses";
import { poolActions } from "../pools/actions";
import { PoolControls, PoolProgress } from "../pools/PoolControls";
import { PoolPanel } from "../pools/PoolPanel";
import { usePoolOffers } from "../pools/exports";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { useKeys } from "../shell/hooks";
import { ErrorNotice, Waiting } from "../shell/notices";
import { ReachedMenu, ReachedNote } from "../strategy/Reached";
import { Timeline } from "../timeline/Timeline";
import { Breadcrumbs } from "./Breadcrumbs";
import { useGraphOffers } from "./exports";
import { useReveal, useScrollBack } from "./following";
import { beyond, collapseOf, type GroupLinks, linksOf } from "./groups";
import { HiddenFocus } from "./HiddenFocus";
import { Panels } from "./Panels";
import { SelectedPool, SelectedPosition } from "./SelectionBar";
import { type Shown, useShown } from "./useShown";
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

/** One level out: of a group, of a position's surroundings, or of a pool. */
function outward(address: GraphAddress, folding: Folding): GraphAddress | undefined {
  if (address.in.length) return zoomOut(address);
  if (address.focus) return outOfPool(address, address.pool.length);
  return address.pool.length && isLarge(folding, address.step) ? outOfPool(address) : undefined;
}

function ExplorerBar({ shown: { figure, pooled, pools, stale } }: { shown: Shown }) {
  const { address, game, folding } = useOpened("graph");
  const { full } = address;
  const panels = address.panels === "on";
  return (
    <div className="explorer-bar">
      <Breadcrumbs trail={figure?.picture.trail ?? []} pools={pools.trail} />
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
      {pools.isShown && pools.graph && <PoolControls graph={pools.graph} />}
      {!address.strategy && <ReachedMenu />}
      {!pooled && !address.strategy && <LookaheadMenu name="Offence" off />}
      {pooled ? (
        !address.pool.length && (
          <Link className="button primary" to={focusOn(address, folding.start.notation)}>
            Browse from {game.many_starts && !address.from ? "a" : "the"} start
          </Link>
        )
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
  const { address, game, folding } = useOpened("graph");
  const { step, focus, picked } = address;
  const shown = useShown();
  const { figure, pooled, pools, onScreen, stale, error } = shown;
  const browsing = !!focus && !address.in.length;

  const { glowing, litFocus } = useGlowing(figure);

  // With nothing selected, the inspector shows the pool zoomed into, or else the top of the picture.
  const top = isPooled(onScreen, folding) ? undefined : 0;
  const index = figure && (onScreen.at ? figure.picture.line.at(-1) : top);
  const node = index === undefined ? undefined : figure?.node(index);
  // A merged or contracted node that is open is drawn only as its members.
  const dissolved = figure?.picture.clusters.findIndex(({ id }) => id === onScreen.at) ?? -1;
  const around = figure && dissolved >= 0 ? { collapse: collapseOf(onScreen, figure, dissolved) } : {};
  const links: GroupLinks = figure && index !== undefined ? linksOf(onScreen, figure, index) : around;
  const inspected = node?.board.notation ?? onScreen.at;
  useReveal((figure ?? pooled) && !stale ? index !== undefined || dissolved >= 0 : undefined);
  const pool = pooled?.selectedPool;
  const side = useRef<HTMLElement>(null);
  useScrollBack(side, inspected ?? pool?.path.join(), onScreen);
  const follow = (to?: GraphAddress) => to && (() => go(to));
  useKeys({
    e: follow(links.open),
    f: follow(links.full),
    c: follow(links.collapse),
    Escape: follow(outward(address, folding)),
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
  usePoolOffers(pooled);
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
  const panels = address.panels === "on" && !pooled;
  return (
    <div className="explorer" data-focus-scope aria-busy={address.reveal === "on"}>
      <div className="explorer-main">
        <ExplorerBar shown={shown} />
        {address.strategy && <ReachedNote link={address.strategy} />}
        {focus && browsing && <HiddenFocus focus={focus} />}
        <div className="explorer-pictures">
          {pools.unfinished && <PoolProgress {...pools.unfinished} />}
          {pooled ? (
            <GraphView
              name="The pools"
              figure={pooled}
              view={onScreen.camera}
              busy={stale}
              {...poolActions(onScreen, pooled)}
            />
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
        {!address.edit && !onScreen.at && pool && <SelectedPool pool={pool} zoom={intoPool(onScreen, pool.path)} />}
        <Timeline settled={!stale} />
      </div>
      {!address.edit && (
        <aside ref={side} className="side" aria-label="Inspector">
          {inspected && (figure ?? pooled) ? (
            <Inspector address={onScreen} position={inspected} stood={node?.made} links={links} figure={figure} />
          ) : (figure ?? pooled) ? (
            <PoolPanel address={onScreen} figure={pooled} />
          ) : (
            <Waiting>Looking…</Waiting>
          )}
        </aside>
      )}
    </div>
  );
}
