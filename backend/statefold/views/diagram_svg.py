"""An imported graph as SVG: cards as large as their text, and labels on the edges."""

from html import escape
from itertools import pairwise
from textwrap import wrap
from unicodedata import east_asian_width

from statefold.engine.folding.labels import Label
from statefold.views.diagram_layout import DiagramLayout, Extent, Waypoint, lay_out_diagram
from statefold.views.diagrams import Diagram
from statefold.views.pictures import Picture
from statefold.views.svg import ARROW, EDGE, INK, LINE, OUTCOMES, PLAYERS, SURFACE, layers_of, svg_file, tag, text_at

_SIZE = 14
_LEADING = 17
_LETTERS = 24
_MOST_ROWS = 8
_PADDING = 10


def _rows(lines: list[str]) -> list[str]:
    rows = [row for line in lines for part in line.splitlines() for row in wrap(part, _LETTERS)]
    return rows if len(rows) <= _MOST_ROWS else [*rows[:_MOST_ROWS], "…"]


def _ems(letter: str) -> float:
    """No font is at hand, so this errs on the wide side."""
    return 1 if east_asian_width(letter) in "WF" or letter in "mwMW%@" else 0.75 if letter.isupper() else 0.62


def _extent(rows: list[str], padding: float) -> Extent:
    widest = max((sum(map(_ems, row)) for row in rows), default=0)
    return widest * _SIZE + 2 * padding, len(rows) * _LEADING + padding


def _written(rows: list[str], x: float, y: float) -> str:
    top = y - (len(rows) - 1) * _LEADING / 2 + _SIZE * 0.35
    return "".join(text_at(row, x, top + i * _LEADING, _SIZE) for i, row in enumerate(rows))


def _card(stop: Waypoint, rows: list[str], label: Label, *, mover: int, is_start: bool) -> str:
    left = stop.x - stop.width / 2
    top = stop.y - stop.height / 2
    box = {"width": stop.width, "height": stop.height, "rx": 7}
    fill, stroke = OUTCOMES.get(label.outcome or "", (SURFACE, INK))
    parts = [tag("title", escape(label.text))]
    parts += [tag("rect", x=left + n, y=top + n, fill=SURFACE, stroke=LINE, **box) for n in (5, 2.5) if label.collapse]
    dashes = "2 4" if mover == 1 else "none"
    parts.append(tag("rect", x=left, y=top, fill=fill, stroke=stroke, stroke_dasharray=dashes, **box))
    if is_start:
        parts.append(tag("path", d=f"M{left - 9:.1f} {stop.y - 6:.1f}l9 6-9 6z", fill=PLAYERS[0]))
    return tag("g", "".join(parts) + _written(rows, stop.x, stop.y))


def _port(card: Waypoint, beside: Waypoint, shift: float) -> tuple[float, float]:
    """Where an edge meets a card: on the side that faces its next stop, and leaning that way."""
    reach = card.width / 2 - 6
    across = max(-reach, min((beside.x - card.x) / 4 + shift, reach))
    return card.x + across, card.y + card.height / 2 * (1 if beside.row > card.row else -1)


def _edge(layout: DiagramLayout, route: list[Waypoint]) -> str:
    """It crosses each row straight, along the left of its label, and bends only between rows."""
    source, *between, target = route
    way = 1 if between[0].row > source.row else -1
    points = [_port(source, between[0], -5)]
    for stop in between:
        reach = way * layout.row_heights[stop.row] / 2
        if source.row == target.row:
            side = stop.width / 2 * (1 if source.x <= target.x else -1)
            low = stop.y + stop.height / 2
            points += [(stop.x - side, stop.y - reach), (stop.x, low), (stop.x + side, stop.y - reach)]
        else:
            points += [(stop.x - stop.width / 2, stop.y - reach), (stop.x - stop.width / 2, stop.y + reach)]
    points.append(_port(target, between[-1], 5))
    d = "M{:.1f} {:.1f}".format(*points[0])
    for i, ((x, y), (u, v)) in enumerate(pairwise(points)):
        if source.row == target.row and i in (1, 2):
            d += "C{0:.1f} {1:.1f} {0:.1f} {1:.1f} ".format(*((x, v) if i == 1 else (u, y))) + f"{u:.1f} {v:.1f}"
        else:
            lean = (u - x) / 4 if i == len(points) - 2 else 0  # so that the arrowhead lies along the line
            d += f"C{x:.1f} {(y + v) / 2:.1f} {u - lean:.1f} {(y + v) / 2:.1f} {u:.1f} {v:.1f}"
    return tag("path", d=d, fill="none", stroke=EDGE, marker_end="url(#statefold-head)")


def diagram_svg(picture: Picture, diagram: Diagram, labels: list[Label], title: str) -> str:
    cards = [
        _rows([*node.board.lines, labels[node.label].caption, f"{node.more} more" if node.more else ""])
        for node in picture.nodes
    ]
    texts = list(map(_rows, diagram.labels))
    layout = lay_out_diagram(
        layers_of(picture),
        [_extent(rows, _PADDING) for rows in cards],
        [(source, target) for source, target, _ in picture.edges],
        [_extent(rows, 6) for rows in texts],
    )
    parts = [ARROW, *(_edge(layout, route) for route in layout.routes)]
    parts += [_written(rows, stop.x, stop.y) for rows, stop in zip(texts, layout.labels, strict=True)]
    for index, node in enumerate(picture.nodes):
        is_start = index in diagram.starts
        parts.append(
            _card(layout.cards[index], cards[index], labels[node.label], mover=node.board.mover, is_start=is_start)
        )
    return svg_file("".join(parts), title, round(layout.width) + 26, round(layout.height) + 26, 1)
