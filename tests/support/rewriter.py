"""The literal rewriter: folding on NetworkX graphs, slow and obviously right.

A view is a MultiDiGraph. Each node has a `mover` and a `face`: its ending, or the latest group rooted
at it. A group keeps its contents as a graph of its own.
"""

from dataclasses import dataclass

import networkx as nx

from statefold.folding.language import Repeat

SIDES = ("first", "second")


@dataclass(frozen=True, eq=False)
class Face:
    pattern: str = "position"
    variant: str | None = None
    winner: str | None = None
    depth: int | None = None
    kinds: frozenset = frozenset()
    outcome: str | None = None
    step: int = 0
    contents: nx.MultiDiGraph | None = None

    @property
    def fields(self):
        kind = "both" if len(self.kinds) == 2 else next(iter(self.kinds), None)
        return self.pattern, self.variant, self.winner, self.depth, kind, self.outcome


def ending(outcome, kind=None):
    return Face(
        "ending", winner=outcome if outcome in SIDES else None, kinds=frozenset([kind]) - {None}, outcome=outcome
    )


def side(player, mover):
    return {"mover": SIDES[mover], "opponent": SIDES[1 - mover]}.get(player, player)


def children(view, node):
    return [child for _, child in view.out_edges(node)]


def passes(view, node, test, mover):
    face = view.nodes[node]["face"]
    return (
        (test.mover is None or SIDES[view.nodes[node]["mover"]] == side(test.mover, mover))
        and (test.winner is None or face.outcome == side(test.winner, mover))
        and (test.drawn is None or test.drawn == (face.outcome == "draw"))
        and (test.pattern is None or test.pattern == face.pattern)
        and (test.variant is None or test.variant == face.variant)
        and (test.depth is None or (face.depth is not None and face.depth in test.depth))
        and all(holds(view, node, branch, mover) for branch in test.moves.values())
        and all(passes(view, node, part, mover) for part in test.all)
        and (not test.any or any(passes(view, node, part, mover) for part in test.any))
        and (test.not_ is None or not passes(view, node, test.not_, mover))
    )


def members(view, node, branch, mover, above=()):
    """The children in a branch, once for each move. A repeat never returns to a node above it."""
    above = (*above, node)
    return [
        child
        for child in children(view, node)
        if passes(view, child, branch.to, mover)
        or (branch.repeat and child not in above and holds(view, child, branch, mover, above))
    ]


def holds(view, node, branch, mover, above=()):
    count = len(members(view, node, branch, mover, above))
    return 0 < count == view.out_degree(node) if branch.count == "all" else count in branch.count


def matches(view, node, pattern):
    mover = view.nodes[node]["mover"]
    return passes(view, node, pattern.root, mover) and all(holds(view, node, b, mover) for b in pattern.moves.values())


def make_group(view, root, name, pattern, step, depth):
    mover, before = view.nodes[root]["mover"], view.nodes[root]["face"]
    held = {child for branch in pattern.held for child in members(view, root, pattern.moves[branch], mover)}
    if pattern.holds_tree:
        contents = view.subgraph({root} | nx.descendants(view, root)).copy()
    else:
        contents = nx.MultiDiGraph()
        contents.add_nodes_from((node, view.nodes[node]) for node in {root} | held)
        contents.add_edges_from(edge for edge in view.out_edges(root, keys=True) if edge[1] in held)

    leaves = [view.nodes[node]["face"] for node in ([root] if pattern.kind == "mark" else held)]
    leaves = [face for face in leaves if face.outcome]
    kinds = frozenset().union(*(face.kinds for face in leaves))
    outcomes = {face.outcome for face in leaves}
    outcome = before.outcome if pattern.kind == "mark" else None
    if pattern.kind == "leaf":
        outcome = side(pattern.collapse.outcome, mover)
        outcomes, kinds = {outcome}, frozenset() if outcome == "draw" else kinds
    winner = outcomes.pop() if outcomes in ({"first"}, {"second"}) else None
    variant = next((name for name, v in pattern.variants.items() if passes(view, root, v.root, mover)), None)
    return Face(name, variant, winner, depth, kinds, outcome, step, contents), held


def take_step(view, start, patterns, step, depth):
    """The next view, and the groups made, by root."""
    after, groups = view.copy(), {}
    for root in view:
        name = next((name for name, pattern in patterns.items() if matches(view, root, pattern)), None)
        if name is None:
            continue
        groups[root], held = make_group(view, root, name, patterns[name], step, depth)
        after.nodes[root]["face"] = groups[root]
        edges = view.out_edges(root, keys=True)
        after.remove_edges_from([edge for edge in edges if patterns[name].kind == "leaf" or edge[1] in held])
    after.remove_nodes_from(set(after) - {start} - nx.descendants(after, start))
    return after, {root: g for root, g in groups.items() if root in after or not patterns[g.pattern].outermost}


def rewrite(graph, start, recipe, traits):
    """Every view, and the groups that each step made."""
    views, made = [graph], [{}]

    def run(steps, depth):
        first = len(made)
        for step in steps:
            if set(step.when) <= set(traits):
                patterns = {name: recipe.patterns[name] for name in step.patterns}
                view, groups = take_step(views[-1], start, patterns, len(views), depth)
                views.append(view)
                made.append(groups)
        return any(made[first:])

    for item in recipe.steps:
        if isinstance(item, Repeat):
            depth = 1
            while run(item.repeat, depth) and depth != item.rounds:
                depth += 1
        else:
            run([item], 0)
    while len(made) > 1 and not made[-1]:
        views.pop()
        made.pop()
    return views, made


def expand_fully(face):
    """Every move inside a group, however deep."""
    if face.contents is None:
        return set()
    inner = (expand_fully(data["face"]) for _, data in face.contents.nodes(data=True))
    return set(face.contents.edges()).union(*inner)
