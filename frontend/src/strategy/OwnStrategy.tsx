/** "Test your own rule of thumb": the person's rules, beside their proof or the game that beats them. */
import { amendPage } from "../address/navigation";
import { pack } from "../address/packing";
import { useUndoKeys } from "../designer/useEdits";
import { FileButton, LateInput, UndoButtons, useAttempt } from "../editor/fields";
import { read, revisionOf } from "../editor/queries";
import { SavedList } from "../editor/SavedList";
import { Saving } from "../editor/Saving";
import { useOpened } from "../shell/context";
import { ProblemNotice } from "../shell/notices";
import { type Aim, alone, NEW_FILE, type Strategy, type StrategyFile, strategyFor, withStrategy } from "./document";
import { LearntBoards } from "./LearntBoards";
import { type Search, searchLink } from "./links";
import { aimInWords } from "./parts";
import { RuleList } from "./RuleList";
import { commitFile, useOwnStrategy } from "./useOwnStrategy";
import { Verdict, VerdictInBrief } from "./Verdict";

function Filing({ file, search }: { file: StrategyFile; search: Search }) {
  const { address, game } = useOpened("strategy");
  const [news, attempt] = useAttempt();
  function open(opened: StrategyFile, revision?: string) {
    const { player } = strategyFor(opened, search.player) ?? opened.strategies[0] ?? search;
    const name = opened.name ?? NEW_FILE.name;
    commitFile({ ...opened, name }, { own_saved: revision, search: searchLink({ ...search, player }) });
  }
  return (
    <details className="filing">
      <summary>Save, download or open</summary>
      <div>
        <label className="row">
          Name <LateInput value={file.name} onChange={(name) => commitFile({ ...file, name: name || file.name })} />
        </label>
        <Saving
          kind="strategy"
          document={{ ...file, game: game.name }}
          revision={address.own_saved}
          onSaved={(own_saved) => amendPage("strategy", { own_saved })}
          onRenamed={(renamed) => amendPage("strategy", { own: pack(renamed) })}
        />
        <div className="row">
          <FileButton
            name="Open a file"
            accept=".yaml,.yml,.json"
            onChoose={(chosen) => attempt(async () => open((await read("strategy", chosen)).document))}
          />
          <button className="quiet" onClick={() => open(NEW_FILE)}>
            Start again from nothing
          </button>
        </div>
        {news}
        <SavedList kind="strategy" game={game.name} onOpen={(entry) => open(entry.document, revisionOf(entry))} />
      </div>
    </details>
  );
}

export function OwnStrategy({ search, aim }: { search: Search; aim: Aim }) {
  const { address, game } = useOpened("strategy");
  const { file, undo, redo } = useOwnStrategy(address);
  useUndoKeys(undo, redo);
  if (!file) {
    const message = "What this link carries is not a strategy.";
    return <ProblemNotice problem={{ code: "bad-input", message, field: "own" }} address={address} />;
  }
  const { player } = search;
  const strategy = strategyFor(file, player) ?? { player, aim };
  const { boards = [] } = strategy;
  const change = (changed: Strategy, names = file.names) => commitFile({ ...withStrategy(file, changed), names });
  return (
    <>
      <div className="row own-head">
        <h2>Your rules to {aimInWords(game.drawing, player, strategy.aim)}</h2>
        <span>
          <UndoButtons undo={undo} redo={redo} />
        </span>
      </div>
      <div className="own-columns">
        <section className="strategy-card" aria-label="Your strategy">
          <VerdictInBrief file={file} strategy={strategy} />
          <p className="muted">
            Each step keeps only the moves that pass it, unless none does. After every change, Statefold tries your
            rules against every reply.
          </p>
          <RuleList key={player} strategy={strategy} names={file.names ?? {}} onChange={change} />
          <LearntBoards
            source={alone(file, strategy)}
            total={boards.length}
            onDrop={(index) => change({ ...strategy, boards: boards.toSpliced(index, 1) })}
          />
          {boards.length > 1 && (
            <div className="row">
              <button onClick={() => change({ ...strategy, boards: [] })}>Drop all the boards</button>
            </div>
          )}
        </section>
        <Verdict file={file} strategy={strategy} search={search} onMended={change} />
        <Filing file={withStrategy(file, strategy)} search={search} />
      </div>
    </>
  );
}
