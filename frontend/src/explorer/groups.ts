/** What can be done to the groups at a node of the picture. */
import type { Address } from "../address/address";
import { namedByIds } from "../address/symmetry";
import { collapsed, expanded, focused, groupName, zoomedIn } from "../address/transitions";
import { item } from "../api/types";
import type { Figure } from "../graph/figure";

export interface GroupLinks {
  zoom?: Address;
  open?: Address;
  full?: Address;
  collapse?: Address;
}

export function collapseOf(given: Address, figure: Figure, index: number): Address {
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
  return { ...collapsed(address, nameOf(index), inner, held), at };
}

export function linksOf(given: Address, figure: Figure, index: number): GroupLinks {
  const address = namedByIds(given, figure.picture);
  const { id, board, made, cluster } = figure.node(index);
  const collapse = cluster < 0 ? undefined : collapseOf(address, figure, cluster);
  if (!made) return { collapse };
  const [open, full] = (["open", "full"] as const).map((how) =>
    expanded(id.includes("~") ? { ...address, at: id } : address, groupName(id, made), how),
  );
  return { zoom: zoomedIn(address, groupName(board.notation, made)), open, full, collapse };
}

/** Where an "N more" stub leads: into the group that was cut short, or on to the node's surroundings. */
export function beyond(address: Address, figure: Figure, index: number): Address {
  const { board, cluster } = figure.node(index);
  const group = figure.picture.clusters[cluster];
  if (group?.id === figure.node(index).id) return zoomedIn(address, groupName(board.notation, group.made));
  const holder = group ?? figure.picture.trail.at(-1);
  return focused({ ...address, step: holder ? holder.made - 1 : address.step }, board.notation);
}
