"""What a pasted link shows: a title, a sentence and a picture of its board (Open Graph)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from urllib.parse import urlencode

from PIL import Image, ImageDraw, ImageFont
from svg.path import Move, parse_path

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.rules.drawing import BoardPicture, Kind
from statefold.rules.game import Game
from statefold.rules.registry import catalogue_game, listings
from statefold.views.svg import INK, LINE, PAPER, PLAYERS, SURFACE, TONES, ground_of, kinds_on, place_points

SIZE = (1200, 630)
_OVERSAMPLING = 2
_STEPS_IN_A_CURVE = 16


@dataclass(frozen=True)
class Preview:
    title: str = "Statefold"
    description: str = "Fold a game's state space into something a person can read."
    image: str | None = None
    """A path on this server."""


def _board_in(game: Game, query: Mapping[str, str]) -> BoardPicture | None:
    for name in ("at", "focus", "in", "from"):
        with suppress(BadInputError):
            text = query.get(name, "").split(",")[-1].partition("@")[0].partition("~")[0]
            if text:
                return game.boards(as_keys(game.parse(text)))[0]
    return None


def preview_of(path: str, query: Mapping[str, str]) -> Preview:
    """It reads no folding, and names no step: a link's own recipe is in the fragment, which a server never sees."""
    folder, name, page, *_ = [*path.split("/"), "", ""]
    if folder != "games" or name not in listings():
        return Preview()
    game = catalogue_game(name)
    listing = listings()[name]
    board = _board_in(game, query)
    subjects = {"guide": "a guide", "gallery": "tactics" if query.get("show") == "tactics" else "a gallery of boards"}
    subject = subjects.get(page) or (f"{game.players[board.mover]} to move" if board else "the whole game, folded")
    image = f"/previews/{name}.png?{urlencode({'at': board.notation if board else listing.sample})}"
    return Preview(f"{game.title}: {subject}", listing.look_for, image)


def _polylines(path: str, centre: complex, scale: float) -> list[list[tuple[float, float]]]:
    """Pillow draws no SVG paths, so each part of one becomes a run of short lines."""
    lines: list[list[tuple[float, float]]] = []
    for segment in parse_path(path):
        if isinstance(segment, Move):
            lines.append([])
        places = (centre + scale * segment.point(step / _STEPS_IN_A_CURVE) for step in range(_STEPS_IN_A_CURVE + 1))
        lines[-1] += [(place.real, place.imag) for place in places]
    return lines


def _is_clockwise(line: list[tuple[float, float]]) -> bool:
    return sum(x * v - u * y for (x, y), (u, v) in pairwise([*line, line[0]])) > 0


def _draw_kind(image: Image.Image, kind: Kind, centre: complex, scale: float) -> None:
    fill, ink = TONES[kind.tone]
    rims = _polylines(kind.path, centre, scale)
    inside = Image.new("1", image.size)
    for rim in rims:  # one that runs against the first goes round a hole
        ImageDraw.Draw(inside).polygon(rim, _is_clockwise(rim) == _is_clockwise(rims[0]))
    image.paste(fill, mask=inside)
    pen = ImageDraw.Draw(image)
    for colour, lines in ((INK, rims), (ink, _polylines(kind.detail, centre, scale))):
        for line in lines:
            pen.line(line, colour, round(4 * scale), joint="curve")
    font = ImageFont.load_default(scale * (46 if len(kind.text) > 2 else 54))
    pen.text((centre.real, centre.imag), kind.text, ink, font, "mm")


@lru_cache(256)
def board_image(name: str, position: str) -> bytes:
    game = catalogue_game(name)
    drawing = game.drawing
    cells = game.boards(as_keys(game.parse(position)))[0].cells
    width, height = (side * _OVERSAMPLING for side in SIZE)
    image = Image.new("RGB", (width, height), PAPER)
    pen = ImageDraw.Draw(image)
    side = height * 0.88

    def around(x: float, y: float, reach: float) -> tuple[float, float, float, float]:
        return x - reach, y - reach, x + reach, y + reach

    pen.rounded_rectangle(around(width / 2, height / 2, side / 2), side * 0.1, SURFACE, INK, round(side / 80))
    places, gap = place_points(drawing)
    spots = [(width / 2 + (x - 50) * side / 100, height / 2 + (y - 50) * side / 100) for x, y in places]
    apart = gap * side / 100
    radius = min(apart * (0.28 if drawing.style == "cells" else 0.4), side * 0.11)
    for a, b in drawing.links:
        pen.line([spots[a], spots[b]], LINE, round(side / 70))
    for i, ((x, y), cell) in enumerate(zip(spots, (cells + drawing.scenery).ljust(len(spots)), strict=True)):
        if drawing.style in ("chequered", "squares"):
            pen.rectangle(around(x, y, apart / 2), ground_of(drawing, i) or SURFACE, LINE)
        elif drawing.style == "cells":
            pen.rectangle(around(x, y, apart / 2 + side / 280), outline=LINE, width=round(side / 140))
        elif drawing.style in ("links", "holes"):
            pen.ellipse(around(x, y, side / 50), LINE)
        for piece, colour in zip(drawing.pieces, PLAYERS, strict=True):
            if cell != piece.letter or drawing.kinds:
                continue
            if piece.shape == "cross":
                for lean in (radius, -radius):
                    pen.line([(x - radius, y - lean), (x + radius, y + lean)], colour, round(radius * 0.46))
            elif piece.shape == "ring":
                pen.ellipse(around(x, y, radius * 1.2), outline=colour, width=round(radius * 0.46))
            else:
                pen.ellipse(
                    around(x, y, radius), INK if piece.shape == "dark-disc" else SURFACE, INK, round(radius / 6)
                )
    for kind, point in kinds_on(drawing, cells):
        _draw_kind(image, kind, complex(*spots[point]), apart / 100)
    file = BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()
