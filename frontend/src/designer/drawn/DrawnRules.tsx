/** Every rule of a game with drawn moves, apart from its board. */
import "./drawn.css";
import { Field, LateInput } from "../../editor/fields";
import { Group, Menu, TitleField } from "../controls";
import { asPuzzle, type DrawnEditing, PLAYERS } from "./design";
import { Endings } from "./Endings";
import { LONGEST_WORD } from "./fields";
import { Kinds } from "./Kinds";
import { Moves } from "./Moves";
import { withUsedPieces } from "./pieces";

function Names({ design, edit }: DrawnEditing) {
  const { players } = design;
  return (
    <Group name="Game">
      <TitleField design={design} edit={edit} />
      <Field name="Played by">
        <Menu
          value={!!players}
          choices={[
            [true, "two players"],
            [false, "one, as a puzzle"],
          ]}
          onChange={(two) => edit(two ? withUsedPieces({ ...design, players: PLAYERS }) : asPuzzle(design))}
        />
      </Field>
      {players && (
        <div className="field names">
          <span>Names</span>
          {players.map((name, i) => (
            <LateInput
              key={i}
              aria-label={`${i ? "Second" : "First"} player's name`}
              value={name}
              maxLength={LONGEST_WORD}
              onChange={(to) => to && edit({ ...design, players: i ? [players[0], to] : [to, players[1]] })}
            />
          ))}
        </div>
      )}
    </Group>
  );
}

/** `game` names the design, while it is playable. */
export const DrawnRules = ({ game, ...editing }: DrawnEditing & { game?: string }) => (
  <>
    <Names {...editing} />
    <Moves {...editing} game={game} />
    <Endings {...editing} />
    <Kinds {...editing} />
  </>
);
