"""What a pasted link shows: a title, a sentence and a picture of its board (Open Graph)."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from urllib.parse import urlencode

from PIL import Image, ImageDraw, ImageFont

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.rules.registry import catalogue_game, listings
from statefold.views.svg import INK, LINE, PAPER, PLAYERS, SURFACE, TONES, ground_of, place_points

SIZE = (1200, 630)
_OVERSAMPLING = 2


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
        # Pillow draws no paths, so a piece with a look of its own is a disc with its letter.
        for kind in (kind for kind in drawing.kinds if kind.letter == cell):
            fill, ink = TONES[kind.tone]
            is_stone = any(piece.letter == cell for piece in drawing.pieces[:2])
            pen.ellipse(around(x, y, apart * 0.45), fill, INK, round(apart / 20))
            text = kind.text or ("" if is_stone and drawing.scenery else cell.upper())
            pen.text((x, y), text[:2], ink, ImageFont.load_default(apart * 0.55), "mm")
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
    file = BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()
