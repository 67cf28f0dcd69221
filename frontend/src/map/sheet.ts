import type { Camera } from "../address/codecs";
import { rectangle, type Shape, type Sheet, textWidth } from "../drawing/shapes";
import { fromCamera } from "../graph/viewport";
import type { MapBoards } from "./boards";
import { MapFrame } from "./frame";
import { KEY_HEIGHT, legendOf } from "./legend";
import type { MapScene } from "./scene";
import { frameShapes } from "./shapes";

const SIZE = { width: 1200, height: 800 };
const MARGIN = 16;
const TEXT_SIZE = 13;
const ROW = 22;

/** The legend in rows, from the origin, and its height. */
function legendShapes(scene: MapScene): [Shape[], number] {
  const words = (text: string, x: number, bold = false): Shape => ({
    text,
    x,
    y: 12.5,
    size: TEXT_SIZE,
    fill: "ink",
    bold,
  });
  const heading = `Colour: ${scene.colours.title}`;
  const all: Shape[] = [words(heading, 0, true)];
  let x = textWidth(heading, TEXT_SIZE) + MARGIN;
  let y = 0;
  for (const { before, shapes, width, text } of legendOf(scene)) {
    const start = before ? textWidth(before, TEXT_SIZE) + 8 : 0;
    const whole = start + width + 5 + textWidth(text, TEXT_SIZE);
    if (x + whole > SIZE.width - 2 * MARGIN) {
      x = 0;
      y += ROW;
    }
    const parts = [...(before ? [words(before, 0)] : []), { x: start, y: 0, shapes }, words(text, start + width + 5)];
    all.push({ x, y, shapes: parts });
    x += whole + MARGIN;
  }
  return [all, y + KEY_HEIGHT];
}

/** The part of the map that the camera shows, with its legend, for a file. */
export async function mapSheet(
  scene: MapScene,
  boards: MapBoards,
  camera: Camera | undefined,
  title: string,
): Promise<Sheet> {
  const frame = new MapFrame(scene, camera ? fromCamera(camera, SIZE) : scene.fit(SIZE), SIZE);
  await boards.load(frame.boards);
  const batches = frameShapes(frame, (point) => boards.at(point));
  const shapes: Shape[] = [];
  for (let done: boolean | undefined = false; !done;) {
    const batch = batches.next();
    shapes.push(...batch.value);
    done = batch.done;
  }
  const [legend, height] = legendShapes(scene);
  const foot = { x: 0, y: SIZE.height, width: SIZE.width, height: height + 2 * MARGIN };
  return {
    title,
    box: { x: 0, y: 0, width: SIZE.width, height: SIZE.height + foot.height },
    shapes: [...shapes, { d: rectangle(foot), fill: "paper" }, { x: MARGIN, y: foot.y + MARGIN, shapes: legend }],
  };
}
