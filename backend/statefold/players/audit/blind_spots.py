"""The concepts that tell a policy's blunders from the positions that it gets right."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from statefold.explain.concepts.contrasts import Score
from statefold.explain.concepts.evidence import Terms
from statefold.explain.concepts.findings import Finding, Scored, f_score
from statefold.explain.concepts.reports import Report, Strokes, outlines, report
from statefold.explain.concepts.search import search
from statefold.explain.concepts.thresholds import scales_of
from statefold.kernels import I64, AnyArray, Flags
from statefold.players.audit.facts import Fact, board_facts, move_fact
from statefold.rules.attributes import Attribute
from statefold.rules.features.board_features import BoardFeatures
from statefold.rules.features.signs import Concept
from statefold.rules.game import Game
from statefold.views.folded import Folded


@dataclass(frozen=True)
class AuditCases:
    """Real positions in which a blunder is possible."""

    keys: I64
    nodes: I64
    is_blunder: Flags
    played: list[str]
    """The policy's likeliest move in each."""
    needed: list[str | None]
    """The only move that keeps the value, if only one does."""


def _find_facts(game: Game, cases: AuditCases, mover: int | None) -> Iterator[Fact]:
    """`mover` is the only player who blunders, if only one does."""
    yield move_fact("Its move", cases.played, cases.is_blunder)
    yield move_fact("The only move that keeps the value", cases.needed, cases.is_blunder)
    if mover is None:
        yield Fact(Attribute.of("The mover", game.players, game.movers(cases.keys)))
        yield from board_facts(game, cases.keys, ("the mover", "the opponent"))
    else:
        yield from board_facts(game, cases.keys, (game.players[mover], game.players[-1 - mover]))


class BlindSpots:
    def __init__(self, folded: Folded, cases: AuditCases):
        """`cases` has some blunders."""
        game = folded.game
        movers = game.movers(cases.keys)
        blundering = np.unique(movers[cases.is_blunder]).tolist()
        self._mover: int | None = blundering[0] if len(blundering) == 1 else None
        self._keys = cases.keys
        self._roots = np.flatnonzero(cases.is_blunder)
        self._others = np.flatnonzero(~cases.is_blunder & np.isin(movers, blundering))
        _, firsts, classes = np.unique(cases.nodes, return_index=True, return_inverse=True)
        first_images = firsts[classes]
        facts = list(_find_facts(game, cases, self._mover))
        searched = [self._roots, self._others]
        if np.array_equal(cases.is_blunder, cases.is_blunder[first_images]):
            # The images of a symmetric policy's blunder are no further evidence, and what tells them apart is no cause.
            searched = [each[first_images[each] == each] for each in searched]
            facts = [each for each in facts if np.array_equal(each.attribute.codes, each.attribute.codes[first_images])]
        self._facts = {fact.attribute.title: fact for fact in facts}
        self._order = np.argsort(self._keys)
        self._game = self._with_facts(game)
        sight = self._game.features
        terms = Terms(sight, (), scales_of(folded, self._mover))
        roots, others = (sight.look(cases.keys[each]) for each in searched)
        found, self._shared = search(terms, roots, others)
        self._concepts: list[Concept] = []
        for concept in found:  # one that only seemed to help, on a sample, is dropped
            if f_score(self._score([*self._concepts, concept])) > f_score(self._score(self._concepts)):
                self._concepts.append(concept)

    def _cases_of(self, keys: I64) -> I64:
        return self._order[self._keys.searchsorted(keys, sorter=self._order)]

    def _with_facts(self, game: Game) -> Game:
        """The game, with concepts that may also test facts about the cases."""

        def attributes(keys: I64) -> dict[str, Attribute]:
            cases = self._cases_of(keys)
            own = game.concept_attributes(keys) if game.searches_attributes else {}
            facts = (fact.attribute for fact in self._facts.values())
            return own | {fact.title: replace(fact, codes=fact.codes[cases]) for fact in facts}

        twin = copy(game)
        twin.features = BoardFeatures(game.measurer, game.movers, attributes)
        return twin

    def _taken(self, concepts: Sequence[Concept], cases: AnyArray) -> Flags:
        sight = self._game.features
        look = sight.look(self._keys[cases])
        taken: Flags = np.any([np.zeros(len(cases), np.bool_), *(sight.shows(each, look) for each in concepts)], axis=0)
        return taken

    def _score(self, concepts: Sequence[Concept]) -> Score:
        hits = int(self._taken(concepts, self._roots).sum())
        wrong = int(self._taken(concepts, self._others).sum())
        roots = len(self._roots)
        return Score(hits, roots - hits, wrong, hits / max(hits + wrong, 1), hits / roots, estimated=False)

    def _scored(self, concept: Concept) -> Scored:
        showing = self._roots[self._taken([concept], self._roots)]
        example = int(self._keys[showing[len(showing) // 2]]) if len(showing) else None
        return Scored(concept.model_dump_json(exclude_defaults=True), self._score([concept]), example)

    def report(self, named: Sequence[Concept], *, estimated: bool) -> Report:
        """Its counts are of real positions."""
        score = replace(self._score(self._concepts), estimated=estimated)
        shared = self._shared if f_score(score) < 1 else []
        scored = (list(map(self._scored, concepts)) for concepts in (self._concepts, shared))
        return report(self._game, Finding(len(self._roots), len(self._others), self._mover, score, *scored), named)

    def outlines(self, keys: I64) -> list[Strokes]:
        """On each board, where the first concept that it shows lies. It is empty for a board that is no case."""
        sight = self._game.features
        found: list[Strokes] = [[] for _ in keys]
        waiting = np.flatnonzero(np.isin(keys, self._keys))
        for concept in self._concepts:
            facts = [self._facts[sign.attribute] for sign in concept.signs if sign.attribute in self._facts]
            drawn = outlines(self._game, [concept], sight.look(keys[waiting]))
            for board, case, strokes in zip(waiting.tolist(), self._cases_of(keys[waiting]), drawn, strict=True):
                if strokes is not None:
                    found[board] = strokes + [line for fact in facts for line in fact.strokes(case)]
            waiting = waiting[[strokes is None for strokes in drawn]] if drawn else waiting
        return found
