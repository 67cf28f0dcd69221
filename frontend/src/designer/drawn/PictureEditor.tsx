/** Paints a move's two pictures, or a pattern's one, and chooses among their turned copies. */
import { Fragment, useState } from "react";
import { item } from "../../api/types";
import { Tick } from "../../editor/fields";
import { Stepper } from "../controls";
import type { Cell } from "./board";
import { ANYTHING, type DrawnDesign, EMPTY, gridOf, MINE, MOST, RUN, THEIRS, type Turns, WALL } from "./design";
import { boxOf, cellShapes, markName } from "./marks";
import { Painter, Paints, Sketch } from "./Painter";
import { copiesOf, paintPictures, type Picture, pictureCells, resizePicture, usualDirections } from "./pictures";
import { offeredPieces } from "./pieces";

interface Pictures {
  design: DrawnDesign;
  pictures: Picture[];
}

/** Pictures with an arrow between. Where room is `narrow`, wide ones go one above the other. */
export function Sketches({ design, images, narrow }: { design: DrawnDesign; images: Cell[][]; narrow?: boolean }) {
  const { width, height } = boxOf(item(images, 0));
  const stacked = narrow && width > height * 1.2;
  return (
    <span className={stacked ? "sketches stacked" : "sketches"} aria-hidden>
      {images.map((cells, i) => (
        <Fragment key={i}>
          {i > 0 && (stacked ? "↓" : "→")}
          <Sketch design={design} cells={cells} cellSize={15} />
        </Fragment>
      ))}
    </span>
  );
}

interface Props extends Pictures {
  /** One for each picture. */
  names: string[];
  onChange(pictures: Picture[]): void;
}

export function PictureEditor({ design, pictures, names, onChange }: Props) {
  const grid = gridOf(design);
  const used = pictures.flat(2).join("");
  const [showsAll, setShowsAll] = useState(false);
  const [chosen, setChosen] = useState([...used].find((mark) => /[A-Zm]/.test(mark)));
  const height = item(pictures, 0).length;
  const width = item(item(pictures, 0), 0).length;

  const pieces = offeredPieces(design);
  const usual = [MINE, THEIRS, ...pieces.filter(({ owner }) => !owner).map(({ letter }) => letter), EMPTY];
  const all = [...new Set([...usual, ...pieces.map(({ letter }) => letter), WALL, ANYTHING, RUN])].filter(
    (mark) => (mark !== THEIRS || design.players) && (mark !== RUN || height === 1),
  );
  const marks = all.filter((mark) => showsAll || usual.includes(mark) || used.includes(mark));
  const brush = marks.find((mark) => mark === chosen) ?? MINE;

  const resize = (across: number, down: number) => onChange(pictures.map((each) => resizePicture(each, across, down)));
  function describe({ row, column, mark, run }: Cell): string {
    const place = height > 1 ? `Row ${row + 1}, cell ${column + 1}` : `Cell ${column + 1}`;
    return `${place}: ${markName(design, mark)}${run ? `, a ${markName(design, RUN)}` : ""}`;
  }
  return (
    <>
      <div className="row" role="group" aria-label="Paints">
        <Paints design={design} marks={marks} brush={brush} onBrush={setChosen} />
        {marks.length < all.length && (
          <button className="quiet" onClick={() => setShowsAll(true)}>
            More paints
          </button>
        )}
      </div>
      {brush === MINE && design.players && (
        <p className="muted">Paint a tile instead if it will not matter who put it there.</p>
      )}
      {brush === RUN && <p className="muted">Press a cell to let it repeat any number of times, even none.</p>}
      <div className="pictures">
        {pictures.map((picture, i) => {
          const cells = pictureCells(picture, grid);
          return (
            <div key={i}>
              <span className="muted" aria-hidden>
                {names[i]}
              </span>
              <Painter
                name={item(names, i)}
                {...{ design, cells, describe }}
                shapes={cellShapes(design, cells)}
                cellSize={42}
                onPaint={(some) => onChange(paintPictures(pictures, i, some, brush))}
              />
            </div>
          );
        })}
      </div>
      <div className="row" role="group" aria-label="The size of the pictures">
        <Stepper unit="column" value={width} most={MOST.pictureSide} onChange={(to) => resize(to, height)} />
        {(height > 1 || (grid !== "drawn" && !used.includes(RUN))) && (
          <Stepper unit="row" value={height} most={MOST.pictureSide} onChange={(to) => resize(width, to)} />
        )}
      </div>
    </>
  );
}

/** Each different turned copy, as a button that allows it. */
export function Directions({
  design,
  pictures,
  turns,
  onChange,
}: Pictures & { turns: Turns; onChange(to: Turns): void }) {
  const grid = gridOf(design);
  const usual = usualDirections(grid);
  const allowed = turns.directions?.length ? turns.directions : usual;
  const copies = copiesOf(pictures, grid, turns.mirrored).map((copy) => ({
    ...copy,
    on: copy.directions.some((each) => allowed.includes(each)),
  }));
  const tall = item(pictures, 0).length > 1;

  function toggle(pressed: (typeof copies)[number]) {
    const others = allowed.filter((each) => !pressed.directions.includes(each));
    const directions = pressed.on ? others : [...others, ...pressed.directions];
    const isUsual = directions.length === usual.length && usual.every((each) => directions.includes(each));
    if (directions.length) onChange({ directions: isUsual ? undefined : directions });
  }
  return (
    <>
      {copies.length > 1 && (
        <fieldset>
          <legend>Directions</legend>
          <p className="muted">Press a turned copy to allow or forbid it. At least one is allowed.</p>
          <div className="copies">
            {copies.map((copy) => (
              <button key={copy.directions[0]} aria-pressed={copy.on} onClick={() => toggle(copy)}>
                {copy.images.map((images, i) => (
                  <Sketches key={i} design={design} images={images} narrow />
                ))}
                <span className="caption">{copy.directions.join(", ")}</span>
              </button>
            ))}
          </div>
        </fieldset>
      )}
      {(tall || turns.mirrored) && (
        <Tick name="Mirror images too" on={turns.mirrored} onChange={(on) => onChange({ mirrored: on || undefined })} />
      )}
    </>
  );
}
