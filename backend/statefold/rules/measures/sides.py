"""A term from the other player's side."""

from statefold.rules.measures import chains, formations, lines, options, shapes
from statefold.rules.measures.counts import my_counter, their_counter
from statefold.rules.measures.pieces import mine, my, their, theirs
from statefold.rules.measures.terms import Argument, Term

SWAPPED_MARKS = str.maketrans("mt", "tm")

_PAIRS = (
    (mine, theirs),
    (my, their),
    (my_counter, their_counter),
    (formations.my_goal, formations.their_goal),
    (chains.my_sides, chains.their_sides),
    (options.my_moves, options.their_moves),
    (options.my_safe_moves, options.their_safe_moves),
)
_COUNTERPARTS = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_OF_LINES = (lines.lines, lines.on_line, lines.crossing)


def swapped(term: Term) -> Term:
    """With mine and theirs exchanged. An operator with no counterpart for the other player stays as it is."""
    takes_marks = term.sort == "shape" or term.operator in _OF_LINES

    def swap(argument: Argument) -> Argument:
        if isinstance(argument, Term):
            return swapped(argument)
        if not isinstance(argument, str) or not takes_marks:
            return argument
        marks = argument.translate(SWAPPED_MARKS)
        if term.operator in (shapes.painted, shapes.as_painted):
            return marks
        return " ".join(sorted(map(shapes.in_order, marks.split(" "))))

    return _COUNTERPARTS.get(term.operator, term.operator)(*map(swap, term.arguments))
