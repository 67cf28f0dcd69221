"""How pieces that cover several squares are drawn outside the pages."""

from io import BytesIO

import pytest
from PIL import Image, ImageColor

from statefold.rules.registry import catalogue_game
from statefold.server.previews import board_image
from statefold.views.svg import SURFACE, TONES, kinds_on


@pytest.mark.parametrize(
    ("name", "cells", "firsts"),
    [("domineering-3x3", "D.D" + "D.D" + "...", [0, 2]), ("chomp-2x2", "CC" + "PC", [0, 1, 3, 2])],
)
def test_only_squares_that_are_laid_together_are_one_shape(name, cells, firsts):
    assert [point for _, point in kinds_on(catalogue_game(name).drawing, cells)] == firsts


@pytest.mark.parametrize(
    ("name", "position", "pixel", "colour"),
    [
        ("klotski", None, (600, 172), TONES["red"][0]),  # where the big block's four squares meet
        ("domineering-3x3", ".../DD./...:h", (520, 315), TONES["tinted"][0]),
        ("domineering-3x3", "DDD/D.D/DDD:v", (600, 315), SURFACE),
    ],
)
def test_a_preview_draws_a_piece_in_its_own_shape(name, position, pixel, colour):
    game = catalogue_game(name)
    image = Image.open(BytesIO(board_image(name, position or game.written(game.start))))
    assert image.getpixel(pixel) == ImageColor.getrgb(colour)
