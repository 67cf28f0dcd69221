"""Saying a subgoal as an instruction: which pieces to get where."""

from collections import Counter
from itertools import chain
from typing import NamedTuple

from statefold.engine.positions import as_keys
from statefold.explain.guide.plain_words import PlainWords, pieces_of
from statefold.explain.sampling import spread
from statefold.kernels import I64
from statefold.rules.board import EMPTY
from statefold.rules.game import Game
from statefold.rules.measures.places import place
from statefold.wording import capital, series, with_article

_SAMPLE = 256
_MOST_NAMED = 3


class _Placement(NamedTuple):
    letter: str
    """Of a kind of piece, or of an empty point."""
    place: str


def _place_names(game: Game, words: PlainWords) -> list[str]:
    """Each point's own name, unless named sets divide the whole board, as pegs or banks do."""
    names = [point.name for point in game.drawing.points]
    if game.board:
        geometry = game.board.geometry
        if sorted(chain(*geometry.sets.values())) == list(range(len(geometry.names))):
            for name, points in geometry.sets.items():
                for point in points:
                    names[point] = words.all_of(place(name))
    return names


class Landmarks:
    """Each public method gives an instruction, and the points to light beside it."""

    def __init__(self, game: Game):
        drawing = game.drawing
        self._game = game
        self._words = PlainWords(game)
        self._kinds = {kind.letter: kind for kind in game.board.kinds} if game.board else {}
        self._goal_letters = set("".join(goal.letters for goal in drawing.goals))
        self._covers = {kind.letter: kind.covers for kind in drawing.kinds}
        self._numbers = {(point.x, point.y): number for number, point in enumerate(drawing.points)}
        self._place_names = _place_names(game, self._words)

    def _placements(self, key: int) -> dict[_Placement, list[int]]:
        """Each with the points that it covers."""
        drawing = self._game.drawing
        cells = self._game.boards(as_keys(key))[0].cells
        found = {}
        for number, letter in enumerate(drawing.anchored(cells)):
            if letter == cells[number]:
                first = drawing.points[number]
                steps = self._covers.get(letter, ())
                points = [number, *(self._numbers[first.x + right, first.y + down] for right, down in steps)]
                names = sorted(self._place_names[point] for point in points)
                found[_Placement(letter, "\N{EN DASH}".join(dict.fromkeys([names[0], names[-1]])))] = points
        return found

    def _piece_counts(self, key: int) -> Counter[str]:
        return Counter(each.letter for each in self._placements(key) if each.letter != EMPTY.letter)

    def _changes(self, before: int, after: int) -> dict[_Placement, list[int]]:
        """The pieces that stand somewhere new, or if some have been taken, the points that are newly empty."""
        old = self._placements(before)
        new = self._placements(after)
        has_taken = self._piece_counts(after).total() < self._piece_counts(before).total()
        return {each: new[each] for each in new if each not in old and (each.letter == EMPTY.letter) == has_taken}

    def _shares(self, keys: I64) -> dict[_Placement, float]:
        sample = keys[spread(len(keys), _SAMPLE)].tolist()
        counts = Counter(each for key in sample for each in self._placements(key))
        return {each: count / len(sample) for each, count in counts.items()}

    def _what_is_left(self, key: int) -> str:
        counts = self._piece_counts(key)
        if len(counts) != 1:
            return f"{counts.total()} piece{'s' * (counts.total() != 1)}"
        ((letter, count),) = counts.items()
        kind = self._kinds[letter]
        return f"{count} {self._words.several(pieces_of(kind))}" if count > 1 else f"one {self._words.name(kind)}"

    def _instruction(self, named: list[_Placement], key: int) -> str:
        if named[0].letter == EMPTY.letter:
            return f"get down to {self._what_is_left(key)}, with {series(sorted(each.place for each in named))} empty"
        counts = self._piece_counts(key)
        clauses = []
        for letter in dict.fromkeys(each.letter for each in named):
            piece = with_article(self._words.name(self._kinds[letter]), is_single=counts[letter] == 1)
            first, *others = sorted(each.place for each in named if each.letter == letter)
            clauses += [f"{piece} to {first}", *(f"another to {other}" for other in others)]
        return f"get {series(clauses)}"

    def of_door(self, before: int, after: int, left: I64, entered: I64) -> tuple[str, list[int]]:
        """The changes between two positions that best tell the region `entered` from the one `left`.

        A piece that has a goal is named whenever it has moved.
        """
        changes = self._changes(before, after)
        if not changes:
            return f"Reach {self._game.written(after)}", []
        old_shares = self._shares(left)
        new_shares = self._shares(entered)
        gains = {each: new_shares.get(each, 0) - old_shares.get(each, 0) for each in changes}
        best, *others = sorted(changes, key=lambda each: (each.letter not in self._goal_letters, -gains[each]))
        least = max(*gains.values(), 0) / 2
        telling = (each for each in others if each.letter in self._goal_letters or gains[each] > least)
        named = [best, *telling][:_MOST_NAMED]
        return capital(self._instruction(named, after)), [point for each in named for point in changes[each]]

    def of_finish(self, before: int, solved: int) -> tuple[str, list[int]]:
        changes = self._changes(before, solved)
        if any(each.letter == EMPTY.letter for each in changes):
            return f"Finish with {self._what_is_left(solved)}", []
        named = [each for each in changes if each.letter in self._goal_letters]
        if not 0 < len(named) <= _MOST_NAMED:
            return "Finish the puzzle", []
        return f"Finish: {self._instruction(named, solved)}", [point for each in named for point in changes[each]]
