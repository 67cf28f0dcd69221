/** Under symmetry many boards name one node. These choose among the names. */
import { type Folding, item, type Picture, type Symmetry } from "../api/types";
import { foldingQuery, pictureQuery, positionQuery, queryClient } from "../api/queries";
import { type Address, type GraphAddress, openPage, sceneOf, spaceOf } from "./address";
import { crumbName, groupName, GALLERY_RESET, rootOf, stepOf } from "./transitions";

function renameGroups(address: GraphAddress, rename: (position: string) => string): GraphAddress {
  const renamed = (names: string[]) => [...new Set(names.map((name) => groupName(rename(rootOf(name)), stepOf(name))))];
  return { ...address, open: renamed(address.open), full: renamed(address.full), closed: renamed(address.closed) };
}

/** The address with its groups named by their nodes' ids, so that names can be compared. */
export const namedByIds = (address: GraphAddress, { ids }: Picture): GraphAddress =>
  renameGroups(address, (position) => ids[position] ?? position);

/** The address with everything named by the board that the picture draws for it. */
function namedAsDrawn(address: GraphAddress, { ids, nodes, trail }: Picture): GraphAddress {
  const boards = new Map(nodes.map(({ id, board }) => [id, board.notation]));
  const drawn = (position: string) => boards.get(ids[position] ?? position) ?? position;
  return {
    ...renameGroups(address, drawn),
    in: trail.map(crumbName),
    focus: address.focus && drawn(address.focus),
    picked: address.picked?.map(drawn),
  };
}

/** From a start of one's own, a board that stands for its class may not itself arise. */
async function arises(address: GraphAddress, folding: Folding, position: string): Promise<boolean> {
  const { way } = await queryClient.fetchQuery(positionQuery(spaceOf(address), { at: position, step: address.step }));
  return item(way, 0).board.notation === folding.start.notation;
}

async function keepingBoards(address: GraphAddress): Promise<GraphAddress> {
  const space = spaceOf(address);
  const folding = queryClient.getQueryData(foldingQuery(space).queryKey);
  const picture = queryClient.getQueryData(pictureQuery(space, sceneOf(address)).queryKey);
  const named = picture ? namedAsDrawn(address, picture) : address;
  const anchor = named.at ?? named.in.map(rootOf).at(-1) ?? named.focus;
  if (!address.from || !anchor) return named;
  const kept = folding && (await arises(address, folding, anchor).catch(() => false));
  return kept ? named : openPage(address, "graph");
}

/** The same boards, open and selected as they are, under another setting of symmetry. */
export async function withSymmetry(address: Address, symmetry: Symmetry): Promise<Address> {
  if (address.page === "gallery") return { ...address, ...GALLERY_RESET, symmetry };
  if (address.page !== "graph") return { ...address, symmetry };
  const splits = address.symmetry !== "off" && symmetry !== "on";
  const kept = splits ? await keepingBoards(address) : address;
  return { ...kept, symmetry, camera: undefined, area: undefined };
}
