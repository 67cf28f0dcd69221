import type { Board } from "../api/types";

/** A position as its author wrote it. Its `notation` is for links, and has some marks percent-encoded. */
export const written = ({ notation }: Pick<Board, "notation">): string =>
  notation.replace(/(%[0-9A-F]{2})+/g, decodeURIComponent);
