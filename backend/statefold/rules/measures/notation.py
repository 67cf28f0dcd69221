"""Reading terms from text such as `steps(my(king), their(king))`. The text is only parsed, never run."""

import ast
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from statefold.errors import BadInputError, no_such, quoted
from statefold.rules.measures import (
    barriers,
    chains,
    counts,
    distances,
    finishing,
    formations,
    lines,
    mirrors,
    moves,
    options,
    pieces,
    places,
    shapes,
    terms,
    walls,
)
from statefold.rules.measures.terms import Argument, Operator, Sort, Term

MAX_LENGTH = 600
_MAX_INTEGER = 1_000

_MODULES = (
    terms,
    pieces,
    places,
    lines,
    distances,
    counts,
    chains,
    barriers,
    finishing,
    moves,
    options,
    formations,
    shapes,
    mirrors,
    walls,
)
OPERATORS = {each.name: each for module in _MODULES for each in vars(module).values() if isinstance(each, Operator)}
_SYMBOLS: dict[type[ast.operator], str] = {ast.BitAnd: "&", ast.BitOr: "|", ast.Add: "+", ast.Sub: "-"}
_SORT_NAMES: dict[Sort, str] = {
    "points": "a set of points",
    "number": "a number",
    "numbers": "a row of numbers",
    "shape": "a shape",
    "text": "a name",
    "integer": f"a whole number up to {_MAX_INTEGER:,}",
}


def _operator_of(node: ast.expr, sort: Sort) -> tuple[Operator | None, list[ast.expr]]:
    match node:
        case ast.BinOp(left, symbol, right) if type(symbol) in _SYMBOLS:
            written_so = [
                each for each in OPERATORS.values() if each.description.get("symbol") == _SYMBOLS[type(symbol)]
            ]
            return next((each for each in written_so if each.sort == sort), None), [left, right]
        case ast.Name(name) | ast.Call(ast.Name(name), _, []):
            if name not in OPERATORS:
                raise no_such("operator", name, OPERATORS)
            return OPERATORS[name], node.args if isinstance(node, ast.Call) else []
    return None, []


def _argument(node: ast.expr, sort: Sort) -> Argument:
    match sort, node:
        case "text", ast.Name(text) | ast.Constant(str(text)):
            return text
        case "integer", ast.Constant(int(number)) if number <= _MAX_INTEGER:
            return int(number)
    return _term(node, sort)


def _in_usual_spelling(term: Term) -> Term:
    """A count of lines has one spelling, so that a name for it holds however it was typed."""
    if term.operator is shapes.ways and term.terms[0].operator is shapes.line:
        term = lines.lines(*term.terms[0].arguments)
    if term.operator is lines.lines:
        return lines.lines(shapes.in_order(str(term.arguments[0])))
    return term


def _term(node: ast.expr, sort: Sort) -> Term:
    operator, arguments = _operator_of(node, sort)
    if operator is None or operator.sort != sort:
        raise BadInputError(f"{quoted(ast.unparse(node))} is not {_SORT_NAMES[sort]}.")
    if len(arguments) != len(operator.parameters):
        wanted = ", then ".join(_SORT_NAMES[each.sort] for each in operator.parameters) or "nothing"
        raise BadInputError(f"{operator.name} takes {wanted}.")
    term = operator(*map(_argument, arguments, (each.sort for each in operator.parameters)))
    if operator in moves.LOOKING_AHEAD and any(each.uses(*moves.LOOKING_AHEAD) for each in term.terms):
        raise BadInputError("A measure can look only one move ahead.")
    return _in_usual_spelling(term)


@lru_cache(1024)
def parse_term(text: str, sort: Sort = "number") -> Term:
    """Whether a game has the pieces and places that it names shows when it is evaluated."""
    if len(text) > MAX_LENGTH:
        raise BadInputError(f"A measure has at most {MAX_LENGTH} characters.")
    try:
        return _term(ast.parse(text.strip(), mode="eval").body, sort)
    except (SyntaxError, RecursionError, MemoryError):
        raise BadInputError(f"{quoted(text)} is not a measure. One is count(mine & place(edge)).") from None


MeasureText = Annotated[
    str, StringConstraints(max_length=MAX_LENGTH), AfterValidator(lambda text: parse_term(text).text)
]
"""A field of a document. It is kept as `Term.text` writes it."""
