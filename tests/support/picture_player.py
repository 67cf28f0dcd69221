"""Plays a drawn game straight from its pictures, slowly. It shares no code with the compiler.

A place is a complex number, so that turning a picture is a multiplication. A position is a set of pieces, each a letter
and the place of its first square, and the mover.
"""

import cmath
import re
from functools import cache
from itertools import pairwise, product

from support.drawn_games import DIRECTIONS

SIDES = ["first", "second"]
_NEXT_ROW = {"hexagonal": cmath.rect(1, cmath.pi / 3), "triangular": cmath.rect(1, 2 * cmath.pi / 3)}


@cache
def _near(place):
    return complex(round(place.real, 3), round(place.imag, 3))


def _cells(rows, length):
    """Each sign by its column and row, with any run at this length."""
    rows = [re.sub(r"(.)\*", lambda run: run[1] * length, row) for row in rows]
    return {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}


class PicturePlayer:
    def __init__(self, data):
        self.data = data
        board = data["board"]
        self.grid = board["grid"]
        self.down = _NEXT_ROW.get(self.grid, 1j)
        squares = {square: sign for square, sign in _cells(board["rows"], 0).items() if sign not in "#-"}
        self.exact = {_near(x + y * self.down): x + y * self.down for x, y in squares}
        self.points = list(self.exact)
        self.owners = {piece["letter"]: piece["owner"] for piece in data["pieces"]}
        self.shapes = {
            piece["letter"]: [complex(*at) for at, sign in _cells(piece["covers"] or ["x"], 0).items() if sign != "."]
            for piece in data["pieces"]
        }
        self.players = 2 if data["players"] else 1
        if self.grid == "drawn":
            named = dict(zip((name for name, _, _ in board["points"]), self.points, strict=True))
            self.lines = [[named[name] for name in line] for line in board["lines"]]
            self.areas = {name: {named[each] for each in names} for name, names in board["areas"].items()}
        else:
            heights = sorted({point.imag for point in self.points})
            rows = [[point for point in self.points if point.imag == height] for height in heights]
            self.areas = {"top": set(rows[0]), "bottom": set(rows[-1]), "left": {row[0] for row in rows}}
        pieces = set()
        for point, sign in zip(self.points, squares.values(), strict=True):
            if sign != "." and point not in self.filled(pieces):
                pieces.add((sign, point))
        self.start = (frozenset(pieces), 0)

    def under(self, letter, point):
        return {point + step for step in self.shapes.get(letter, [0])}

    def filled(self, pieces):
        return {point: letter for letter, first in pieces for point in self.under(letter, first)}

    def letters(self, pieces):
        filled = self.filled(pieces)
        return "".join(filled.get(point, ".") for point in self.points)

    def step(self, direction):
        names = DIRECTIONS[self.grid]
        turn = cmath.rect(1, 2 * cmath.pi * names.index(direction) / len(names))
        return complex(round(turn.real), round(turn.imag)) if self.grid == "square" else turn

    def usual(self):
        return DIRECTIONS[self.grid][:: 2 if self.grid == "square" else 1]

    def layings(self, cells, rule):
        """Each way to give the cells places. None is off the board."""
        read = [at for at, sign in cells.items() if sign != "?"]
        real = [at for at in read if cells[at] != "#"]
        if len(read) == 1:
            yield from ({read[0]: point} for point in self.points if real)
            return
        for direction, (x0, y0) in product(rule["directions"] or self.usual(), real[:1]):
            if self.grid == "drawn":
                for line in self.lines:
                    along = dict(enumerate(line if direction == "right" else line[::-1]))
                    yield from ({(x, y): along.get(first + x - x0) for x, y in read} for first in along)
                continue
            for down, origin in product(
                [self.down, self.down.conjugate()][: 1 + rule["mirrored"]], self.exact.values()
            ):
                yield {(x, y): _near(origin + (x - x0 + (y - y0) * down) * self.step(direction)) for x, y in read}

    def owned(self, player):
        return [letter for letter, owner in self.owners.items() if owner == SIDES[player]]

    def matches(self, pieces, player, rule, before, after):
        """For each fit of `before`: the pieces that it shows, those that `after` shows, and every place read."""
        lengths = range(6) if "*" in before[0] else [0]
        for mine, theirs, length in product(
            rule.get("kinds") or self.owned(player), self.owned(1 - player) or "?", lengths
        ):
            named = str.maketrans({"m": mine, "t": theirs})
            old, new = (_cells([row.translate(named) for row in rows], length) for rows in (before, after))
            new = {at: old[at] if sign == "?" else sign for at, sign in new.items()}
            kinds = set("".join([*before, *after]).translate(named)) & set(self.owners)
            mover = kinds.pop() if len(kinds) == 1 else None
            for places in self.layings(old, rule):
                shown = {(old[at], place) for at, place in places.items() if old[at] in self.owners}
                if not shown <= pieces:
                    continue
                free = set(self.points) - set(self.filled(pieces - shown))
                rooms = {at: self.under(mover, place) if place is not None else {None} for at, place in places.items()}
                if all(rooms[at] <= free for at in places if old[at] == ".") and not any(
                    rooms[at] <= set(self.points) for at in places if old[at] == "#"
                ):
                    left = {(new[at], place) for at, place in places.items() if new[at] in self.owners}
                    yield shown, left, set(places.values())

    def is_in(self, pieces, area):
        return area is None or set(self.filled(pieces)) <= self.areas[area]

    def beyond(self, points, directions):
        found = set(points)
        for _ in self.points:
            found |= {_near(self.exact[point] + self.step(way)) for point in found for way in directions} & set(
                self.points
            )
        return found

    def results(self, pieces, player, move):
        for shown, left, read in self.matches(pieces, player, move, move["before"], move["after"]):
            own = {piece for piece in shown - left if self.owners[piece[0]] != SIDES[1 - player]}
            if shown != left and self.is_in(own, move["from"]) and self.is_in(left - shown, move["to"]):
                changed = {point for _, point in shown ^ left}
                cleared = self.beyond(changed, move["clears"]) - read if move["clears"] else set()
                yield frozenset(piece for piece in pieces - shown if piece[1] not in cleared) | left

    def neighbours(self, point):
        if self.grid == "drawn":
            return {other for line in self.lines for pair in pairwise(line) if point in pair for other in pair}
        return {_near(self.exact[point] + self.step(way)) for way in self.usual()}

    def holds(self, ending, pieces, player):
        def counts(piece):
            return self.is_in([piece], ending["within"]) and not (
                ending["outside"] and self.is_in([piece], ending["outside"])
            )

        if ending["when"] == "pattern":
            fits = self.matches(pieces, player, ending, ending["picture"], ending["picture"])
            return any(all(map(counts, shown)) for shown, _, _ in fits)
        own = {piece[1] for piece in pieces if piece[0] in (ending["pieces"] or self.owned(player)) and counts(piece)}
        if ending["when"] == "count":
            return (ending["at_least"] or 0) <= len(own) <= (999 if ending["at_most"] is None else ending["at_most"])
        chain = own & self.areas[ending["joins"][0]]
        for _ in own:
            chain |= {other for point in chain for other in self.neighbours(point)} & own
        return bool(chain & self.areas[ending["joins"][1]])

    def verdict(self, ending, player):
        return {"win": SIDES[player], "loss": SIDES[1 - player], "draw": "draw"}[ending["result"]]

    def ending(self, pieces, mover):
        for ending, player in product(self.data["endings"], [1 - mover, mover] if self.players == 2 else [0]):
            applies = ending["when"] != "no-move" and ending["player"] in (None, SIDES[player])
            if applies and self.holds(ending, pieces, player):
                return self.verdict(ending, player)
        return None

    def play(self, pieces, mover):
        """The winner's side, "draw" or None, and the positions that moves lead to."""
        if ended := self.ending(pieces, mover):
            return ended, set()
        other = (mover + 1) % self.players
        for compulsory in (True, False):
            children = {
                (child, mover if move["again"] and not self.ending(child, other) else other)
                for move in self.data["moves"]
                if move["by"] in (None, SIDES[mover]) and move["compulsory"] == compulsory
                for child in self.results(pieces, mover, move)
            }
            if children:
                return None, children
        for ending in self.data["endings"]:
            if ending["when"] == "no-move" and ending["player"] in (None, SIDES[mover]):
                return self.verdict(ending, mover), set()
        return SIDES[1 - mover], set()
