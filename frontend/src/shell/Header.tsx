import { type ReactNode, useState } from "react";
import { type Address, openPage, toGraph } from "../address/address";
import { amend, go, Link } from "../address/navigation";
import { isPacked } from "../address/packing";
import { withSymmetry } from "../address/symmetry";
import type { Folding, Game, Symmetry } from "../api/types";
import { circle } from "../drawing/shapes";
import { Svg } from "../drawing/svg";
import { showsMap } from "../map/controls";
import { published } from "../published/contents";
import { PublishedTabs } from "../published/PublishedTabs";
import { CopyLink } from "../share/CopyLink";
import { sharing } from "../share/opening";
import { ShareDialog } from "../share/ShareDialog";
import { wholeView } from "../strategy/addresses";
import { Dialog } from "./Dialog";
import { DownloadDialog } from "./downloads";
import { Embedding } from "./Embedding";
import { GameOptions } from "./families";
import { useKeys } from "./hooks";
import { SignIn } from "./SignIn";
import { switchTheme } from "./theme";

const KEYS: [string[], string][] = [
  [["[", "]"], "Previous or next step"],
  [["P"], "Play or pause the steps"],
  [["/"], "Find a position"],
  [["G"], "Go to the graph, to use the keys below"],
  [["←", "↑", "↓", "→"], "Move between positions or pools; with Shift, pan"],
  [["Enter"], "Zoom into the selected group"],
  [["Esc"], "Zoom out"],
  [["E", "F"], "Expand the group by one level, or fully"],
  [["C"], "Collapse it again"],
  [["+", "−", "0"], "Closer, farther, fit"],
  [["Z", "Y"], "Undo or redo, in the editor"],
  [["Z", "H"], "Undo, and hints, in play"],
  [["N", "B"], "Next or back, on a tour"],
  [["L", "D"], "Copy the link; download"],
];

function ThemeButton() {
  const half = [
    { d: circle({ x: 8, y: 8 }, 6.5), stroke: "muted", width: 1.5 },
    { d: "M8 1.5a6.5 6.5 0 0 1 0 13z", fill: "muted" },
  ] as const;
  return (
    <button
      className="quiet icon"
      aria-label="Switch between light and dark"
      title="Light or dark"
      onClick={switchTheme}
    >
      <Svg shapes={[...half]} box={{ x: 0, y: 0, width: 16, height: 16 }} />
    </button>
  );
}

export function Header({ children, tools }: { children?: ReactNode; tools?: ReactNode }) {
  return (
    <header className="top">
      <Link className="brand" to={published?.link ?? "/"}>
        <img src={document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href} alt="" />
        Statefold
      </Link>
      {children}
      <div className="tools">
        <SignIn />
        <ThemeButton />
        {tools}
      </div>
    </header>
  );
}

function GameTools({ address, game, onMap }: { address: Address; game: Game; onMap: boolean }) {
  const [dialog, setDialog] = useState<"download" | "keys">();
  const close = () => setDialog(undefined);
  const isSharing = sharing.useValue();
  function openShare() {
    close();
    sharing.set(true);
  }
  const share = published ? undefined : openShare;
  const find = () => amend({ find: "" });
  useKeys({ "/": find, "?": () => setDialog("keys"), d: () => setDialog("download") });
  return (
    <>
      <button
        className="quiet icon keyboard"
        aria-label="Keyboard shortcuts"
        title="Keyboard shortcuts (?)"
        onClick={() => setDialog("keys")}
      >
        ?
      </button>
      <button className="quiet" onClick={find}>
        <span>
          Find<span className="wide"> a position</span>
        </span>
        <kbd className="wide" aria-hidden>
          /
        </kbd>
      </button>
      <button className="quiet" onClick={() => setDialog("download")}>
        Download
      </button>
      {share && (
        <button className="quiet" onClick={share}>
          Share
        </button>
      )}
      <CopyLink share={share} />
      {isSharing && <ShareDialog address={address} game={game} onMap={onMap} onClose={() => sharing.set(false)} />}
      {dialog === "download" && (
        <DownloadDialog prefix={game.name} onClose={close}>
          <Embedding address={address} share={share} />
        </DownloadDialog>
      )}
      {dialog === "keys" && (
        <Dialog title="Keyboard shortcuts" onClose={close}>
          <dl className="keys">
            {KEYS.map(([keys, meaning]) => [
              <dt key="keys">
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>,
              <dd key="meaning">{meaning}</dd>,
            ])}
          </dl>
        </Dialog>
      )}
    </>
  );
}

interface GameHeaderProps {
  address: Address;
  game: Game;
  games: Game[];
  folding?: Folding;
}

export function GameHeader({ address, game, games, folding }: GameHeaderProps) {
  const tools = <GameTools address={address} game={game} onMap={!!folding && showsMap(address, folding)} />;
  if (published)
    return (
      <Header tools={tools}>
        <PublishedTabs address={address} title={game.title} />
      </Header>
    );
  const gallery: Address = { ...openPage(address, "gallery"), scope: address.step ? "made" : "positions" };
  const current = {
    graph: address.edit ? "Patterns" : "Graph",
    gallery: "Galleries",
    guide: "Guide",
    strategy: "Strategy",
    play: "Play",
    learners: "Learners",
  }[address.page];
  const forced = !!folding && folding.symmetry !== address.symmetry;
  const hasSymmetryMenu = game.drawing.players === 2 && !game.traits.includes("graph");
  const graph = toGraph(address);
  const options = "options" in address ? address.options : undefined;
  const tab = (name: string, to: Address) => (
    <Link to={name === current ? address : to} aria-current={name === current ? "page" : undefined}>
      {name}
    </Link>
  );
  return (
    <Header tools={tools}>
      <div className="space">
        <select
          aria-label="Game"
          value={address.game}
          onChange={(event) =>
            go({
              ...openPage(address, address.page === "guide" ? "guide" : "graph"),
              strategy: undefined,
              own: undefined,
              own_saved: undefined,
              view_as: undefined,
              game: event.target.value,
              from: undefined,
              recipe:
                game.recipe === games.find(({ id }) => id === event.target.value)?.recipe ? address.recipe : "default",
              step: 0,
              compare: undefined,
              tour: undefined,
              stop: 0,
            })
          }
        >
          <GameOptions games={games} />
        </select>
        <select
          hidden={!hasSymmetryMenu}
          aria-label="Symmetry"
          title="Whether boards that mirror each other count as one"
          value={forced ? "off" : address.symmetry}
          disabled={forced}
          onChange={async (event) => go(await withSymmetry(address, event.target.value as Symmetry))}
        >
          <option value="on">Symmetry on</option>
          <option value="simple">Turns and flips</option>
          <option value="off">Symmetry off</option>
        </select>
        {address.recipe !== "default" && (
          <span className="chip">
            {isPacked(address.recipe) ? "your recipe" : address.recipe.slice(0, 30)}
            {forced && hasSymmetryMenu && ", on real positions"}
            <Link
              to={{ ...openPage(address, "graph"), recipe: "default", step: 0, saved: undefined, slot: undefined }}
              aria-label="Use the default recipe"
              title="Use the default recipe"
            >
              ✕
            </Link>
          </span>
        )}
        {address.strategy && (
          <span className="chip">
            one strategy
            <Link to={wholeView(address)} aria-label="Show the whole game" title="Show the whole game">
              ✕
            </Link>
          </span>
        )}
        {address.from && (
          <span className="chip">
            from <code>{address.from.slice(0, 40)}</code>
            <Link
              to={{ ...openPage(address, "graph"), from: undefined, step: 0 }}
              aria-label="Start from the beginning"
              title="Start from the beginning"
            >
              ✕
            </Link>
          </span>
        )}
      </div>
      <nav className="tabs" aria-label="Pages">
        {tab("Graph", { ...graph, edit: undefined, picked: undefined })}
        {tab("Galleries", gallery)}
        {tab("Patterns", { ...graph, edit: "pattern", panels: "off" })}
        {tab("Guide", openPage(address, "guide"))}
        {game.has_measures && tab("Strategy", openPage(address, "strategy"))}
        {game.drawing.players > 0 &&
          tab("Play", {
            ...openPage(address, "play"),
            step: 0,
            options,
          })}
        {game.drawing.players === 2 &&
          tab("Learners", {
            ...openPage(address, "learners"),
            learner: game.designed && !address.from ? "hoyle" : "concepts",
            options,
          })}
        {game.has_game_file && <Link to={`/design#game=${game.id}`}>Rules</Link>}
        {game.traits.includes("graph") && <Link to={`/import?graph=${game.id}`}>Import</Link>}
      </nav>
    </Header>
  );
}
