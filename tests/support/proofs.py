"""Proving strategies again, by plain searches that share no code with Statefold's."""

from itertools import product

import chess

WON, DRAWN, LOST = "won", "drawn", "lost"


def longest_game(starts, options, result, *, must_win):
    """The most plies in any game, after asserting that each one reaches the aim.

    `options(position)` gives the positions that may follow, and `result(position)` how the game has ended for the
    strategy's player, or None.
    """
    lengths = {}
    on_the_way = {}
    stack = list(starts)
    while stack:
        position = stack.pop()
        if position in lengths:
            continue
        if position in on_the_way:
            lengths[position] = max((1 + lengths.get(child, 0) for child in on_the_way.pop(position)), default=0)
            continue
        ending = result(position)
        assert ending in ((None, WON) if must_win else (None, WON, DRAWN)), f"{position} is {ending}"
        children = on_the_way[position] = [] if ending else list(options(position))
        assert ending or children, f"{position} has no move"
        assert not (must_win and on_the_way.keys() & children), f"{position} can come round again"
        stack += [position, *(child for child in children if child not in on_the_way)]
    return max(lengths[start] for start in starts)


def _fen(board):
    return f"{board.board_fen()} {'wb'[not board.turn]}"


def _canonical(board):
    """The least of its mirror images."""
    images = [board, board.transform(chess.flip_horizontal)]
    if not board.pawns:
        images += [each.transform(chess.flip_vertical) for each in images]
        images += [each.transform(chess.flip_diagonal) for each in images]
    return _fen(min(images, key=lambda each: (each.kings & each.occupied_co[chess.WHITE], each.kings, each.occupied)))


def chess_starts(man, turn):
    """Every legal position of the two kings and one white man, up to mirror images."""
    starts = set()
    homes = [s for s in chess.SQUARES if chess.square_file(s) < 4 and (man == "P" or s // 8 <= s % 8)]
    for squares in product(homes, chess.SQUARES, chess.SQUARES):
        board = chess.Board(None)
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, f"Kk{man}"), strict=True)))
        board.turn = turn
        if len(set(squares)) == 3 and board.is_valid():
            starts.add(_canonical(board))
    return sorted(starts)


def longest_chess_game(starts, allowed, side, *, to_promotion=False):
    """White must win, and black must draw. `allowed(fen)` gives the side's moves in algebraic notation."""

    def options(fen):
        board = chess.Board(fen)
        for move in map(board.parse_san, allowed(fen)) if board.turn == side else list(board.legal_moves):
            board.push(move)
            yield _canonical(board)
            board.pop()

    def result(fen):
        board = chess.Board(fen)
        white_won = WON if side == chess.WHITE else LOST
        if board.is_checkmate():
            return white_won
        if board.is_stalemate() or board.is_insufficient_material():
            return DRAWN
        if to_promotion and not board.pawns:
            return DRAWN if any(map(board.is_capture, board.legal_moves)) else white_won
        return None

    return longest_game(starts, options, result, must_win=side == chess.WHITE)
