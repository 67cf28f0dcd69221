/** The boards of a map's points, fetched a page at a time as they come into sight. */
import type { Space } from "../address/address";
import { queryClient } from "../api/queries";
import type { Board } from "../api/types";
import type { MapGraph } from "./graph";
import { mapBoardsQuery } from "./queries";

export class MapBoards {
  private readonly pages = new Map<number, Board[]>();

  constructor(
    private readonly space: Space,
    private readonly graph: MapGraph,
  ) {}

  /** A point's board, if it has been loaded. */
  at(point: number): Board | undefined {
    return this.pages.get(this.pageOf(point))?.[point % this.graph.boardsInAPage];
  }

  async load(points: number[]): Promise<void> {
    const missing = new Set(points.map((point) => this.pageOf(point)).filter((page) => !this.pages.has(page)));
    await Promise.all(
      [...missing].map(async (page) => {
        this.pages.set(page, (await queryClient.fetchQuery(mapBoardsQuery(this.space, page))).boards);
      }),
    );
  }

  private pageOf(point: number): number {
    return Math.floor(point / this.graph.boardsInAPage);
  }
}
