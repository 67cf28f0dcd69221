"""Drawing an open merged or contracted node as its members, with the moves that its own replaced."""

from collections.abc import Iterator

from statefold.engine.folding.derived import Derived
from statefold.engine.folding.result import FoldingResult
from statefold.views.unfolding import UnfoldedMove, Unfolding


def replace_by_members(unfolding: Unfolding, folding: FoldingResult, derived: Derived) -> Unfolding:
    """Replace each open merged or contracted node by its members. In such a folding a node's key is its number."""
    representatives: dict[int, int] = {}
    """For each node to dissolve, the member that stands for it as a root."""
    for group in unfolding.open_groups:
        node = unfolding.nodes[group.root]
        drawn = [member for member in derived.members(node) if member in unfolding.index]
        if drawn and folding.groups.steps[group.group] == derived.born_at[node]:
            representatives[node] = drawn[0]
    if not representatives:
        return unfolding

    def resolve(source: int, target: int, move: int) -> Iterator[tuple[int, int, int]]:
        if source not in representatives and target not in representatives:
            yield source, target, move
            return
        step = derived.added_at[move]
        for origin in derived.origins_of(move):
            tail = derived.source(origin) if source in representatives and derived.born_at[source] == step else source
            head = (
                int(derived.space.targets[origin])
                if target in representatives and derived.born_at[target] == step
                else target
            )
            yield from resolve(tail, head, origin)

    # A membership has no origin, so it resolves to nothing.
    moves = [(unfolding.nodes[move.source], move.key, move.number) for move in unfolding.moves]
    for node in representatives:
        inner = derived.inner_moves(node, folding.cut_at, unfolding.index)
        moves += [(derived.source(m), int(derived.space.targets[m]), m) for m in inner]

    def representative(node: int) -> int:
        return representative(representatives[node]) if node in representatives else node

    top = representative(unfolding.nodes[0])
    nodes = [top, *(node for node in unfolding.nodes if node not in representatives and node != top)]
    index = {node: i for i, node in enumerate(nodes)}
    return Unfolding(
        index,
        nodes,
        [unfolding.faces[unfolding.index[node]] for node in nodes],
        [unfolding.clusters[unfolding.index[node]] for node in nodes],
        [group._replace(root=index[representative(unfolding.nodes[group.root])]) for group in unfolding.open_groups],
        [
            UnfoldedMove(index[tail], head, head, number)
            for move in moves
            for tail, head, number in resolve(*move)
            if tail in index
        ],
        unfolding.surplus,
    )
