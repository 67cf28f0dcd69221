/** What can be done to the groups at a node of the picture. */
import type { GraphAddress } from "../address/address";
import { namedByIds } from "../address/symmetry";
import { collapseGroup, expandGroup, focusOn, groupName, zoomIn } from "../address/transitions";
import { item } from "../api/types";
import type { Figure } from "../graph/figure";

export interface GroupLinks {
  zoom?: GraphAddress;
  open?: GraphAddress;
  full?: GraphAddress;
  collapse?: GraphAddress;
}

export function collapseOf(given: GraphAddress, figure: Figure, index: number): GraphAddress {
  const address = namedByIds(given, figure.picture);
  const { clusters } = figure.picture;
  const nameOf = (cluster: number) => groupName(item(clusters, cluster).id, item(clusters, cluster).made);
  const inside = (cluster: number): boolean =>
    cluster === index || (cluster >= 0 && inside(item(clusters, cluster).parent));
  const { id, root, parent } = item(clusters, index);
  const inner = clusters.flatMap((_, other) => (inside(other) ? [nameOf(other)] : []));
  // At the top of a zoom, only the group zoomed into can be what holds it open.
  const held =
    parent >= 0 ? item(clusters, parent).fully : item(clusters, index).fully && !address.full.includes(nameOf(index));
  const at = figure.node(root).id === id ? figure.node(root).board.notation : id;
  return { ...collapseGroup(address, nameOf(index), inner, held), at };
}

export function linksOf(given: GraphAddress, figure: Figure, index: number): GroupLinks {
  const address = namedByIds(given, figure.picture);
  const { id, board, made, cluster } = figure.node(index);
  const collapse = cluster < 0 ? undefined : collapseOf(address, figure, cluster);
  if (!made) return { collapse };
  const [open, full] = (["open", "full"] as const).map((how) =>
    expandGroup(id.includes("~") ? { ...address, at: id } : address, groupName(id, made), how),
  );
  return { zoom: zoomIn(address, groupName(board.notation, made)), open, full, collapse };
}

/** Where an "N more" stub leads: into the group that was cut short, or on to the node's surroundings. */
export function beyond(address: GraphAddress, figure: Figure, index: number): GraphAddress {
  const { board, cluster } = figure.node(index);
  const group = figure.picture.clusters[cluster];
  if (group?.id === figure.node(index).id) return zoomIn(address, groupName(board.notation, group.made));
  const holder = group ?? figure.picture.trail.at(-1);
  return focusOn({ ...address, step: holder ? holder.made - 1 : address.step }, board.notation);
}
