/** The script of the file that `statefold guide --output` writes. It draws the guide from the data beside it. */
import "../shell/theme.css";
import "../shell/base.css";
import "../shell/shell.css";
import { createRoot } from "react-dom/client";
import { addressOf, spaceOf } from "../address/address";
import { HasServer } from "../address/navigation";
import type { Folding, Game, Schemas } from "../api/types";
import { OpenedContext } from "../shell/context";
import { followTheme } from "../shell/theme";
import { GuideArticle, titleOf } from "./GuideArticle";
import { HowToPlay } from "./HowToPlay";

interface Contents {
  game: Game;
  folding: Folding;
  overview: Schemas["Overview"];
  tutorials: Schemas["Tutorials"];
}

const { game, folding, overview, tutorials }: Contents = JSON.parse(
  document.getElementById("contents")?.textContent ?? "",
);
const address = addressOf(game.id, "guide");

followTheme();
document.title = titleOf(game);
createRoot(document.getElementById("root") as HTMLElement).render(
  <HasServer value={false}>
    <OpenedContext value={{ address, space: spaceOf(address), game, games: [game], folding }}>
      <main className="guide-page">
        <GuideArticle
          overview={overview}
          tutorials={tutorials.tutorials}
          howToPlay={<HowToPlay tutorials={tutorials} />}
        />
      </main>
    </OpenedContext>
  </HasServer>,
);
