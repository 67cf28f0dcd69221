/** Telling what a pasted text or a file is, and opening it as a game. */
import { pack } from "../address/packing";
import { gameQuery, queryClient } from "../api/queries";
import { read } from "../editor/queries";
import { readProblem } from "../go/queries";
import { importGraph } from "../importer/queries";
import { LEVEL_FILE } from "../levels/handover";
import { readLevels } from "../levels/queries";

export interface Opening {
  game: string;
  /** Of a file of levels. */
  titles?: string[];
}

const HEAD_BYTES = 100_000;
/** A Rush Hour level is one word too, of 36 letters. */
const CATALOGUE_NAME = /^[a-z\d][a-z\d-]{0,34}$/;
const GAME_FILE = /^board\s*:|^\s*\{[^]*"board"\s*:/m;
const GRAPH_TEXT = /^\s*(<|\{|des\s*\(|EFG\s|(strict\s+)?(di)?graph\b|source[,;\t])/im;

export async function openFile(file: File, level = 1): Promise<Opening> {
  const head = await file.slice(0, HEAD_BYTES).text();
  if (/^\s*\(\s*;/.test(head)) return { game: pack(await readProblem(file)) };
  if (/\.ya?ml$/i.test(file.name) || GAME_FILE.test(head)) return { game: pack((await read("game", file)).document) };
  const isText = /^[^.]*(\.txt)?$/i.test(file.name);
  if (isText ? GRAPH_TEXT.test(head) : !LEVEL_FILE.test(file.name)) return { game: await importGraph(file) };
  const { chosen, fault, titles } = await readLevels({ content: file, name: file.name }, level);
  if (!chosen) throw new Error(fault ?? "This level cannot be played.");
  return { game: chosen.game, titles };
}

export const asFile = (text: string): File => new File([text], "Pasted");

export async function openText(text: string): Promise<Opening> {
  const name = text.trim();
  return CATALOGUE_NAME.test(name)
    ? { game: (await queryClient.fetchQuery(gameQuery(name))).id }
    : openFile(asFile(text));
}
