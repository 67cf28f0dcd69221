"""The literal rewriter: folding on NetworkX graphs, slow and obviously right.

A view is a MultiDiGraph. Each node has a `mover` (None if it has no one mover) and a `face`: its ending,
or the latest group rooted at it. A group keeps its contents as a graph of its own. A merged or
contracted node is the tuple of its step, its pattern and its members.
"""

from dataclasses import dataclass
from itertools import product

import networkx as nx
from networkx.algorithms.isomorphism import DiGraphMatcher

from statefold.engine.folding.language import Repeat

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
    def win_kind(self):
        return "both" if len(self.kinds) == 2 else next(iter(self.kinds), None)

    @property
    def fields(self):
        return self.pattern, self.variant, self.winner, self.depth, self.win_kind, self.outcome


def ending(outcome, kind=None):
    return Face(
        "ending", winner=outcome if outcome in SIDES else None, kinds=frozenset([kind]) - {None}, outcome=outcome
    )


def side(player, mover):
    if player in SIDES:
        return player
    return "nobody" if mover is None else SIDES[mover if player == "mover" else 1 - mover]


def children(view, node):
    return [child for _, child in view.out_edges(node)]


def passes(view, node, test, mover):
    data = view.nodes[node]
    face = data["face"]

    def has_pieces(player, numbers):
        named = side(player, mover)
        return named in SIDES and data["board"] is not None and (data["board"] + SIDES.index(named)) % 3 in numbers

    return (
        (test.mover is None or (data["mover"] is not None and SIDES[data["mover"]] == side(test.mover, mover)))
        and (test.winner is None or face.outcome == side(test.winner, mover))
        and test.drawn in (None, face.outcome == "draw")
        and (test.value is None or {view.graph["values"][real] for real in data["real"]} == {test.value})
        and test.leaf in (None, not view.out_degree(node))
        and test.pattern in (None, face.pattern)
        and test.variant in (None, face.variant)
        and test.win_kind in (None, face.win_kind)
        and (test.depth is None or (face.depth is not None and face.depth in test.depth))
        and all(has_pieces(*pair) for pair in test.pieces.items())
        and all(holds(view, node, branch, mover, False) for branch in test.moves.values())
        and all(holds(view, node, branch, mover, True) for branch in test.parents.values())
        and all(passes(view, node, part, mover) for part in test.all)
        and (not test.any or any(passes(view, node, part, mover) for part in test.any))
        and (test.not_ is None or not passes(view, node, test.not_, mover))
    )


def edges_to(view, node, branch, ends, upward):
    """The node's edges that pass the test on the move and have their other end among `ends`."""
    edges = (view.in_edges if upward else view.out_edges)(node, keys=True, data="captures")
    return [edge[:3] for edge in edges if edge[not upward] in ends and branch.move.captures in (None, edge[3])]


def counts(view, node, branch, ends, upward):
    count = len(edges_to(view, node, branch, ends, upward))
    return (
        0 < count == (view.in_degree if upward else view.out_degree)(node)
        if branch.count == "all"
        else count in branch.count
    )


def ends_of(view, branch, mover, upward):
    """The nodes that a branch's moves may reach: for a repeat, the least set that it closes."""
    known = view.graph.setdefault("ends", {})
    key = id(view), branch.model_dump_json(), mover, upward
    if key not in known:
        ends = {node for node in view if passes(view, node, branch.to, mover)}
        along = {node for node in view if branch.repeat and passes(view, node, branch.through, mover)}
        while more := {node for node in along - ends if counts(view, node, branch, ends, upward)}:
            ends |= more
        known[key] = ends
    return known[key]


def in_branch(view, node, branch, mover, upward=False):
    return edges_to(view, node, branch, ends_of(view, branch, mover, upward), upward)


def holds(view, node, branch, mover, upward):
    return counts(view, node, branch, ends_of(view, branch, mover, upward), upward)


def subgraphs(view, root, pattern):
    mover, simple = view.nodes[root]["mover"], nx.DiGraph(view)
    if pattern.loop and pattern.loop.length.max is None:
        inner = simple.subgraph(node for node in view if passes(view, node, pattern.loop.through, mover))
        parts = (part for part in nx.strongly_connected_components(inner) if root in part)
        return [part for part in parts if inner.subgraph(part).edges and len(part) in pattern.loop.length]
    if pattern.loop:
        cycles = nx.simple_cycles(simple, length_bound=pattern.loop.length.max)
        fitting = (cycle for cycle in cycles if root in cycle and len(cycle) in pattern.loop.length)
        return [
            set(cycle) for cycle in fitting if all(passes(view, node, pattern.loop.through, mover) for node in cycle)
        ]
    if pattern.shape:
        wanted, first = nx.DiGraph(pattern.shape.moves), next(iter(pattern.shape.nodes))
        found = (
            each for each in DiGraphMatcher(simple, wanted).subgraph_monomorphisms_iter() if each.get(root) == first
        )
        return [set(each) for each in found if all(passes(view, n, pattern.shape.nodes[each[n]], mover) for n in each)]
    return [{root}]


def variant_of(view, nodes, pattern):
    fitting = (
        n for n, v in pattern.variants.items() if any(passes(view, x, v.root, view.nodes[x]["mover"]) for x in nodes)
    )
    return next(fitting, None)


def moves_to_win(winner, mover, leaves):
    """The winner takes its quickest win, and the loser its slowest loss, unless that could have won instead."""
    own = [face.depth or 0 for face in leaves if face.outcome == side("mover", mover)]
    if winner == side("mover", mover):
        return 1 + min(own, default=0)
    return 0 if own else max((face.depth or 0 for face in leaves if face.outcome in SIDES), default=0)


def make_group(view, root, name, pattern, step, depth):
    mover, before = view.nodes[root]["mover"], view.nodes[root]["face"]
    held = {edge for branch in pattern.held for edge in in_branch(view, root, pattern.moves[branch], mover)}
    contents = view.subgraph({root} | nx.descendants(view, root)).copy()
    if not pattern.holds_tree:
        contents.remove_edges_from(set(contents.edges) - held)
        contents.remove_nodes_from(set(contents) - {root} - {edge[1] for edge in held})

    leaves = [before] if pattern.kind == "mark" else [view.nodes[edge[1]]["face"] for edge in held]
    leaves = [face for face in leaves if face.outcome]
    kinds = frozenset().union(*(face.kinds for face in leaves))
    outcomes = {face.outcome for face in leaves}
    outcome = before.outcome if pattern.kind == "mark" else None
    if pattern.kind == "leaf":
        stated = pattern.collapse.outcome
        outcome = {"draw": "draw", "none": None}.get(stated, side(stated, mover))
        outcome = None if outcome == "nobody" else outcome
        outcomes, kinds = {outcome}, kinds if outcome in SIDES else frozenset()
    winner = outcomes.pop() if outcomes in ({"first"}, {"second"}) else None
    if winner and pattern.kind == "mark":
        depth = before.depth or 0
    elif winner and pattern.held and not any(pattern.moves[branch].repeat for branch in pattern.held):
        depth = moves_to_win(winner, mover, leaves)
    return Face(name, variant_of(view, [root], pattern), winner, depth, kinds, outcome, step, contents), held


def mask(view, roots, patterns, step, depth):
    after, groups, holding = view.copy(), {}, nx.DiGraph()
    for root, name in roots.items():
        groups[root], held = make_group(view, root, name, patterns[name], step, depth)
        holding.add_edges_from(edge[:2] for edge in held)
        after.nodes[root]["face"] = groups[root]
        after.remove_edges_from(list(view.out_edges(root, keys=True)) if patterns[name].kind == "leaf" else held)
    if view.graph["many"]:
        cyclic = {child for root, child in holding.edges if nx.has_path(holding, child, root)}
        after.graph["starts"] = view.graph["starts"] - ({child for _, child in holding.edges} - cyclic)
    return after, groups


def covered(view, node, branch, mover, upward):
    found, waiting = set(), [node]
    while waiting:
        for end in {edge[not upward] for edge in in_branch(view, waiting.pop(), branch, mover, upward)} - found:
            found.add(end)
            waiting += [] if passes(view, end, branch.to, mover) else [end]
    inner = [(b, False) for b in branch.to.moves.values()] + [(b, True) for b in branch.to.parents.values()]
    arrived = [end for end in found if passes(view, end, branch.to, mover)]
    return found.union(*(covered(view, end, b, mover, up) for end in arrived for b, up in inner))


def alike(view, nodes, fields):
    def key(node):
        data = view.nodes[node]
        special = {
            "mover": data["mover"],
            "board": {real // 2 for real in data["real"]},
            "value": shared({view.graph["values"][real] for real in data["real"]}),
        }
        return [special[field] if field in special else getattr(data["face"], field) for field in fields]

    groups = {frozenset(other for other in nodes if key(other) == key(node)) for node in nodes}
    return [group for group in groups if len(group) > 1]


def regions(view, roots, fields, offered):
    """No plain method repeats a heuristic's choice, so the regions are `offered`, and refused unless they are lawful:
    apart from each other, connected, and each of roots that share the other fields."""
    classes = alike(view, roots, [field for field in fields if field != "region"])
    assert sum(map(len, offered)) == len(frozenset().union(*offered))
    for region in offered:
        assert len(region) > 1
        assert any(region <= each for each in classes)
        assert nx.is_weakly_connected(view.subgraph(region))
    linked = {end for each in classes for edge in view.subgraph(each).edges() if edge[0] != edge[1] for end in edge}
    assert bool(offered) == (len(linked) > 6)
    return offered


def gatherings(view, roots, pattern, offered):
    """Each new node's members, and the only parents that lead to it, or None for all."""
    collapse = pattern.collapse
    if pattern.kind == "merge" and "region" in collapse.merge:
        return dict.fromkeys(regions(view, roots, collapse.merge, offered))
    if pattern.kind == "merge" and not collapse.among:
        return dict.fromkeys(alike(view, roots, collapse.merge))
    found = {}
    for root in roots:
        mover = view.nodes[root]["mover"]
        if pattern.kind == "merge":
            among = {edge[1] for edge in in_branch(view, root, pattern.moves[collapse.among], mover)}
            for members in alike(view, among, collapse.merge):
                found.setdefault(members, set()).add(root)
            continue
        around = [
            covered(view, root, (pattern.moves | pattern.parents)[b], mover, b in pattern.parents) for b in pattern.held
        ]
        found |= dict.fromkeys(frozenset(nodes).union(*around) for nodes in subgraphs(view, root, pattern))
    if pattern.kind == "merge":
        return found
    while collapse.join and (pair := next(((a, b) for a, b in product(found, found) if a != b and a & b), None)):
        found = dict.fromkeys(set(found) - set(pair) | {pair[0] | pair[1]})
    return dict.fromkeys(members for members in found if not any(members < other for other in found))


def shared(values):
    return values.pop() if len(values) == 1 else None


def replace(view, roots, patterns, step, depth):
    new = {
        (step, name, members): parents
        for name, pattern in patterns.items()
        for members, parents in gatherings(
            view, [root for root in roots if roots[root] == name], pattern, view.graph["offered"].get((step, name), [])
        ).items()
    }
    after, groups = view.copy(), {}
    for node in new:
        _, name, members = node
        rows = [view.nodes[member] for member in members]
        outcome = shared({row["face"].outcome for row in rows})
        kinds = frozenset().union(*(row["face"].kinds for row in rows)) if outcome else frozenset()
        variant, winner = variant_of(view, members, patterns[name]), outcome if outcome in SIDES else None
        own_depth = max(row["face"].depth or 0 for row in rows) if winner else depth
        groups[node] = Face(name, variant, winner, own_depth, kinds, outcome, step, view.subgraph(members).copy())
        mover, board = (shared({row[field] for row in rows}) for field in ("mover", "board"))
        after.add_node(
            node, face=groups[node], mover=mover, board=board, real=frozenset().union(*(row["real"] for row in rows))
        )

    def standing_for(node):
        return [group for group, parents in new.items() if parents is None and node in group[2]] or [node]

    def has(group, *nodes):
        return group in new and group[2].issuperset(nodes)

    for source, target, key, captures in view.edges(keys=True, data="captures"):
        tails = {*standing_for(source), *(group for group in new if has(group, source))}
        heads = [group for group, parents in new.items() if source in (parents or ()) and has(group, target)]
        after.remove_edge(source, target, key)
        for tail, head in product(tails, heads or standing_for(target)):
            if has(tail, source, target) and (head == target or has(head, source, target)):
                continue
            own = key if (tail, head) == (source, target) else "new"
            after.add_edge(
                tail, head, own, captures=captures or after.edges.get((tail, head, own), {}).get("captures", False)
            )
    after.graph["starts"] = {node for start in view.graph["starts"] for node in standing_for(start)}
    return after, groups


def take_step(view, patterns, step, depth, player):
    """The next view, and the groups made, by root."""
    view.graph["ends"] = {}
    roots = {}
    for (name, pattern), (node, mover) in product(patterns.items(), view.nodes(data="mover")):
        if (
            player in (None, mover is not None and SIDES[mover])
            and passes(view, node, pattern.test, mover)
            and subgraphs(view, node, pattern)
        ):
            roots.setdefault(node, name)
    after, groups = (replace if any(p.makes_nodes for p in patterns.values()) else mask)(
        view, roots, patterns, step, depth
    )
    starts = after.graph["starts"]
    after.remove_nodes_from(set(after) - starts.union(*(nx.descendants(after, start) for start in starts)))
    return after, {root: g for root, g in groups.items() if root in after or not patterns[g.pattern].outermost}


def values_of(graph):
    """Each node's value for its mover, by marking wins until no more can be."""
    winners = {node: face.outcome for node, face in graph.nodes(data="face") if face.outcome in SIDES}
    known = None
    while known != len(winners):
        known = len(winners)
        for node, mover in graph.nodes(data="mover"):
            ends = {winners.get(child) for child in children(graph, node)}
            if SIDES[mover] in ends:
                winners[node] = SIDES[mover]
            elif ends == {SIDES[1 - mover]}:
                winners[node] = SIDES[1 - mover]
    return {
        node: {None: "draw", SIDES[mover]: "win"}.get(winners.get(node), "loss")
        for node, mover in graph.nodes(data="mover")
    }


def rewrite(graph, recipe, traits, start=None, offered=None):
    """Every view, and the groups that each step made. `offered` has the regions to make, by step and pattern."""
    graph.graph["offered"] = offered or {}
    graph.graph.setdefault("starts", {start})
    graph.graph["many"] = len(graph.graph["starts"]) > 1
    graph.graph["values"] = values_of(graph)
    views, made = [graph], [{}]

    def run(steps, depth):
        first = len(made)
        for step in steps:
            if set(step.when) <= set(traits) and not set(step.unless) & set(traits) and not step.skip:
                patterns = {name: recipe.patterns[name] for name in step.patterns}
                view, groups = take_step(views[-1], patterns, len(views), depth, step.player)
                views.append(view)
                made.append(groups)
        return any(made[first:])

    for item in recipe.steps:
        if isinstance(item, Repeat):
            rounds = 1
            while run(item.repeat, item.first_round + rounds - 1) and rounds != item.rounds:
                rounds += 1
        else:
            run([item], item.round)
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
