"""The shape library: every eye shape of up to six points on the side, and some classic positions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count, product

from statefold.formats.go_problems import GoProblem, Place
from statefold.rules.go.places import beside, parts

Shape = tuple[Place, ...]

_SIZES = ("one", "two", "three", "four", "five", "six")
_NAMES = {
    "x": "One point",
    "xx": "Two points",
    "xxx": "Three in a row",
    "x./xx": "Bent three",
    "xxxx": "Straight four",
    "x../xxx": "Bent four",
    "xx./.xx": "Twisted four",
    ".x./xxx": "Pyramid four",
    "xx/xx": "Square four",
    "xxxxx": "Straight five",
    "xx./xxx": "Bulky five",
    ".x./xxx/.x.": "Crossed five",
    "xxxxxx": "Straight six",
    "xxx/xxx": "Rectangular six",
    ".x./xxx/xx.": "Rabbity six",
}
_CLASSICS = {
    "Bent four in the corner": "....../BBB.../WWBBB./.WWWB./...WB.",
    "Corner six": "....../BBBBB./WWWWB./...WB./...WB.",
    "Corner six with one liberty": "......./BBBBBB./WWWWBB./...WBB./...W.B.",
    "Corner six with two liberties": "......./BBBBBB./WWWWBB./...W.B./...W.B.",
    "Three stones in seki": "........./BBBBBBBBB/BWWWWWWWB/BW.BBB.WB",
    "L group": "......./BB...../.BBBB../.WWWB../...WBB./.....B.",
}


@dataclass(frozen=True)
class ShapeEntry:
    problem: GoProblem
    points: int | None
    """The size of an eye shape on the side. None for a classic position."""
    named: bool


def _turns(places: Iterable[Place]) -> Iterator[Shape]:
    for swap, across, down in product((False, True), (1, -1), (1, -1)):
        turned = [(y * across, x * down) if swap else (x * across, y * down) for x, y in places]
        left, low = map(min, zip(*turned, strict=True))
        yield tuple(sorted((x - left, y - low) for x, y in turned))


def _wall(places: Iterable[Place]) -> set[Place]:
    """The points that touch these, corners included, above the edge at row 0."""
    inside = set(places)
    return {(x + dx, y + dy) for x, y in inside for dx in (-1, 0, 1) for dy in (-1, 0, 1) if y + dy >= 0} - inside


def _laid(places: Iterable[Place]) -> Shape:
    """The way that a shape lies on the edge: within one chain, as flat as it can be, and most of it on the edge."""
    return min(
        _turns(list(places)),
        key=lambda shape: (len(parts(_wall(shape))), max(y for _, y in shape), sum(y for _, y in shape), shape),
    )


def _on_the_side(shape: Shape, title: str) -> GoProblem:
    white = _wall(shape)
    black = _wall(white.union(shape))
    right, top = (max(axis) + 1 for axis in zip(*black, strict=True))
    rows = [
        "".join("W" if (x, y) in white else "B" if (x, y) in black else "." for x in range(-3, right + 1))
        for y in range(top, -1, -1)
    ]
    return GoProblem(family="go", title=title, board="/".join(rows))


def _slug(title: str) -> str:
    return "go-" + title.lower().replace(" ", "-")


@cache
def library() -> dict[str, ShapeEntry]:
    """By game name. A shape with no name of its own is numbered within its size."""
    names = {
        _laid((x, y) for y, row in enumerate(picture.split("/")) for x, cell in enumerate(row) if cell == "x"): name
        for picture, name in _NAMES.items()
    }
    entries = {}
    shapes: set[Shape] = {((0, 0),)}
    for points, size in enumerate(_SIZES, 1):
        if points > 1:
            grown = {min(_turns([*shape, place])) for shape in shapes for place in beside(shape).difference(shape)}
            shapes = set(map(_laid, grown))
        numbers = count(1)
        for shape in sorted(shapes):
            title = names.get(shape) or f"{size.capitalize()} {next(numbers)}"
            entries[_slug(title)] = ShapeEntry(_on_the_side(shape, title), points, shape in names)
    for title, board in _CLASSICS.items():
        entries[_slug(title)] = ShapeEntry(GoProblem(family="go", title=title, board=board), None, True)
    return entries
