"""A chess ending, in which every legal position with the full material is a start."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.kernels import I64, U8, U16
from statefold.rules.attributes import Attribute
from statefold.rules.chess import moves, notation, packing
from statefold.rules.chess.board import ChessBoard
from statefold.rules.chess.fen import read_fen
from statefold.rules.chess.lessons import Lessons
from statefold.rules.chess.packing import MOVER_SHIFT, Men
from statefold.rules.chess.squares import (
    BLACK,
    FILES,
    KINDS,
    KING,
    LETTERS,
    NAMES,
    PAWN,
    ROWS,
    SIDES,
)
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Expansion, Game, SolvedPosition, in_batches
from statefold.rules.symmetry import Symmetries
from statefold.wording import capital, series

_BATCH = 1 << 15
_HOMES = {"K": "e1", "Q": "d1 b1", "R": "a1 h1", "B": "c1 f1", "N": "g1 b1", "P": "e2 d2"}


def _in_order(letters: str) -> str:
    return "".join(sorted(letters, key=LETTERS.index))


def _materials(letters: str) -> list[str]:
    """What captures and promotions can make of these men, each before what it can become."""
    fates = [[*{"P": "PQRBN", "p": "pqrbn"}.get(man, man), ""] for man in letters]
    found = dict.fromkeys(_in_order("".join(fate)) for fate in product(*fates))
    return sorted(found, key=lambda men: (-len(men), -men.lower().count("p")))


def _at_home(letters: str) -> str:
    """The cells of a board with each man where a game of chess begins, or nearby."""
    cells = ["."] * 64
    for man in f"Kk{letters}":
        homes = (NAMES.index(home) ^ 56 * man.islower() for home in _HOMES[man.upper()].split())
        cells[next(square for square in homes if cells[square] == ".")] = man
    return "".join(cells)


def _army(letters: str) -> str:
    names = [KINDS[LETTERS.index(man) & 7] for man in letters]
    return series(["king", f"two {names[0]}s"] if len(set(names)) < len(names) else ["king", *names])


class ChessEnding(Game):
    players = SIDES
    board: ChessBoard
    win_kinds = ("checkmate",)
    has_draws = True
    has_captures = True
    many_starts = True
    draws_on_repetition = 3
    searches_attributes = False

    def __init__(self, letters: str):
        """`letters` are the men besides the kings, as FEN writes them."""
        self._letters = letters = _in_order(letters)
        self.board = ChessBoard(letters)
        self._materials = _materials(letters)
        self._lessons = Lessons(self._materials)
        white, black = (_army("".join(filter(owns, letters))) for owns in (str.isupper, str.islower))
        self.name = self.fingerprint = f"chess-{notation.material(letters).lower()}"
        self.title = f"Chess: {white} v {black}"
        self.rules = (
            f"White has {white}, and black has {black}. Every legal position is a start, with either side to move. "
            "Captures and promotions lead into other endings. Checkmate wins; stalemate, too little material to mate "
            "and endless play are draws. There is no castling and no fifty-move rule."
        )
        self.start = notation.legal_key(self.name, _at_home(letters), 0)

    @cached_property
    def symmetries(self) -> Symmetries:  # type: ignore[override]
        return packing.symmetries(pawns="p" in self._letters.lower())

    def starts(self) -> Iterator[I64]:
        codes = np.array([KING, KING | BLACK, *map(LETTERS.index, self._letters.ljust(2, "."))])[:, None]
        choices = [range(8, 56) if code & 7 == PAWN else range(64 if code else 1) for code in codes[1:, 0]]
        movers, *rest = np.array(np.meshgrid((0, 1), *choices, indexing="ij")).reshape(4, -1)
        # Some symmetry brings white's king into this part of the board.
        homes = (FILES < 4) & ((ROWS <= FILES) | (len(self.symmetries) == 2))
        for king in np.flatnonzero(homes).tolist():
            men = Men(codes, np.stack([np.full_like(movers, king), *rest]), movers)
            apart = np.bitwise_count(men.occupied().view(np.uint64)) == 2 + len(self._letters)
            yield from in_batches(men.keys()[apart & ~men.in_check(1 - movers)])

    def expand(self, keys: I64) -> Expansion:
        return moves.expand(keys)

    def movers(self, keys: I64) -> U8:
        return (keys >> MOVER_SHIFT).astype(np.uint8)

    def tiers(self, keys: I64) -> U16:
        tiers = np.empty(len(keys), np.uint16)
        for first in range(0, len(keys), _BATCH):
            codes, squares, _ = Men.of(keys[first : first + _BATCH])
            # A man's life: six ranks as a pawn, then a piece, then taken.
            ranks = np.where(codes[2:] & BLACK, ROWS[squares[2:]] - 1, 6 - ROWS[squares[2:]])
            tiers[first : first + _BATCH] = np.select([codes[2:] & 7 == PAWN, codes[2:] > 0], [ranks, 6], 7).sum(axis=0)
        return tiers

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        # In batches, since unpacked positions take many times the room of their keys.
        parts = [self._lessons.attributes(part) for part in np.array_split(keys, len(keys) // _BATCH + 1)]
        return {
            name: replace(first, codes=np.concatenate([part[name].codes for part in parts]))
            for name, first in parts[0].items()
        }

    def parse(self, text: str) -> int:
        cells, mover = read_fen(text)
        letters = _in_order("".join(man for man in cells if man not in ".Kk"))
        if letters not in self._materials:
            theirs = notation.material(letters)
            hint = f" Try chess-{theirs.lower()}." if len(letters) <= 2 and letters != "Pp" else ""
            raise BadInputError(
                f"{quoted(text)} cannot arise: {notation.material(self._letters)} never becomes {theirs}.{hint}"
            )
        return notation.legal_key(text, cells, mover)

    def position_verdict(self, solved: SolvedPosition) -> str | None:
        board, winner, plies, over, _ = solved
        if winner is None:
            return f"{capital(self._draw_name(board))}: a draw" if over else None
        if over:
            return f"Checkmate: {SIDES[winner]} wins"
        if winner == board.mover:
            return f"{capital(SIDES[winner])} to move: mate in {(plies + 1) // 2}"
        return f"{capital(SIDES[board.mover])} to move: {SIDES[winner]} has mate in {plies // 2}"

    def move_verdict(self, solved: SolvedPosition) -> str | None:
        after, winner, plies, over, _ = solved
        if winner is None:
            return self._draw_name(after) if over else None
        if over:
            return "checkmate"
        return f"mated in {(plies + 1) // 2}" if winner == after.mover else f"mate in {plies // 2 + 1}"

    def _draw_name(self, board: BoardPicture) -> str:
        """Why a position with no moves is drawn. With too little material, the other side would have none either."""
        other_to_move = self.parse(board.notation) ^ (1 << MOVER_SHIFT)
        return "stalemate" if self.expand(np.array([other_to_move])).counts[0] else "insufficient material"

    def notations(self, keys: I64) -> list[str]:
        return list(map(notation.write_fen, self.board.letters(keys), self.movers(keys).tolist()))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        return notation.move_names(parents, children)


def game_named(name: str) -> Game | None:
    named = re.fullmatch(r"chess-k([qrbnp]*)k([qrbnp]*)", name)
    if not named:
        return None
    white, black = named.groups()
    if len(white + black) not in (1, 2):
        raise BadInputError("A chess ending has one or two men besides the kings, as in 'chess-kqkr'.", field="game")
    if white == black == "p":
        raise BadInputError("Pawn against pawn needs captures en passant, which Statefold lacks.", field="game")
    return ChessEnding(white.upper() + black)
