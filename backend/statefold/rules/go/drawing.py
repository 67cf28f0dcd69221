"""The part of the board that a problem is about."""

from statefold.formats.go_problems import PLAYERS, STONES, GoProblem
from statefold.rules.drawing import Drawing, Kind, Piece, Point
from statefold.rules.go.enclosure import Enclosure

KO = "K"
THREAT = "T"

_STONE = "M-46 0a46 46 0 1 0 92 0a46 46 0 1 0 -92 0z"
_SQUARE = "M-28 -28h56v56h-56z"
_KINDS = (
    Kind("B", "black", "dark", _STONE),
    Kind("W", "white", "light", _STONE),
    Kind(KO, "ko ban", "tinted", _SQUARE),
    Kind(THREAT, "ko threat made", "tinted", _SQUARE, "!"),
)


def drawing_of(problem: GoProblem, enclosure: Enclosure) -> Drawing:
    """The region and the targets, and one line of the board around them."""
    inside = set(enclosure.region).union(*enclosure.targets)
    columns, rows = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*inside, strict=True))
    scenery = [(x, y) for x, y in problem.cells if x in columns and y in rows and (x, y) not in enclosure.region]
    index = {place: i for i, place in enumerate(enclosure.region + scenery)}
    return Drawing(
        style="plain",
        points=[Point(problem.name(place), *place) for place in index],
        links=[(i, index[near]) for (x, y), i in index.items() for near in ((x + 1, y), (x, y + 1)) if near in index],
        pieces=[Piece(PLAYERS[0], STONES[0], "dark-disc"), Piece(PLAYERS[1], STONES[1], "light-disc")],
        asks_mover=True,
        kinds=_KINDS,
        scenery="".join(problem.cells[place] for place in scenery),
    )
