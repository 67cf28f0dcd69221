"""A pattern as one plain sentence."""

from contextlib import suppress

from statefold.engine.folding.conditions import Branch, NodeTest, Player
from statefold.engine.folding.language import ENDING, PLAIN, Absorb, Contract, Leaf, Merge, Pattern
from statefold.errors import BadInputError
from statefold.fields import Range
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Concept
from statefold.rules.game import Game
from statefold.wording import series

_GRAPH_KEYS = {
    "region": "lie in one region, with few moves out of it,",
    "bisimulation": "can match each other's moves for ever",
    "branching-bisimulation": "can match each other's moves for ever, but for silent ones,",
}


def amount(numbers: Range, one: str, many: str) -> str:
    least, most = numbers.min, numbers.max
    if most is None:
        return f"any number of {many}" if least == 0 else f"at least {least} {one if least == 1 else many}"
    noun = one if most == 1 else many
    if most == 0:
        return f"no {one}"
    return (
        f"exactly {most} {noun}"
        if least == most
        else f"at most {most} {noun}"
        if least == 0
        else f"{least} to {most} {noun}"
    )


def _likeness(merge: Merge) -> str:
    """What the nodes that a merge makes one have in common, to follow 'nodes that'."""
    shared = series([key.replace("_", " of ") for key in merge.merge if key not in merge.graph_keys])
    by_moves = [_GRAPH_KEYS[key] for key in merge.graph_keys[:1]]
    return series([f"share their {shared}", *by_moves] if shared else by_moves) or "need share nothing"


class Wording:
    def __init__(self, game: Game | None):
        """With no game, the words suit any."""
        players = game.players if game else ("the first player", "the second player")
        self._game = game
        self._names = {"first": players[0], "second": players[1], "mover": "the mover", "opponent": "the opponent"}

    def player(self, player: Player) -> str:
        return self._names[player]

    def branch(self, branch: Branch, *, upward: bool = False) -> str:
        """'has at least 1 move to a node that ...'"""
        kind = {None: "", True: "capturing ", False: "quiet "}[branch.move.captures]
        kind += "".join(f"{name} “{value}” " for name, value in branch.move.where.items())
        count = f"only {kind}moves" if branch.count == "all" else amount(branch.count, f"{kind}move", f"{kind}moves")
        way, end = "from" if upward else "to", self.test(branch.to)
        if branch.repeat:
            along = f", through nodes that each {self.test(branch.through)}" if branch.through != NodeTest() else ""
            return f"has {count} that in the end lead {'back ' * upward}to a node that {end}{along}"
        return (
            f"has {count} {way} a node that {end}" if branch.to != NodeTest() else f"has {count}{' into it' * upward}"
        )

    def _concept(self, concept: Concept) -> str:
        if concept.name:
            return f"shows the concept {concept.name}"
        if self._game:
            with suppress(BadInputError):  # a pattern may be for another game, and says so only when it is tried
                self._game.features.check(concept)
                return f"shows “{'; '.join(map(Phrases(self._game.features, None).sign, concept.signs))}”"
        return "shows a concept"

    def clauses(self, test: NodeTest) -> list[str]:
        """What a test asks, each part to follow 'a node that'."""
        kinds = {PLAIN: "is no group", ENDING: "is a finished game"}
        board = (
            test.board
            and f"fits the board {test.board.cells} {'in some orientation' if test.board.symmetric else 'as drawn'}"
        )
        parts = [
            test.mover and f"has {self.player(test.mover)} to move",
            test.winner and f"is won by {self.player(test.winner)}",
            test.drawn is not None and ("is drawn" if test.drawn else "is not drawn"),
            test.value and f"is a {test.value} for its mover with best play",
            test.leaf is not None and ("is a leaf" if test.leaf else "is not a leaf"),
            test.pattern and kinds.get(test.pattern, f"is labelled {test.pattern}"),
            test.variant and f"is of the {test.variant} variant",
            test.depth and f"is {amount(test.depth, 'move', 'moves')} deep",
            test.win_kind and f"has the kind of win {test.win_kind}",
            *(f"has {amount(count, 'piece', 'pieces')} for {self.player(who)}" for who, count in test.pieces.items()),
            board,
            test.concept and self._concept(test.concept),
            test.tactic and f"is in, or leads to, the tactic {test.tactic}",
            *(f"has {name} {value}" for name, value in test.where.items()),
            *map(self.branch, test.moves.values()),
            *(self.branch(branch, upward=True) for branch in test.parents.values()),
            *(clause for part in test.all for clause in self.clauses(part)),
            test.any and f"either {series(list(map(self.test, test.any)), 'or')}",
            test.not_ is not None and self._negation(test.not_),
        ]
        return [part for part in parts if isinstance(part, str)]

    def _negation(self, test: NodeTest) -> str:
        clauses = self.clauses(test)
        simple = len(clauses) == 1 and clauses[0].startswith("is ") and not clauses[0].startswith("is no")
        return f"is not {clauses[0][3:]}" if simple else f"is not one that {self.test(test)}"

    def test(self, test: NodeTest) -> str:
        return series(self.clauses(test)) or "is any node"

    def figure(self, pattern: Pattern) -> str | None:
        """The loop or shape that a root must lie on."""
        if loop := pattern.loop:
            links = f" along {amount(loop.links, 'link', 'links')}" if loop.links else ""
            through = f", each of which {self.test(loop.through)}" if loop.through != NodeTest() else ""
            kind = "in a strongly connected component" if loop.length.max is None else "on a loop"
            return f"lies {kind} of {amount(loop.length, 'node', 'nodes')}{links}{through}"
        if shape := pattern.shape:
            tests = [f"{name} {self.test(test)}" for name, test in shape.nodes.items() if test != NodeTest()]
            moves = ", ".join(f"{a} → {b}" for a, b in shape.moves)
            return f"is {next(iter(shape.nodes))} in the shape {moves}" + (f" (where {series(tests)})" if tests else "")
        return None

    def _collapse(self, pattern: Pattern) -> str:
        held = series([f"“{name}”" for name in pattern.held])
        match pattern.collapse:
            case Leaf(outcome=outcome):
                result = (
                    "drawn"
                    if outcome == "draw"
                    else "with no outcome"
                    if outcome == "none"
                    else f"won by {self.player(outcome)}"
                )
                return f"it becomes a leaf, {result}" + (f", that holds {held}" if held else "")
            case Absorb():
                return f"it hides {held} and keeps its other moves"
            case Merge() as merge:
                return f"{f'its children in {held}' if held else 'such nodes'} that {_likeness(merge)} become one"
            case Contract(join=join):
                whole = series(
                    ["it", *(["the rest of its loop or shape"] if self.figure(pattern) else []), *filter(None, [held])]
                )
                return f"{whole} become{'s' * (whole == 'it')} one node" + (
                    ", along with any match that overlaps" if join else ""
                )
        return "it is marked"

    def sentence(self, pattern: Pattern) -> str:
        clauses = [*self.clauses(pattern.root), *self.clauses(NodeTest(moves=pattern.moves, parents=pattern.parents))]
        where = series([*clauses, *filter(None, [self.figure(pattern)])])
        return f"{f'Where a node {where}' if where else 'At every node'}, {self._collapse(pattern)}."
