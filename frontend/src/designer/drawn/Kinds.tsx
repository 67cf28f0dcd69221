/** The kinds of piece. */
import { useState } from "react";
import { TONES } from "../../board/pieces";
import { Field } from "../../editor/fields";
import { capital } from "../../text/words";
import { Group, Menu } from "../controls";
import { type DrawnDesign, type DrawnEditing, gridOf, MOST, type Piece, rowsOf, SHAPES } from "./design";
import { Card, PlayerField, WordField } from "./fields";
import { toneOf } from "./marks";
import { Swatch } from "./Painter";
import { isInRules, pieceName, withFreeLetter, withoutPiece } from "./pieces";

const asChoices = <T extends string>(words: readonly T[]) => words.map((word): [T, string] => [word, word]);
const BLOCKS: [string, string][] = [
  ["", "one square"],
  ["X,X", "2 down"],
  ["X,X,X", "3 down"],
  ["XX", "2 across"],
  ["XXX", "3 across"],
  ["XX,XX", "2 by 2"],
];

function KindFields({ design, piece, onChange }: { design: DrawnDesign; piece: Piece; onChange(piece: Piece): void }) {
  const set = (changes: Partial<Piece>) => onChange({ ...piece, ...changes });
  const block = rowsOf(piece.covers).join().replaceAll(piece.letter, "X");
  return (
    <>
      <WordField name="Name" value={piece.name} onChange={(name) => name && set({ name })} />
      {design.players ? (
        <PlayerField
          design={design}
          name="Owner"
          neither="nobody"
          value={piece.owner}
          onChange={(owner) => set({ owner })}
        />
      ) : (
        <Field name="Owner">
          <Menu<Piece["owner"]>
            value={piece.owner}
            choices={[
              [undefined, "nobody"],
              ["first", "the player"],
            ]}
            onChange={(owner) => set({ owner })}
          />
        </Field>
      )}

      <Field name="Shape">
        <Menu value={piece.shape ?? "disc"} choices={asChoices(SHAPES)} onChange={(shape) => set({ shape })} />
      </Field>
      <Field name="Tone">
        <Menu
          value={toneOf(piece)}
          choices={asChoices(Object.keys(TONES) as (keyof typeof TONES)[])}
          onChange={(tone) => set({ tone })}
        />
      </Field>
      {gridOf(design) === "square" && (
        <Field name="Covers">
          <Menu
            value={block}
            choices={new Map(BLOCKS).has(block) ? BLOCKS : [...BLOCKS, [block, "the shape in the YAML"]]}
            onChange={(to) => set({ covers: to ? to.replaceAll("X", piece.letter).split(",") : undefined })}
          />
        </Field>
      )}
      {block && <p className="muted">On the board, paint all its squares. In a picture, it takes one cell.</p>}
    </>
  );
}

export function Kinds({ design, edit }: DrawnEditing) {
  const { pieces = [] } = design;
  const [opened, setOpened] = useState<string>();
  function add() {
    const piece = withFreeLetter({ letter: "A", name: "piece" }, pieces);
    edit({ ...design, pieces: [...pieces, { ...piece, name: `piece ${piece.letter}` }] });
    setOpened(piece.letter);
  }
  return (
    <Group name="Pieces">
      {!pieces.length && <p className="muted">Each kind of piece that you paint is listed here.</p>}
      <div className="rule-cards">
        {pieces.map((piece, i) => (
          <Card
            key={i}
            name={capital(pieceName(design, piece))}
            sketch={<Swatch design={design} mark={piece.letter} />}
            open={piece.letter === opened}
            onToggle={() => setOpened(piece.letter === opened ? undefined : piece.letter)}
          >
            <KindFields
              design={design}
              piece={piece}
              onChange={(to) => edit({ ...design, pieces: pieces.with(i, to) })}
            />
            {isInRules(design, piece) ? (
              <p className="muted">A move or an ending needs this kind, so it cannot be removed.</p>
            ) : (
              <div className="row">
                <button className="quiet" onClick={() => edit(withoutPiece(design, piece))}>
                  Remove the kind
                </button>
              </div>
            )}
          </Card>
        ))}
      </div>
      <div className="row">
        <button disabled={pieces.length >= MOST.kinds} onClick={add}>
          Add a kind of piece
        </button>
      </div>
    </Group>
  );
}
