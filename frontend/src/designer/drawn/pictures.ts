/** A move's two pictures, or a pattern's one: painting them, and their turned copies. */
import { item } from "../../api/types";
import { groupBy } from "../../groupBy";
import { type Cell, isSixSided, placeOf } from "./board";
import { ANYTHING, type Direction, EMPTY, type Grid, type Rows, rowsOf, RUN, WALL } from "./design";

/** Rows of cells. A cell is a mark, with `*` after it if it is a run. */
export type Picture = string[][];

export function pictureOf(rows?: Rows): Picture {
  const cells = rowsOf(rows).map((row): string[] => row.match(/.\*?/gu) ?? []);
  const width = Math.max(...cells.map((row) => row.length));
  return cells.map((row) => Array.from({ length: width }, (_, column) => row[column] ?? ANYTHING));
}

export const written = (picture: Picture): string[] => picture.map((row) => row.join(""));

export const pictureCells = (picture: Picture, grid: Grid): Cell[] =>
  picture.flatMap((cells, row) =>
    cells.map((cell, column) => ({
      row,
      column,
      mark: cell.charAt(0),
      run: cell.endsWith(RUN),
      ...placeOf(grid, row, column),
    })),
  );

export const resizePicture = (picture: Picture, width: number, height: number): Picture =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => picture[row]?.[column] ?? EMPTY),
  );

/**
 * Paints cells of the picture numbered `which`, or empties them if they all have that mark already. A run and a wall
 * are in both of a move's pictures, and what may be anything before stays as it is.
 */
export function paintPictures(pictures: Picture[], which: number, cells: Cell[], brush: string): Picture[] {
  const erases = cells.every((cell) => (brush === RUN ? cell.run : cell.mark === brush));
  const paint = erases ? EMPTY : brush;
  const isShared = (mark: string) => mark === WALL || (mark === ANYTHING && which === 0);
  const isFixed = (mark: string) => mark === WALL || mark === ANYTHING;
  return pictures.map((picture, i) =>
    picture.map((marks, row) =>
      marks.map((old, column) => {
        const cell = cells.find((each) => each.row === row && each.column === column);
        // A picture has at most one run.
        if (brush === RUN) return old.charAt(0) + (cell === cells[0] && !erases ? RUN : "");
        if (!cell) return old;
        const follows = isShared(paint) || (isFixed(cell.mark) && old.startsWith(cell.mark));
        return i === which || follows ? paint + old.slice(1) : old;
      }),
    ),
  );
}

const STRAIGHT: Direction[] = ["right", "down", "left", "up"];
const DIAGONAL: Direction[] = ["down-right", "down-left", "up-left", "up-right"];

/** The directions that a picture has if it names none. */
export function usualDirections(grid: Grid): Direction[] {
  if (grid === "drawn") return ["right", "left"];
  return grid === "square" ? STRAIGHT : ["right", "down-right", "down-left", "left", "up-left", "up-right"];
}

export const directionsOn = (grid: Grid): Direction[] =>
  grid === "square" ? [...STRAIGHT, ...DIAGONAL] : usualDirections(grid);

/** The cells, turned so that their right points in a direction. */
function turned(cells: Cell[], grid: Grid, direction: Direction, mirrored: boolean): Cell[] {
  const across = Number(direction.includes("right")) - Number(direction.includes("left"));
  const down = Number(direction.includes("down")) - Number(direction.includes("up"));
  const slants = isSixSided(grid) && down !== 0;
  const right = slants ? { x: across / 2, y: (down * Math.sqrt(3)) / 2 } : { x: across, y: down };
  return cells.map((cell) => {
    const y = mirrored ? -cell.y : cell.y;
    return { ...cell, x: cell.x * right.x - y * right.y, y: cell.x * right.y + y * right.x };
  });
}

/** The pictures as drawn, if that direction is allowed, and else in the first that is. */
export function firstCopy(pictures: Picture[], grid: Grid, directions: Direction[] = []): Cell[][] {
  const direction = directions.includes("right") ? "right" : (directions[0] ?? "right");
  return pictures.map((picture) => turned(pictureCells(picture, grid), grid, direction, false));
}

/** The same for copies that differ only in where they lie. */
function outline(pictures: Cell[][]): string {
  const cells = pictures.flat();
  const left = Math.min(...cells.map(({ x }) => x));
  const top = Math.min(...cells.map(({ y }) => y));
  const described = ({ x, y, mark, run }: Cell) => [Math.round((x - left) * 10), Math.round((y - top) * 10), mark, run];
  return pictures.map((picture) => picture.map(described).map(String).sort().join(" ")).join("/");
}

export interface Copy {
  /** The directions that all give this copy. */
  directions: Direction[];
  /** The pictures, turned, and then their mirror images if those apply and differ. */
  images: Cell[][][];
}

/** The different copies that the grid's directions give. */
export function copiesOf(pictures: Picture[], grid: Grid, mirrored = false): Copy[] {
  const turns = directionsOn(grid).map((direction) => {
    const all = (mirrored ? [false, true] : [false]).map((flipped) =>
      pictures.map((picture) => turned(pictureCells(picture, grid), grid, direction, flipped)),
    );
    const images = groupBy(all, outline);
    return {
      direction,
      key: [...images.keys()].sort().join("|"),
      images: [...images.values()].map((same) => item(same, 0)),
    };
  });
  return [...groupBy(turns, ({ key }) => key).values()].map((same) => ({
    directions: same.map(({ direction }) => direction),
    images: item(same, 0).images,
  }));
}
