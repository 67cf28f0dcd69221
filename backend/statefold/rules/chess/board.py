"""The board and the men's silhouettes, which differ in outline so that they can be told apart when small."""

import numpy as np

from statefold.kernels import I64, U8
from statefold.rules.board import EMPTY, Board, CellKind, Geometry, Motions, Movement, Occupancy
from statefold.rules.chess.notation import motions
from statefold.rules.chess.packing import MOVER_SHIFT, Men
from statefold.rules.chess.squares import BETWEEN, FILES, GOES, KINDS, LETTERS, NAMES, ROWS, SIDES, SQUARES, TAKES
from statefold.rules.drawing import Drawing, Kind, Piece, Point

_OUTLINES = {
    "king": "M-28 44v-10l-12-26c-8-22 18-32 33-16v-14h-12v-14h12v-11h14v11h12v14h-12v14c15-16 41-6 33 16l-12 26v10z",
    "queen": "M-29 44v-12l-16-54 25 26-3-44 23 38 23-38-3 44 25-26-16 54v12z",
    "rook": "M-35 44v-15l13-7v-32l-10-8v-24h16v12h8v-12h16v12h8v-12h16v24l-10 8v32l13 7v15z",
    "bishop": "M-32 44v-13l19-7c-21-14-15-40 8-56a8 8 0 1 1 10 0l7 6-13 20 6 4 13-18c13 16 11 36-5 46l19 7v13z",
    "knight": "M-26 44c0-22 20-28 22-46l-24 14-14-14 22-30 2-14 12 10c32 2 44 36 42 80z",
    "pawn": "M-28 44c0-18 14-20 18-40h-9v-9h9a18 18 0 1 1 20 0h9v9h-9c4 20 18 22 18 40z",
}

_DRAWING = Drawing(
    style="chequered",
    points=[Point(*each) for each in zip(NAMES, FILES.tolist(), ROWS.tolist(), strict=True)],
    links=[],
    pieces=[Piece(SIDES[0], "W", "light-disc"), Piece(SIDES[1], "B", "dark-disc")],
    asks_mover=True,
    kinds=tuple(
        Kind(
            letter,
            f"{SIDES[code >> 3]} {KINDS[code & 7]}",
            "dark" if code >> 3 else "light",
            _OUTLINES[KINDS[code & 7]],
        )
        for code, letter in enumerate(LETTERS)
        if letter != "."
    ),
)


def _geometry(*, pawns: bool) -> Geometry:
    grid = SQUARES.reshape(8, 8)
    turned = [grid] if pawns else [np.rot90(grid, quarters) for quarters in range(4)]
    sets = {
        "edge": np.flatnonzero((FILES % 7 == 0) | (ROWS % 7 == 0)).tolist(),
        "corners": np.flatnonzero((FILES % 7 == 0) & (ROWS % 7 == 0)).tolist(),
    }
    if pawns:
        sets |= {"eighth rank": grid[0].tolist(), "first rank": grid[-1].tolist()}
    return Geometry(
        names=NAMES,
        places=list(zip(FILES.tolist(), ROWS.tolist(), strict=True)),
        symmetries=sorted(tuple(image.ravel().tolist()) for each in turned for image in (each, each[:, ::-1])),
        sets=sets,
        pieces_differ=True,
        point_word="square",
    )


class ChessBoard(Board):
    """A kind's number is the man's code, so two are unused."""

    drawing = _DRAWING
    movements = {code: Movement(GOES[code], TAKES[code], BETWEEN) for code, man in enumerate(LETTERS) if man != "."}

    def __init__(self, letters: str):
        """`letters` are the men besides the kings. A pawn may become any of its side's men."""
        self.geometry = _geometry(pawns="p" in letters.lower())

        def kind(code: int, letter: str) -> CellKind:
            most = sum(man in (letter, "Pp"[code >> 3]) for man in letters)
            return CellKind(letter, code >> 3, name=KINDS[code & 7], is_single=letter in "Kk" or most < 2)

        self.kinds = tuple(EMPTY if letter == "." else kind(code, letter) for code, letter in enumerate(LETTERS))

    def cells(self, keys: I64) -> U8:
        men = Men.of(keys)
        cells = np.zeros((len(keys), 64), np.uint8)
        for codes, squares in zip(men.codes.astype(np.uint8), men.squares, strict=True):
            cells[np.arange(len(keys)), squares] |= codes
        return cells

    def occupancy(self, keys: I64) -> Occupancy:
        men = Men.of(keys)
        white, black = (men.occupied(side).view(np.uint64) for side in (0, 1))
        return Occupancy(white, black, white | black)

    def layouts(self, keys: I64) -> I64:
        return keys & ~(1 << MOVER_SHIFT)

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        return motions(parents, children)
