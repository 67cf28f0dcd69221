/** Rules on the left, the board in the middle, and what follows from them on the right. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { addressOf } from "../address/address";
import { Link } from "../address/navigation";
import { pack } from "../address/packing";
import { gameQuery } from "../api/queries";
import type { Game } from "../api/types";
import { plainMessage } from "../editor/fields";
import { Saving } from "../editor/Saving";
import { YamlBox } from "../editor/YamlBox";
import { Waiting } from "../shell/notices";
import { capital } from "../text/words";
import { amendDesign, type DesignAddress, designHref } from "./address";
import { BoardEditor } from "./BoardEditor";
import { type AnyDesign, asYaml, type Design } from "./design";
import { type DrawnDesign, faultInWords, isDrawn, nextDrawnStep } from "./drawn/design";
import { DrawnRules } from "./drawn/DrawnRules";
import { StartPainter } from "./drawn/StartPainter";
import { Size, Symmetries } from "./Facts";
import { GameMenu } from "./GameMenu";
import { nameToSave } from "./queries";
import { compareHref } from "../compare/address";
import { RulesForm } from "./RulesForm";
import { TestPlay } from "./TestPlay";
import type { Editing } from "./useEdits";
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

/** The server's reading of a design: a playable `game`, or else what is wrong. It is empty until the first reply. */
interface Check {
  game?: Game;
  fault?: string;
  /** True if the fault is only that the design is unfinished. */
  unfinished: boolean;
  fetching: boolean;
  /** True while `game` is that of an earlier design. */
  stale: boolean;
}

function useCheck(id: string, design: AnyDesign): Check {
  const step = isDrawn(design) ? nextDrawnStep(design) : nextStep(design);
  const query = useQuery({ ...gameQuery(id), enabled: !step, placeholderData: keepPreviousData });
  const fault = step ?? (query.error ? capital(faultInWords(plainMessage(query.error))) : undefined);
  const game = fault ? undefined : query.data;
  return { game, fault, unfinished: !!step, fetching: query.isFetching, stale: query.isPlaceholderData };
}

const NeedsGame = ({ fault }: Check) =>
  fault ? <p className="muted advice">This needs a playable game. {fault}</p> : <Waiting>Checking…</Waiting>;

interface Props extends Editing<AnyDesign> {
  address: DesignAddress;
  /** The design as the API names a game. */
  id: string;
  check: Check;
}

const DrawTab = ({ design, edit }: Props) =>
  isDrawn(design) ? <StartPainter design={design} edit={edit} /> : <BoardEditor design={design} edit={edit} />;

function MovesTab({ address, check }: Props) {
  if (!check.game) return <NeedsGame {...check} />;
  const line = address.line && !check.stale ? address.line.split(",") : [];
  return <TestPlay game={check.game} line={line} onLine={(to) => amendDesign({ line: to.join(",") })} />;
}

const CompareTab = ({ address, id, check }: Props) => (
  <>
    <GameMenu name="Compare with" onChoose={(to) => amendDesign({ compare: to === "now" ? id : to })}>
      <option value="now">This design, as it is now</option>
    </GameMenu>
    {!address.compare ? (
      <p className="muted advice">
        Choose another game, or keep this design as it is now and then change its rules. You can also{" "}
        <Link to={compareHref({ first: id })}>set it beside a level, a file or a graph</Link>.
      </p>
    ) : check.game ? (
      <Variants own={check.game} versus={address.compare} />
    ) : (
      <NeedsGame {...check} />
    )}
  </>
);

/** On a narrow screen, where the rest of the page is out of sight, the rules in words are repeated at its foot. */
function Rules({ address, id, design, edit, check }: Props) {
  /** With its first move, a design can be played, and so test play takes the board's place. */
  function editMoves(changed: DrawnDesign) {
    edit(changed);
    const isFirst = isDrawn(design) && !design.moves.length && changed.moves.length > 0;
    if (isFirst && !address.show) amendDesign({ show: "moves" });
  }
  return (
    <section className="rules" aria-label="Rules">
      {isDrawn(design) ? (
        <DrawnRules design={design} edit={editMoves} game={check.game && !check.stale ? id : undefined} />
      ) : (
        <RulesForm design={design} edit={edit} />
      )}
      <p className="outcome" aria-hidden>
        {check.fault ?? check.game?.rules}
      </p>
    </section>
  );
}

/** The rules in words, what follows from them, and the file. */
function Summary({ address, id, design, edit, check: { game, fault, unfinished, fetching } }: Props) {
  return (
    <section className="game-summary" aria-label="The game so far">
      <div className="playable" aria-busy={fetching}>
        {fault ? (
          <p role={unfinished ? "status" : "alert"} className={unfinished ? "sentence" : "sentence fault"}>
            {fault}
          </p>
        ) : (
          <p className="sentence">{game?.rules}</p>
        )}
        {game ? (
          <Link className="button primary" to={addressOf(id)} title="Solve it, and see who wins and why">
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
            revision={address.saved}
            nameFor={nameToSave}
            onSaved={(saved) => amendDesign({ saved })}
            onRenamed={(named) => amendDesign({ game: pack(named) })}
          />
          <Size game={game} />
          <Symmetries game={game} />
        </>
      )}
      <YamlBox open kind="game" yaml={asYaml(design)} onChange={(document) => edit(document as AnyDesign)} />
    </section>
  );
}

export function DesignEditor({ address, design, edit }: Editing<AnyDesign> & { address: DesignAddress }) {
  const id = address.game ?? pack(design);
  const check = useCheck(id, design);
  const props = { address, id, design, edit, check };
  const Tab = address.show === "moves" ? MovesTab : address.show === "variants" ? CompareTab : DrawTab;
  const drawn = isDrawn(design);
  return (
    <div className={drawn ? "design-editor drawn" : "design-editor"}>
      <section className="table" aria-label="Board">
        <nav className="segments" aria-label="What to do">
          {MODES.map(([show, name]) => (
            <Link
              key={name}
              className="button"
              to={designHref({ ...address, show })}
              aria-current={show === address.show || undefined}
            >
              {drawn && !show ? "Paint the board" : name}
            </Link>
          ))}
        </nav>
        <Tab {...props} />
      </section>
      {/* Drawn moves are the next thing to do, so on a phone they come right under the board. */}
      {drawn && <Rules {...props} />}
      <Summary {...props} />
      {!drawn && <Rules {...props} />}
    </div>
  );
}
