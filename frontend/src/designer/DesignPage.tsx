/** The designer's page, which opens a game for `DesignEditor`. */
import "./designer.css";
import { useState } from "react";
import { pack } from "../address/packing";
import { FileButton, UndoButtons, useAttempt } from "../editor/fields";
import { read } from "../editor/queries";
import { forgetUnread } from "../editor/unread";
import { CopyLink } from "../share/CopyLink";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Boundary, ProblemNotice, Waiting } from "../shell/notices";
import { readDesignAddress } from "./address";
import { BLANK } from "./design";
import { DesignEditor } from "./DesignEditor";
import { BLANK_GRID } from "./drawn/design";
import { GameMenu } from "./GameMenu";
import { useDesign } from "./queries";
import { useEdits, useUndoKeys } from "./useEdits";

const BLANKS = new Map<string, object>([
  ["blank", BLANK],
  ["blank grid", BLANK_GRID],
]);

export default function DesignPage({ parameters }: { parameters: URLSearchParams }) {
  const address = readDesignAddress(parameters);
  const { design, error } = useDesign(address.game, address.blank);
  const edits = useEdits(address, design);
  const { undo, redo } = edits;
  const [news, attempt] = useAttempt();
  const [openings, setOpenings] = useState(0);
  useTitle([design?.title, "Designer", "Statefold"].filter(Boolean).join(" · "));
  useUndoKeys(undo, redo);

  function open(game: string, saved?: string) {
    forgetUnread("game");
    setOpenings(openings + 1);
    edits.open({ game, saved, compare: undefined });
  }
  function choose(game: string, saved?: string) {
    const blank = BLANKS.get(game);
    attempt(async () => open(blank ? pack(blank) : game, saved));
  }
  const damaged = (message: string) => <ProblemNotice problem={{ code: "bad-input", message }} />;
  return (
    <div className="app designer">
      <Header tools={<CopyLink />}>
        <div className="row opening">
          <GameMenu name="Open" onChoose={choose}>
            <option value="blank grid">A blank grid, to draw moves on</option>
            <option value="blank">A blank board of points and lines</option>
          </GameMenu>
          <FileButton
            name="Upload"
            accept=".yaml,.yml,.json"
            onChoose={(file) => attempt(async () => open(pack((await read("game", file)).document)))}
          />
          <UndoButtons undo={undo} redo={redo} />
        </div>
      </Header>
      <main>
        <h1 className="unseen">Game designer</h1>
        {news}
        <Boundary about={address.game} fallback={damaged("This link does not hold a game file.")}>
          {design ? (
            <DesignEditor key={openings} address={address} design={design} edit={edits.edit} />
          ) : error ? (
            damaged(error.message)
          ) : (
            <Waiting>Opening…</Waiting>
          )}
        </Boundary>
      </main>
    </div>
  );
}
