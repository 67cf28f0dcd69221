/** Choosing between the map and the layers, and what colours the map. */
import { type Address, openPage } from "../address/address";
import { go, Link } from "../address/navigation";
import { resetGraph } from "../address/transitions";
import { problemOf } from "../api/client";
import type { Folding } from "../api/types";
import { useOpened } from "../shell/context";
import { ErrorNotice, Studying } from "../shell/notices";
import { capital } from "../text/words";
import { MAP_STUDY } from "./queries";
import type { MapScene } from "./scene";
import "./map.css";

/** Whether an address asks for something that only the layers show. */
function needsLayers(address: Address): boolean {
  if (address.page !== "graph") return false;
  const { edit, camera, open, full, panels, stage, pool, pick, by, lookahead } = address;
  const namesPool = stage || pool.length || pick.length || by;
  return !!(edit || camera || open.length || full.length || namesPool) || panels === "on" || lookahead !== undefined;
}

/** Play needs a map of the whole space, and only the layers light a pattern's matches. */
function offersMap(address: Address, { first_map_step: first }: Folding): boolean {
  return address.page === "play" ? first === 0 : first !== null && address.edit !== "pattern";
}

export function showsMap(address: Address, folding: Folding): boolean {
  if (!address.view_as) return folding.opens_on_map && !needsLayers(address);
  // A link that asks for a map of too large a space is told why there is none.
  const isRefused = address.page === "graph" && folding.first_map_step === null;
  return address.view_as === "map" && (offersMap(address, folding) || isRefused);
}

export function ViewSwitch() {
  const { address, folding } = useOpened();
  const onMap = showsMap(address, folding);
  if (!offersMap(address, folding) && !onMap) return null;
  return (
    <nav className="segments view-switch" aria-label="Draw as">
      <Link className="button" to={{ ...address, view_as: "map" }} aria-current={onMap || undefined}>
        Map
      </Link>
      <Link className="button" to={{ ...address, view_as: "layers" }} aria-current={!onMap || undefined}>
        Layers
      </Link>
    </nav>
  );
}

/** Where the folding has no regions, choosing them changes the recipe. */
export function ColourMenu({ scene }: { scene: MapScene }) {
  const { address, folding } = useOpened();
  const { colourings } = scene.graph;
  const offersRegions =
    folding.first_map_step === 0 && address.recipe !== "regions" && !colourings.some(({ name }) => name === "region");
  function choose(name: string) {
    const next = { ...address, colour_by: name };
    if (name !== "region" || !offersRegions) return go(next);
    const regions = { ...next, recipe: "regions", step: 0 };
    go(regions.page === "graph" ? { ...regions, ...resetGraph(0) } : regions);
  }
  return (
    <label className="colour-menu">
      <span>Colour by</span>
      <select value={scene.colours.name} onChange={({ target }) => choose(target.value)}>
        {[...colourings, ...(offersRegions ? [{ name: "region", title: "Region (changes the recipe)" }] : [])].map(
          ({ name, title }) => (
            <option key={name} value={name}>
              {capital(title)}
            </option>
          ),
        )}
      </select>
    </label>
  );
}

/** In place of a map that is on its way, or cannot be had. */
export function NoMap({ error }: { error: Error | null }) {
  const { address, space, folding } = useOpened();
  if (!error) {
    return (
      <div className="map-waiting">
        <Studying work={{ ...space, study: MAP_STUDY }}>Drawing the map…</Studying>
      </div>
    );
  }
  if (!["too-large", "needs-smaller-space"].includes(problemOf(error).code))
    return <ErrorNotice error={error} address={address} />;
  return (
    <section className="notice" role="alert">
      <h2>Too large for a map</h2>
      <p>{error.message}</p>
      <p className="row">
        <Link className="button primary" to={{ ...address, view_as: "layers" }}>
          Show the layers
        </Link>
        {!!folding.first_map_step && (
          <Link className="button" to={{ ...openPage(address, "graph"), step: folding.first_map_step }}>
            Map step {folding.first_map_step}
          </Link>
        )}
      </p>
    </section>
  );
}
