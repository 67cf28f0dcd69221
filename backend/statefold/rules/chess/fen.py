"""Reading Forsyth-Edwards notation, bare or as it is pasted: in an EPD record, a PGN tag, a link or quotes."""

import re
from urllib.parse import unquote_plus

from statefold.errors import quoted
from statefold.rules.chess.squares import LETTERS, NAMES
from statefold.rules.game import misread

_EXAMPLE = "8/8/8/4k3/8/8/8/R3K3 w"
_RANKS = re.compile(r"\b[KQRBNPkqrbnp1-8]+(?:/[KQRBNPkqrbnp1-8]+)+\b")
_END_OF_FIELDS = re.compile(r"""[;"'`“”‘’\])}>&#?]""")  # noqa: RUF001
_TYPED_AS = str.maketrans({"_": " ", ",": " ", "\N{EN DASH}": "-", "\N{EM DASH}": "-"})
_CASTLING_NEEDS = {
    "K": {"e1": "K", "h1": "R"},
    "Q": {"e1": "K", "a1": "R"},
    "k": {"e8": "k", "h8": "r"},
    "q": {"e8": "k", "a8": "r"},
}


def _find_fields(text: str) -> list[str]:
    """The fields of the one FEN in the text. If it has no eight ranks, its words, to be found fault with."""
    plain = unquote_plus(text).translate(_TYPED_AS)
    placements = [found for found in _RANKS.finditer(plain) if found[0].count("/") == 7]
    if not placements:
        return plain.split() or [""]
    if len(placements) > 1:
        raise misread(text, f"it holds {len(placements)} boards. Give one")
    rest = _END_OF_FIELDS.split(plain[placements[0].end() :])[0]
    return [placements[0][0], *rest.strip().strip("/.").split()]


def _read_cells(text: str, placement: str) -> str:
    ranks = [re.sub("[1-8]", lambda gap: "." * int(gap[0]), rank) for rank in placement.split("/")]
    if len(ranks) != 8:
        raise misread(text, f"FEN has eight ranks with slashes between them, as in {_EXAMPLE!r}")
    for number, rank in zip("87654321", ranks, strict=True):
        strangers = [mark for mark in rank if mark not in LETTERS]
        if strangers:
            raise misread(
                text, f"{strangers[0]!r} is not a man. Use KQRBNP for white, kqrbnp for black, and 1 to 8 for gaps"
            )
        if len(rank) != 8:
            raise misread(text, f"rank {number} has {len(rank)} squares")
    return "".join(ranks)


def _check_castling(text: str, cells: str, rights: str) -> None:
    """Board editors leave KQkq standing, so a right is refused only if its king and rook are at home."""
    if not re.fullmatch("-|[KQkq]{1,4}", rights):
        raise misread(text, f"{quoted(rights)} is not a right to castle. The third field is '-'")
    for right in rights.strip("-"):
        if all(cells[NAMES.index(square)] == man for square, man in _CASTLING_NEEDS[right].items()):
            raise misread(text, "these endings have no castling, so the third field is '-'")


def _check_last_fields(text: str, fields: list[str]) -> None:
    """FEN's two counters, EPD's operations, or both. None changes the position."""
    if "moves" in fields[:3]:
        raise misread(text, "moves follow the FEN. Give the position after them, or leave them off")
    for count, field in enumerate(fields, 1):
        if re.fullmatch("[A-Za-z][A-Za-z0-9]*", field):  # an operation, whose operands may be anything
            return
        if count > 2 or not re.fullmatch("[0-9]+", field):
            raise misread(text, "FEN ends with at most two numbers, which count moves")


def read_fen(text: str) -> tuple[str, int]:
    """The cells and the mover of a well-formed FEN. Fields may be left off the end, and then white moves."""
    placement, *fields = _find_fields(text)
    cells = _read_cells(text, placement)
    mover, castling, en_passant, *rest = fields + ["w", "-", "-"][len(fields) :]
    if mover.lower() not in ("w", "b"):
        raise misread(text, f"{quoted(mover)} is not a player. Use w or b")
    _check_castling(text, cells, castling)
    # Many programs name the square that a pawn has just passed, even though nothing can take there.
    if not re.fullmatch("-|[a-h][36]", en_passant):
        raise misread(text, f"{quoted(en_passant)} is not a square for a capture en passant")
    _check_last_fields(text, rest)
    return cells, "wb".index(mover.lower())
