"""Boards and small views as SVG, for where the pages cannot draw them: a notebook or a command."""

from collections import defaultdict
from dataclasses import replace
from html import escape
from itertools import combinations
from math import cos, dist, pi, sin, sqrt
from textwrap import wrap

from statefold.engine.folding.labels import Label
from statefold.rules.drawing import BoardPicture, Drawing, Kind
from statefold.rules.drawn.looks import outline
from statefold.views.pictures import Picture

PAPER, SURFACE, INK, LINE, PLAYERS = "#faf9f6", "#ffffff", "#1f2430", "#c3c8d1", ("#1a5fc8", "#b04a06")
TONES = {
    "dark": (INK, SURFACE),
    "light": (SURFACE, INK),
    "tinted": ("#dce8fb", INK),
    "red": ("#e0434f", INK),
    "brown": ("#e2b273", INK),
}
"""A piece's fill, and the colour of what is written on it."""
WALL, GOAL = "#8f97a5", "#bfe8d2"
OUTCOMES = {"first": ("#dce8fb", PLAYERS[0]), "second": ("#fbe6d6", PLAYERS[1]), "draw": ("#e9ebef", "#5b6372")}
EDGE = "#8a92a1"
_ACROSS = 136
_DOWN = 180
_GALLERY_COLUMNS = 6


def place_points(drawing: Drawing) -> tuple[list[tuple[float, float]], float]:
    """Where the points and then the walls go in a square of side 100, and how far apart the nearest are."""
    places = [*((point.x, point.y) for point in drawing.points), *drawing.walls]
    if len(places) < 2:
        return [(50, 50) for _ in places], 80
    xs, ys = zip(*places, strict=True)
    gap = min(dist(a, b) for a, b in combinations(places, 2))
    scale = 86 / (max(max(xs) - min(xs), max(ys) - min(ys)) + gap)
    middle_x = (min(xs) + max(xs)) / 2
    middle_y = (min(ys) + max(ys)) / 2
    return [(50 + (x - middle_x) * scale, 50 + (y - middle_y) * scale) for x, y in places], gap * scale


def ground_of(drawing: Drawing, index: int) -> str | None:
    """The colour of a wall, a goal or a chequered board's dark square, by its number in `place_points`."""
    if index >= len(drawing.points):
        return WALL
    if any(index in goal.points for goal in drawing.goals):
        return GOAL
    point = drawing.points[index]
    first = drawing.points[0]
    return LINE if drawing.style == "chequered" and round(point.x - first.x + point.y - first.y) % 2 else None


def kinds_on(drawing: Drawing, cells: str) -> list[tuple[Kind, int]]:
    """Each piece that has a look of its own, and the first point that it covers. A later kind lies over an earlier."""
    numbers = {(point.x, point.y): number for number, point in enumerate(drawing.points)}
    letters = dict(zip(numbers, drawing.anchored(cells) + drawing.scenery, strict=False))
    kinds = {kind.letter: kind for kind in drawing.kinds}
    found = []
    for (x, y), number in numbers.items():
        kind = kinds.get(letters.pop((x, y), ""))
        if kind is None:
            continue
        squares = [(0, 0)]
        for u, v in squares if kind.joins else ():
            for across, down in ((u + 1, v), (u - 1, v), (u, v + 1), (u, v - 1)):
                if letters.get((x + across, y + down)) == kind.letter:
                    del letters[x + across, y + down]
                    squares.append((across, down))
        found.append((replace(kind, path=outline(squares)) if kind.joins else kind, number))
    return sorted(found, key=lambda each: list(kinds).index(each[0].letter))


def tag(name: str, content: str = "", /, **fields: object) -> str:
    values = (round(value, 2) if isinstance(value, float) else value for value in fields.values())
    written = "".join(f' {field.replace("_", "-")}="{escape(str(v))}"' for field, v in zip(fields, values, strict=True))
    return f"<{name}{written}>{content}</{name}>"


_HEAD = tag("path", d="M0 0L8 4L0 8z", fill=EDGE)
ARROW = tag("marker", _HEAD, id="statefold-head", markerWidth=8, markerHeight=8, refX=8, refY=4, orient="auto")


def text_at(text: str, x: float, y: float, size: float, fill: str = INK) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return tag("text", escape(printable), x=x, y=y, font_size=size, fill=fill, text_anchor="middle")


def _kind(kind: Kind, cell: float) -> str:
    fill, ink = TONES[kind.tone]
    size = 30 if len(kind.text) > 2 else 54
    shape = tag("path", d=kind.path, fill=fill, stroke=INK, stroke_width=5)
    if kind.detail:
        shape += tag("path", d=kind.detail, fill="none", stroke=ink, stroke_width=4)
    shape += text_at(kind.text, 0, size / 3, size, ink)
    return tag("g", shape, transform=f"scale({cell / 100:.3f})")


def _piece(drawing: Drawing, letter: str, cell: float) -> str:
    """The SVG for a player's plain piece, centred on the origin."""
    r = cell * 0.27 if drawing.style == "cells" else min(cell * 0.42, 11)
    for piece, colour in zip(drawing.pieces, PLAYERS, strict=True):
        if piece.letter == letter and piece.shape == "cross":
            arms = f"M{-r:.1f} {-r:.1f}L{r:.1f} {r:.1f}M{-r:.1f} {r:.1f}L{r:.1f} {-r:.1f}"
            return tag("path", d=arms, stroke=colour, stroke_width=r * 0.46, stroke_linecap="round")
        if piece.letter == letter and piece.shape == "ring":
            return tag("circle", r=r, fill="none", stroke=colour, stroke_width=r * 0.46)
        if piece.letter == letter:
            return tag("circle", r=r, fill=INK if piece.shape == "dark-disc" else SURFACE, stroke=INK)
    return text_at("~", 0, r / 2, 2 * r) if letter == "?" else ""


def _board(drawing: Drawing, board: BoardPicture, label: Label | None = None) -> str:
    spots, cell = place_points(drawing)
    fill, stroke = OUTCOMES.get((label and label.outcome) or "", (SURFACE, INK))
    square = {"width": 100, "height": 100, "rx": 11}
    parts = [tag("rect", x=n, y=n, fill=SURFACE, stroke=LINE, **square) for n in (10, 5) if label and label.collapse]
    dashes = "2 4" if board.mover == 1 else "none"
    parts.append(tag("rect", fill=fill, stroke=stroke, stroke_width=2, stroke_dasharray=dashes, **square))
    for a, b in drawing.links if drawing.style not in ("cells", "squares") else ():
        parts.append(tag("line", x1=spots[a][0], y1=spots[a][1], x2=spots[b][0], y2=spots[b][1], stroke=LINE))
    for i, (x, y) in enumerate(spots):
        ground = ground_of(drawing, i) or "none"
        if drawing.style == "hexagons":
            corners = ((x + cell / sqrt(3) * sin(n * pi / 3), y + cell / sqrt(3) * cos(n * pi / 3)) for n in range(6))
            corner_list = " ".join(f"{u:.1f},{v:.1f}" for u, v in corners)
            parts.append(tag("polygon", points=corner_list, fill=ground, stroke=LINE))
        elif drawing.style in ("cells", "chequered", "squares") or ground != "none":
            parts.append(tag("rect", x=x - cell / 2, y=y - cell / 2, width=cell, height=cell, fill=ground, stroke=LINE))
    pieces = [(_kind(kind, cell), spots[point]) for kind, point in kinds_on(drawing, board.cells)]
    looks = {kind.letter for kind in drawing.kinds}
    plain = zip(board.cells + drawing.scenery, spots, strict=False)
    pieces += [(_piece(drawing, letter, cell), spot) for letter, spot in plain if letter not in looks]
    parts += [tag("g", piece, transform=f"translate({x:.1f} {y:.1f})") for piece, (x, y) in pieces]
    rows = [row for line in board.lines for part in line.splitlines() for row in wrap(part, 14)][:6]
    parts += [text_at(row, 50, 61 + 14 * i - 7 * len(rows), 12) for i, row in enumerate(rows) if not spots]
    return "".join(parts)


def svg_file(content: str, title: str, width: float, height: float, scale: float) -> str:
    ground = tag("rect", x=-10, y=-10, width=width, height=height, fill=PAPER)
    return tag(
        "svg", tag("title", escape(title)) + ground + content, xmlns="http://www.w3.org/2000/svg",
        viewBox=f"-10 -10 {width} {height}", width=width * scale, height=height * scale, font_family="sans-serif",
    )  # fmt: skip


def board_svg(drawing: Drawing, board: BoardPicture) -> str:
    counters = board.lines if drawing.points else ()
    below = "".join(text_at(line, 50, 116 + 14 * i, 12) for i, line in enumerate(counters))
    return svg_file(_board(drawing, board) + below, board.notation, 120, 120 + 14 * len(counters), 1.5)


def gallery_svg(drawing: Drawing, boards: list[BoardPicture], captions: list[list[str]], title: str) -> str:
    """Boards in rows, each with its counters and some lines of text under it."""
    below = [[*(board.lines if drawing.points else ()), *own] for board, own in zip(boards, captions, strict=True)]
    pitch = 120 + 14 * max(map(len, below), default=0)
    tiles = []
    for place, (board, lines) in enumerate(zip(boards, below, strict=True)):
        row, column = divmod(place, _GALLERY_COLUMNS)
        texts = "".join(text_at(line, 50, 116 + 14 * i, 12) for i, line in enumerate(lines))
        tiles.append(tag("g", _board(drawing, board) + texts, transform=f"translate({120 * column} {pitch * row})"))
    rows = -(-len(boards) // _GALLERY_COLUMNS)
    return svg_file("".join(tiles), title, 120 * min(len(boards), _GALLERY_COLUMNS), pitch * rows, 1)


def layers_of(picture: Picture) -> list[list[int]]:
    """The nodes in layers by distance from the top, each near its first parent."""
    children = defaultdict[int, list[int]](list)
    entered = {b for a, b, _ in picture.edges if a != b}
    for source, target, _ in picture.edges:
        children[source].append(target)
    left = set(range(len(picture.nodes)))
    layer = sorted({0, *(left - entered)})
    layers = []
    while left:
        layer = layer or [min(left)]
        layers.append(layer)
        left -= set(layer)
        layer = list(dict.fromkeys(child for node in layer for child in children[node] if child in left))
    return layers


def picture_svg(drawing: Drawing, picture: Picture, labels: list[Label], title: str) -> str:
    layers = layers_of(picture)
    widest = max(map(len, layers))
    spots = {
        node: ((i + (widest - len(layer)) / 2) * _ACROSS + 14, depth * _DOWN)
        for depth, layer in enumerate(layers)
        for i, node in enumerate(layer)
    }
    parts = [ARROW]
    for (x, y), (u, v) in ((spots[source], spots[target]) for source, target, _ in picture.edges):
        down = f"M{x + 50} {y + 100}L{u + 50} {v - 2}"
        d = down if v > y else f"M{x + 100} {y + 60}C{x + 135} {y + 60} {u + 135} {v + 30} {u + 102} {v + 30}"
        parts.append(tag("path", d=d, fill="none", stroke=EDGE, marker_end="url(#statefold-head)"))
    for index, node in enumerate(picture.nodes):
        label = labels[node.label]
        shapes = tag("title", escape(label.text)) + _board(drawing, node.board, label)
        shapes += text_at(f"{node.more} more" if node.more else label.caption[:22], 50, 125, 12)
        parts.append(tag("g", shapes, transform="translate({} {})".format(*spots[index])))
    width = widest * _ACROSS + 26
    return svg_file("".join(parts), title, width, len(layers) * _DOWN - 30, min(0.6, 1400 / width))
