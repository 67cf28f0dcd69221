/** The designer: rules on the left, the board in the middle, and what follows from them on the right. */
import "./designer.css";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { gameQuery } from "../api/queries";
import { FileButton, plainMessage, useAttempt, UndoButtons } from "../editor/fields";
import { read } from "../editor/queries";
import { Saving } from "../editor/Saving";
import { forgetUnread } from "../editor/unread";
import { YamlBox } from "../editor/YamlBox";
import { CopyLink, Header } from "../shell/Header";
import { useKeys, useTitle } from "../shell/hooks";
import { Boundary, ProblemNotice, Waiting } from "../shell/notices";
import { asYaml, BLANK, type Design } from "./design";
import { Drafting } from "./Drafting";
import { Size, Symmetries } from "./Facts";
import { GameMenu } from "./GameMenu";
import { RulesForm } from "./RulesForm";
import { designHref, nameToSave, useDesign, useEdits, type Whereabouts, whereaboutsOf } from "./state";
import { Trying } from "./Trying";
import { Variants } from "./Variants";

const MODES = [
  [undefined, "Draw"],
  ["moves", "Try the moves"],
  ["variants", "Compare"],
] as const;

/** The first steps from a blank board, in the words of its tools. */
function nextStep({ board, endings, capture, phases, start }: Design): string | undefined {
  const goals = endings.point_reached;
  if (Object.keys(board.points).length < 2) return "Add points to the board, or open a game to start from.";
  if (phases.includes("slide") && !board.links && !board.one_way) return "Pieces need Links to slide along.";
  if (!board.lines && (endings.line_made || capture === "line"))
    return "Add some Lines, or change the rules that need them.";
  if (!phases.includes("place") && !start) return "With no placing, the pieces need a Start.";
  return goals && !goals.first && !goals.second ? "Mark the Goals to reach." : undefined;
}

interface Props {
  where: Whereabouts;
  design: Design;
  edits: ReturnType<typeof useEdits>;
}

function Workbench({ where, design, edits: { edit, amend } }: Props) {
  const id = where.game ?? pack(design);
  const step = nextStep(design);
  const checked = useQuery({ ...gameQuery(id), enabled: !step, placeholderData: keepPreviousData });
  const fault = step ?? (checked.error && plainMessage(checked.error).replace(/^\w/, (letter) => letter.toUpperCase()));
  const game = fault ? undefined : checked.data;
  const unplayable = fault ? (
    <p className="muted advice">This needs a playable game. {fault}</p>
  ) : (
    <Waiting>Checking…</Waiting>
  );
  const line = where.line && !checked.isPlaceholderData ? where.line.split(",") : [];
  return (
    <div className="workbench">
      <section className="table" aria-label="Board">
        <nav className="segments" aria-label="What to do">
          {MODES.map(([show, name]) => (
            <Link
              key={name}
              className="button"
              to={designHref({ ...where, show })}
              aria-current={show === where.show || undefined}
            >
              {name}
            </Link>
          ))}
        </nav>
        {where.show === "moves" ? (
          game ? (
            <Trying game={game} line={line} onLine={(to) => amend({ line: to.join(",") })} />
          ) : (
            unplayable
          )
        ) : where.show === "variants" ? (
          <>
            <GameMenu name="Compare with" onChoose={(to) => amend({ compare: to === "now" ? id : to })}>
              <option value="now">This design, as it is now</option>
            </GameMenu>
            {!where.compare ? (
              <p className="muted advice">
                Choose another game, or keep this design as it is now and then change its rules.
              </p>
            ) : game ? (
              <Variants own={game} versus={where.compare} />
            ) : (
              unplayable
            )}
          </>
        ) : (
          <Drafting design={design} edit={edit} />
        )}
      </section>
      <section className="outlook" aria-label="The game so far">
        <div className="playable" aria-busy={checked.isFetching}>
          {fault ? (
            <p role={step ? "status" : "alert"} className={step ? "sentence" : "sentence fault"}>
              {fault}
            </p>
          ) : (
            <p className="sentence">{game?.rules}</p>
          )}
          {game ? (
            <Link className="button primary" to={addressOf(id)}>
              Fold it
            </Link>
          ) : (
            <button className="primary" disabled>
              Fold it
            </button>
          )}
        </div>
        {game && (
          <>
            <Saving
              kind="game"
              document={design}
              revision={where.saved}
              nameFor={nameToSave}
              onSaved={(saved) => amend({ saved })}
              onRenamed={(named) => amend({ game: pack(named) })}
            />
            <Size game={game} />
            <Symmetries game={game} />
          </>
        )}
        <YamlBox open kind="game" yaml={asYaml(design)} onChange={(document) => edit(document as Design)} />
      </section>
      <RulesForm design={design} edit={edit} outcome={fault ?? game?.rules} />
    </div>
  );
}

export default function DesignPage({ parameters }: { parameters: URLSearchParams }) {
  const where = whereaboutsOf(parameters);
  const { design, error } = useDesign(where.game);
  const edits = useEdits(where, design);
  const { undo, redo } = edits;
  const [news, attempt] = useAttempt();
  const [openings, setOpenings] = useState(0);
  useTitle([design?.title, "Designer", "Statefold"].filter(Boolean).join(" · "));
  useKeys({ z: undo, y: redo });
  const shortcut = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, target } = event;
    const typing = target instanceof Element && target.matches("input:not([type=checkbox]), textarea");
    if (key.toLowerCase() !== "z" || !(ctrlKey || metaKey) || typing) return;
    // The browser would also undo the last thing typed, wherever that was.
    event.preventDefault();
    (shiftKey ? redo : undo)?.();
  });
  useEffect(() => {
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, []);

  function open(game: string, saved?: string) {
    forgetUnread("game");
    setOpenings(openings + 1);
    edits.open({ game, saved, compare: undefined });
  }
  const damaged = (message: string) => <ProblemNotice problem={{ code: "bad-input", message }} />;
  return (
    <div className="app designer">
      <Header tools={<CopyLink />}>
        <div className="row opening">
          <GameMenu
            name="Open"
            onChoose={(game, saved) => attempt(async () => open(game === "blank" ? pack(BLANK) : game, saved))}
          >
            <option value="blank">A blank board</option>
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
        <Boundary about={where.game} fallback={damaged("This link does not hold a game file.")}>
          {design ? (
            <Workbench key={openings} where={where} design={design} edits={edits} />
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
