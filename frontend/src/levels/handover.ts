/** Passing a level file from another page to the page of levels. */
import { go } from "../address/navigation";

export const LEVEL_FILE = /\.(xsb|sok|rush|blocks)$/i;

let waiting: File | undefined;

export function openLevelFile(file: File): void {
  waiting = file;
  go("/level");
}

export function takeLevelFile(): File | undefined {
  const file = waiting;
  waiting = undefined;
  return file;
}
