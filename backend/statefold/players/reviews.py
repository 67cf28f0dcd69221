"""What a move found or missed: what it does to the value, the lines that prove it, and the label that explains it."""

from dataclasses import dataclass
from itertools import pairwise

from statefold.engine.folding.wording import moves_phrase
from statefold.engine.positions import as_keys
from statefold.errors import NotFoundError, quoted
from statefold.players.history import History, MatchMove, PlayableMove, find_option
from statefold.players.matches import count_phrase, is_mistake
from statefold.players.move_labels import MoveLabel, Win, find_move_label
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded
from statefold.wording import capital, series

_LONGEST_LINE = 200
_MOST_NAMED = 6
_MOST_MARKED = 24


@dataclass(frozen=True)
class Review:
    board: BoardPicture
    played: MatchMove
    right: bool
    """Whether the move keeps the game's value."""
    text: str
    best: list[MatchMove]
    """The moves that do, best first."""
    point: MoveLabel | None
    line_title: str
    line: list[MatchMove]
    """From `board`. For a mistake, its refutation. Otherwise the win, or how a losing move is punished."""
    missed: list[MatchMove]
    """From `board`: the win that a mistake gave up."""


def _best_of(options: list[PlayableMove]) -> list[MatchMove]:
    return [option.move for option in options if option.move.value == options[0].move.value]


def _names(moves: list[MatchMove]) -> str:
    names = [move.move for move in moves[:_MOST_NAMED]]
    return series([*names, "others"] if len(moves) > _MOST_NAMED else names, "or")


class _Reviewer:
    """Judges the moves from a match's last position."""

    def __init__(self, folded: Folded, history: History):
        self._folded = folded
        self._history = history
        self._game = folded.game
        self._board = folded.real.board(history.key)
        self.options = history.options()

    def review(self, played: PlayableMove) -> Review:
        best = self.options[0]
        right = not is_mistake(self._game, played.move, best.move)
        shown = played
        if right and played.move.value == "draw" and self._game.has_players:
            # For a safe move, what it avoids is the point: the slowest loss is the hardest to see.
            shown = next((option for option in self.options if option.move.value == "loss"), played)
        line = self._line(shown) if shown.move.plies or not right else []
        missed = self._line(best) if best.move.value == "win" and not right else []
        if not right:
            title = "The refutation"
        else:
            title = "The win" if played.move.value == "win" else f"What {shown.move.move} allows"
        return Review(
            board=self._board,
            played=played.move,
            right=right,
            text=self._game_text(line, played, right=right) if self._game.has_players else self._puzzle_text(played),
            best=_best_of(self.options)[:_MOST_MARKED],
            point=self._point(line, missed),
            line_title=title,
            line=[choice.move for choice in line],
            missed=[choice.move for choice in missed],
        )

    def _line(self, first: PlayableMove) -> list[PlayableMove]:
        """The winner hurries, and the loser delays. A draw is followed for one reply, and then while it is forced."""
        history = self._history.copy()
        line = [first]
        while len(line) < _LONGEST_LINE:
            history.add(line[-1].child)
            options = history.options()
            if not options:
                break
            is_drawn = first.move.value == "draw"
            if is_drawn and (not self._game.has_players or (len(line) > 1 and len(_best_of(options)) > 1)):
                break
            line.append(options[0])
        return line

    def _win_in(self, line: list[PlayableMove]) -> Win:
        first = line[0].move
        plies = first.plies or 0
        winner = self._board.mover if first.value == "win" else 1 - self._board.mover
        depth = (plies + (first.value == "win")) // 2 if self._game.has_players else plies
        positions = self._folded.real
        return Win(winner, depth, int(positions.space.endings[positions.nodes(as_keys(line[-1].child))[0]]))

    def _length(self, line: list[PlayableMove], plies: int | None) -> str:
        """In the winner's moves, or in plies where the players do not take turns."""
        movers = [self._board.mover, *(choice.move.board.mover for choice in line[:-1])]
        if any(one == other for one, other in pairwise(movers)):
            return count_phrase(plies or 0, "ply", "plies")
        return moves_phrase(((plies or 0) + (line[0].move.value == "win")) // 2)

    def _point(self, line: list[PlayableMove], missed: list[PlayableMove]) -> MoveLabel | None:
        """The loss that the line shows, or else the win that was there."""
        key = self._history.key
        if self._history.drawn.intersection(option.child for option in self.options):
            return None  # labels know nothing of repetition
        if line and line[0].move.value == "loss":
            win = self._win_in(line)
            avoidance = None if missed else find_move_label(self._folded, key, "absorb", win)
            found = avoidance or find_move_label(self._folded, line[0].child, "leaf", win)
            if found:
                return found
        best = self.options[0]
        if best.move.value != "win":
            return None
        return find_move_label(self._folded, key, "leaf", self._win_in(missed or self._line(best)))

    def _game_text(self, line: list[PlayableMove], played: PlayableMove, *, right: bool) -> str:
        move = played.move
        best = self.options[0]
        if not right:
            could = f"{'won' if best.move.value == 'win' else 'drawn'} with {_names(_best_of(self.options))}"
            return (
                f"{move.move} turns a {best.move.value} into a {move.value}: {self._consequence(line)}. "
                f"{capital(self._game.players[self._board.mover])} could have {could}."
            )
        if move.value == "draw":
            return f"{move.move} {'draws by repetition' if played.child in self._history.drawn else 'holds the draw'}."
        if move.value == "loss":
            return f"{move.move} loses, as every move does."
        text = f"{move.move} wins in {self._length(line, move.plies)}"
        if move.plies == best.move.plies:
            return f"{text}."
        return f"{text}, though {best.move.move} wins in {self._length(self._line(best), best.move.plies)}."

    def _consequence(self, line: list[PlayableMove]) -> str:
        """What a mistake leads to."""
        child, move = line[0]
        players = self._game.players
        if move.value == "loss":
            if len(line) == 1:
                return "it loses at once"
            return f"it lets {players[1 - self._board.mover]} win in {self._length(line, move.plies)}"
        after = self._history.copy()
        after.add(child)
        if after.repeated:
            return "it repeats the position once too often"
        if len(line) == 1:
            return f"it ends the game, by {move.verdict}" if move.verdict else "it ends the game"
        draws = "forces a repetition" if child in self._history.drawn else "holds"
        return f"{players[move.board.mover]} {draws} with {_names(_best_of(after.options()))}"

    def _puzzle_text(self, played: PlayableMove) -> str:
        move = played.move
        best = self.options[0].move
        if best.value != "win":
            return "The puzzle cannot be solved from here, by any move."
        if move.value == "win":
            though = "" if move.plies == best.plies else f", though {best.move} takes {moves_phrase(best.plies or 0)}"
            return f"{move.move} reaches the goal in {moves_phrase(move.plies or 0)}{though}."
        harm = "fails at once" if move.plies == 1 else "leads to a dead end" if move.plies else "makes it unsolvable"
        return f"{move.move} {harm}. The puzzle could still have been solved with {_names(_best_of(self.options))}."


def review_move(folded: Folded, history: History, name: str) -> Review:
    """Review the named move from the last position of the history. Raises `NotFoundError` if it is not legal."""
    reviewer = _Reviewer(folded, history)
    played = find_option(reviewer.options, name)
    if played is None:
        raise NotFoundError(f"{quoted(name)} is not a legal move there.", field="move")
    return reviewer.review(played)
