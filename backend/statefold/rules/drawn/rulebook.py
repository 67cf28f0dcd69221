"""A drawn game's rules, in a paragraph."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from statefold.outcomes import SIDES, Side
from statefold.rules.drawn.definition import DrawnDefinition, DrawnEnding, DrawnMove
from statefold.rules.drawn.grid import LATTICES
from statefold.rules.drawn.pictures import ANYTHING, BLANK, MINE, RUN, THEIRS, WALL, PictureCell, cells_of, signs_of
from statefold.wording import capital, number, series

_EDGES = {"top": "the top row", "bottom": "the bottom row", "left": "the left edge", "right": "the right edge"}
_BEYOND = {"right": "to the right of", "left": "to the left of", "up": "above", "down": "below"}
_DIAGONALS = {"up-left", "up-right", "down-left", "down-right"}
_SETS_OF_WAYS = {
    "in any of the eight directions": set(LATTICES["square"].steps),
    "diagonally": _DIAGONALS,
    "diagonally up": {"up-left", "up-right"},
    "diagonally down": {"down-left", "down-right"},
}


def _one(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


class _Writer:
    """Speaks to the player whose move or ending it is."""

    def __init__(self, rules: DrawnDefinition, singles: Collection[str]):
        self._rules = rules
        self._singles = singles
        self._names = {piece.letter: piece.name for piece in rules.pieces}
        self._point = "square" if rules.board.grid == "square" else "point"

    def _noun(self, sign: str, side: Side | None, kinds: Sequence[str] = ()) -> str:
        if sign not in (MINE, THEIRS):
            return {BLANK: f"empty {self._point}", WALL: "wall or edge", ANYTHING: self._point, **self._names}[sign]
        if sign == MINE and kinds:
            return series(dict.fromkeys(self._names[letter] for letter in kinds), "or")
        owners = [each for each in SIDES if side is None or (each == side) == (sign == MINE)]
        names = {piece.name for piece in self._rules.pieces if piece.owner in owners}
        return names.pop() if len(names) == 1 else "piece"

    def _things(
        self, sign: str, side: Side | None, kinds: Sequence[str] = (), count: int = 1, *, or_more: bool = False
    ) -> str:
        noun = "enemy " * (sign == THEIRS) + self._noun(sign, side, kinds)
        many = number(count) if not or_more else f"{number(count)} or more" if count else "any number of"
        if sign == MINE and self._rules.players and not kinds:
            return f"{many.removesuffix(' of')} of your {_plural(noun)}"
        if many == "one" and sign in self._singles and list(self._names.values()).count(noun) == 1:
            return f"the {noun}"
        return _one(noun) if many == "one" else f"{many} {_plural(noun)}"

    def _area(self, name: str) -> str:
        points = self._rules.board.areas.get(name)
        return f"the {name} ({', '.join(points)})" if points and len(points) <= 6 else _EDGES.get(name, f"the {name}")

    def _ways(self, directions: Sequence[str]) -> str:
        grid = self._rules.board.grid
        if not directions or set(directions) == set(LATTICES[grid].usual):
            return {"square": "up, down, left or right", "drawn": "along a line"}.get(grid, "in any direction")
        if grid == "drawn":
            return f"{'forwards' if 'right' in directions else 'backwards'} along a line"
        known = (words for words, ways in _SETS_OF_WAYS.items() if ways == set(directions))
        return next(known, series(dict.fromkeys(directions), "or"))

    def _row(self, row: str, side: Side | None, kinds: Sequence[str]) -> str:
        groups = ("".join(same) for _, same in groupby(signs_of(row), key=lambda sign: sign[0]))
        return series(
            self._things(same[0], side, kinds, len(same) - 2 * same.count(RUN), or_more=RUN in same) for same in groups
        )

    def _legend(self, rows: Sequence[str], side: Side | None, kinds: Sequence[str]) -> str:
        """What the signs in pictures of several rows mean."""
        meanings = {sign: self._things(sign, side, kinds) for sign in "".join(rows)}
        return series(f"{sign} is {'anything' if sign == ANYTHING else thing}" for sign, thing in meanings.items())

    def _step(self, move: DrawnMove, cells: list[PictureCell]) -> str | None:
        """For the pictures of one row that players have a word for."""
        things = [self._things(cell.before, move.by, move.kinds) for cell in cells]
        ways = self._ways(move.directions)
        # Pieces are renamed A, B and so on, as they first appear.
        pictures = f"{move.before[0]} {move.after[0]}"
        pieces = dict.fromkeys(re.findall("[A-Za-z]", pictures))
        form = pictures.translate({ord(sign): chr(ord("A") + index) for index, sign in enumerate(pieces)})
        phrases = {
            "A. .A": "move {0} one step {ways}",
            "A.*. ..*A": "slide {0} any distance {ways}",
            "A.*.# ..*A#": "slide {0} {ways} until it meets a wall or the edge",
            "AB .A": "take {1} by moving {0} one step on to it, {ways}",
            "AB. ..A": "jump {0} over {1}, {ways}, and remove the one that it jumped",
            "AA. ..A": "jump {0} over another, {ways}, and remove the one that it jumped",
            "AB. .BA": "jump {0} over {1}, {ways}",
            "AB. .AB": "push {1} one step with {0}, {ways}",
            "AB BA": "swap {0} with {1} beside it, {ways}",
        }
        return phrases[form].format(*things, ways=ways) if form in phrases else None

    def _change(self, move: DrawnMove) -> str:
        cells = cells_of(move.before, move.after)
        ways = self._ways(move.directions)
        if len(move.before) > 1:
            shapes = f"{'/'.join(move.before)} to {'/'.join(move.after)}"
            legend = self._legend(move.before + move.after, move.by, move.kinds)
            return f"change the shape {shapes} (where {legend}), pointing {ways}{', mirrored or not' * move.mirrored}"
        if step := self._step(move, cells):
            return step
        before = self._row(move.before[0], move.by, move.kinds)
        after = self._row("".join(cell.after + RUN * cell.is_run for cell in cells), move.by, move.kinds)
        in_a_row = f" in a row, going {ways}" * (len(cells) > 1)
        if all(cell.before == BLANK != cell.after for cell in cells):
            return f"put {after} on {before}{in_a_row}"
        if all(cell.after == BLANK != cell.before for cell in cells):
            return f"remove {before}{in_a_row}"
        return f"change {before}{in_a_row}{',' * bool(in_a_row)} into {after}"

    def _move(self, move: DrawnMove) -> str:
        sentence = self._change(move)
        if move.name and not sentence.startswith(move.name.lower()):
            sentence = f"{move.name}: {sentence}"
        sentence += f", from {self._area(move.sources)}" if move.sources else ""
        sentence += f", to {self._area(move.to)}" if move.to else ""
        if beyond := [_BEYOND.get(way, f"{way} of") + " it" for way in dict.fromkeys(move.clears)]:
            sentence += f", and clear everything {series(beyond + ['both'] * (len(beyond) == 2), 'or')}"
        sentence += ", and then move again" * (move.again and self._rules.players is not None)
        sentence = f"you {'must, if you can,' if move.compulsory else 'may'} {sentence}"
        return self._for(move.by, sentence)

    def _for(self, side: Side | None, sentence: str) -> str:
        players = self._rules.players
        return f"As {players[SIDES.index(side)]}, {sentence}." if players and side else f"{capital(sentence)}."

    def _condition(self, ending: DrawnEnding) -> str:
        where = f" on {self._area(ending.within)}" if ending.within else ""
        where += f" off {self._area(ending.outside)}" if ending.outside else ""
        side = ending.player or (None if self._rules.players else "first")
        if ending.picture:
            cells = cells_of(ending.picture, ending.picture)
            ways = self._ways(ending.directions)
            if len(ending.picture) > 1:
                shape = f"the shape {'/'.join(ending.picture)} (where {self._legend(ending.picture, side, ())})"
                return f"the board has {shape}{where}, pointing {ways}{', mirrored or not' * ending.mirrored}"
            row = self._row(ending.picture[0], side, ())
            return f"{row} is{where or ' on the board'}" if len(cells) == 1 else f"a row going {ways} has {row}{where}"
        if ending.when == "no-move":
            return "you have no move"
        names = [self._names[letter] for letter in ending.pieces] or [self._noun(MINE, side)]
        is_own = self._rules.players is not None and not ending.pieces
        pieces = "your " * is_own + series(dict.fromkeys(map(_plural, names)))
        if ending.joins:
            return f"a chain of {pieces} joins {self._area(ending.joins[0])} to {self._area(ending.joins[1])}"
        if ending.at_most == 0:
            return f"{'none of' if is_own else 'no'} {pieces} are{where or ' left'}"
        bounds = {"at least": ending.at_least, "at most": ending.at_most}
        amount = series(f"{words} {number(bound)}" for words, bound in bounds.items() if bound is not None)
        return f"the number of {pieces}{where} is {amount}"

    def _ending(self, ending: DrawnEnding) -> str:
        results = {"win": "you win", "loss": "you lose", "draw": "it is a draw"}
        if not self._rules.players:
            results = {"win": "the puzzle is solved", "loss": "you fail"}
        is_shared = not ending.player and (ending.pieces or (ending.picture and MINE not in "".join(ending.picture)))
        after = " after your move" * bool(is_shared and self._rules.players)
        return self._for(ending.player, f"{results[ending.result]} if {self._condition(ending)}{after}")

    def paragraph(self) -> str:
        rules = self._rules
        sentences = [f"{capital(series(rules.players))} take turns, in that order."] if rules.players else []
        sentences += map(self._move, rules.moves)
        sentences += map(self._ending, sorted(rules.endings, key=lambda ending: ending.when == "no-move"))
        stuck = {ending.player for ending in rules.endings if ending.when == "no-move"}
        if rules.players and None not in stuck:
            unsaid = [side for side in SIDES if side not in stuck]
            sentences += [self._for(side if stuck else None, "you lose if you have no move") for side in unsaid]
        return " ".join(dict.fromkeys(sentences))


def drawn_rulebook(rules: DrawnDefinition, singles: Collection[str]) -> str:
    """`singles` are the letters of the kinds that always have just one piece."""
    return _Writer(rules, singles).paragraph()
