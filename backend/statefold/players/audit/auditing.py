"""Making a policy's audit from its survey."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.folding.language import PLAIN
from statefold.errors import BadInputError, no_such, quoted
from statefold.explain.sampling import spread
from statefold.kernels import I64, AnyArray, Flags
from statefold.outcomes import SIDES, Side
from statefold.players.audit.blind_spots import AuditCases, BlindSpots
from statefold.players.audit.own_play import LostLine, OwnPlay
from statefold.players.audit.policies import MoveBatch, Policy
from statefold.players.audit.results import Audit, Blunder, BlunderCount, DefeatMove, LabelBlunders, PolicyDefeat
from statefold.players.audit.summaries import name_blind_spot, summarise
from statefold.players.audit.survey import Survey, take_survey
from statefold.players.matches import count_phrase
from statefold.progress import Progress, silent
from statefold.rules.features.signs import Concept
from statefold.rules.game import Game
from statefold.views.census_table import label_name
from statefold.views.folded import Folded
from statefold.views.marks import Mark
from statefold.views.position_labels import telling_labels
from statefold.wording import counted

MOST_ASKED = 1_000_000
MOST_LISTED = 10_000
MOST_SHOWN = 600
"""Of the blunders, on a page."""
_MOST_CASES = 100_000
"""Of blunders, and of other positions, that concepts are scored on."""


def _audited_players(game: Game, player: str | None) -> tuple[int, ...]:
    """Raises `BadInputError` if the game has no values, or no such player."""
    if not game.player_count:
        raise BadInputError(f"Nobody wins {quoted(game.title)}, so a policy has no value to keep.", field="policy")
    sides = SIDES[: game.player_count]
    if player is not None and player not in sides:
        raise no_such("player", str(player), sides, field="player")
    return tuple(i for i, side in enumerate(sides) if player in (None, side))


def _marks(batch: MoveBatch, moves: AnyArray, role: Literal["key", "losing"]) -> list[Mark]:
    motions = batch.positions.motions(batch.keys[batch.owners[moves]], batch.children[moves])
    return [Mark(role, *points) for points in np.stack(motions, axis=1).tolist()]


def _heaviest(batch: MoveBatch, weights: AnyArray) -> I64:
    """The place in the batch of each position's heaviest move."""
    return np.lexsort((-weights, batch.owners))[batch.offsets[:-1]]


class _Auditor:
    def __init__(self, folded: Folded, survey: Survey):
        self._folded = folded
        self._survey = survey
        self._game = folded.game
        self.sides = [OwnPlay(survey, player) for player in survey.players]
        self.stalls: Flags = np.any([side.stalls for side in self.sides], axis=0)
        self._chances = np.where(self.stalls, 1, survey.total(survey.chances * survey.gives_up))
        self.is_blunder = self._chances > 0
        self._is_own = np.isin(survey.movers, survey.players)
        self._matters = self._is_own & (survey.total(survey.gives_up) > 0) | self.stalls
        self._depths = np.max([np.where(survey.movers == side.player, side.depths, -1) for side in self.sides], axis=0)
        self.is_surveyed = np.arange(survey.size) < survey.surveyed
        self.is_reached = self._depths >= 0
        self._labels = telling_labels(folded, survey.nodes)

    def count(self, rows: AnyArray) -> BlunderCount:
        chances = self._chances[rows][self._matters[rows]]
        return BlunderCount(len(chances), int(np.count_nonzero(chances)), float(chances.sum() / max(len(chances), 1)))

    def _label_text(self, number: int) -> str:
        label = self._folded.folding.labels[number]
        return "No label" if label.pattern == PLAIN else label.text

    def by_label(self) -> list[LabelBlunders]:
        labels = self._folded.folding.labels
        titles = [
            (self._label_text(i), label_name(label) if label.collapse else None) for i, label in enumerate(labels)
        ]
        numbers = {title: number for number, title in enumerate(dict.fromkeys(titles))}
        rows = np.flatnonzero(self._matters)
        codes = np.array([numbers[title] for title in titles])[self._labels[rows]]
        parts = np.split(rows[np.argsort(codes)], offsets_of(np.bincount(codes, minlength=len(numbers)))[1:-1])
        found = [
            LabelBlunders(*title, self.count(own[self.is_surveyed[own]]), self.count(own[self.is_reached[own]]))
            for title, own in zip(numbers, parts, strict=True)
            if len(own)
        ]
        return sorted(found, key=lambda each: -each.everywhere.rate * each.everywhere.positions)

    def _batch(self, rows: AnyArray) -> tuple[MoveBatch, I64]:
        """Some positions, and the places of their moves in the survey."""
        return MoveBatch(self._survey.positions, self._survey.keys[rows]), spans(self._survey.offsets, rows)[0]

    def cases(self) -> tuple[AuditCases, bool]:
        """The blunders and the positions to tell them from, and whether those are a sample.

        A policy that leaves no move out blunders everywhere. So a blunder here is no less likely than the average one.
        """
        survey = self._survey
        is_case = self._matters.copy()
        if self.stalls.any():
            # A stall is told from a win that is brought nearer. A delay that does finish is like neither.
            dawdles = np.any([side.dawdles for side in self.sides], axis=0)
            could_dawdle = (survey.total(survey.advances) > 0) & (survey.total(~survey.advances) > 0)
            is_case = (is_case | self._is_own & could_dawdle) & (self.is_blunder | ~dawdles)
        rows = np.flatnonzero(is_case)
        is_blunder = self._chances[rows] >= self._chances[rows].mean() * (1 - 1e-9)
        roots = rows[is_blunder]
        # Both are thinned alike, which keeps the precision, unless that would leave few blunders.
        chosen = rows[spread(len(rows), _MOST_CASES)] if len(roots) > _MOST_CASES / 10 else rows
        batch, moves = self._batch(chosen)
        keeps = ~batch.gives_up
        is_forced = (batch.total(keeps) == 1).tolist()
        played = [batch.names[move] for move in _heaviest(batch, survey.chances[moves]).tolist()]
        safest = _heaviest(batch, keeps.astype(np.int8)).tolist()
        needed = [batch.names[move] if forced else None for move, forced in zip(safest, is_forced, strict=True)]
        return AuditCases(batch.keys, batch.nodes, np.isin(chosen, roots), played, needed), len(chosen) < len(rows)

    def _in_order(self, most: int) -> I64:
        rows = np.flatnonzero(self.is_blunder)
        rows = rows[np.lexsort((self._depths[rows], -self._chances[rows].round(6), ~self.is_reached[rows]))]
        is_first = np.zeros(len(rows), np.bool_)
        is_first[np.unique(self._survey.nodes[rows], return_index=True)[1]] = True
        return np.append(rows[is_first], rows[~is_first])[:most]

    def blunders(self, spots: BlindSpots, most: int) -> list[Blunder]:
        survey = self._survey
        solution = survey.positions.solution
        rows = self._in_order(most)
        batch, moves = self._batch(rows)
        is_stall = self.stalls[rows]
        worst = _heaviest(batch, survey.chances[moves] * (batch.gives_up | is_stall[batch.owners]))
        is_drawn = solution.winners[batch.nodes] == 0
        best = np.flatnonzero(survey.advances[moves] | ~batch.gives_up & is_drawn[batch.owners])
        best_offsets = offsets_of(np.bincount(batch.owners[best], minlength=len(rows))).tolist()
        best_marks = _marks(batch, best, "key")
        worst_marks = _marks(batch, worst, "losing")
        boards = self._game.boards(batch.keys)
        strokes = spots.outlines(batch.keys)
        found = []
        for i, (first, last) in enumerate(pairwise(best_offsets)):
            mover = boards[i].mover
            is_lost = solution.value(batch.targets[worst[i]], mover)[0] == "loss"
            blunder = Blunder(
                position=batch.written[i],
                value=solution.value(batch.nodes[i], mover)[0],
                move=batch.names[worst[i]],
                result="stall" if is_stall[i] else "loss" if is_lost else "draw",
                chance=float(self._chances[rows[i]]),
                best_moves=sorted(batch.names[move] for move in best[first:last].tolist()),
                label=self._label_text(self._labels[rows[i]]),
                in_own_play=bool(self.is_reached[rows[i]]),
                board=boards[i],
                marks=[*best_marks[first:last], worst_marks[i]],
                strokes=strokes[i],
            )
            found.append(blunder)
        return found

    def _defeat_text(self, player: int, line: LostLine) -> str:
        plies = count_phrase(len(line.rows) - 1, "ply", "plies")
        if not self._game.has_players:
            fate = "comes back to an earlier position after" if line.end == "repetition" else "fails in"
            return f"From a start that can be solved, it {fate} {counted(len(line.rows) - 1, 'move')}."
        value = self._survey.positions.solution.value(self._survey.nodes[line.rows[0]], player)[0]
        fates = {"loss": "loses in", "draw": "only draws, in", "repetition": "repeats a position after"}
        return f"As {self._game.players[player]} it should {value}, but {fates[line.end]} {plies}."

    def defeat(self, player: int, line: LostLine) -> PolicyDefeat:
        survey = self._survey
        rows = np.array(line.rows)
        batch, moves = self._batch(rows[:-1])
        made = _heaviest(batch, (survey.targets[moves] == rows[1:][batch.owners]) * (1 + survey.chances[moves]))
        by_policy = survey.movers[rows[:-1]] == player
        is_blunder = by_policy & (batch.gives_up[made] | self.stalls[rows[:-1]])
        written = self._game.all_written(survey.keys[rows])
        boards = self._game.boards(survey.keys[rows])
        marks = _marks(batch, made, "key")
        played = [
            DefeatMove(
                batch.names[move], written[i + 1], bool(by_policy[i]), bool(is_blunder[i]), boards[i + 1], marks[i]
            )
            for i, move in enumerate(made.tolist())
        ]
        return PolicyDefeat(SIDES[player], self._defeat_text(player, line), written[0], boards[0], played, line.end)


def audit_policy(
    folded: Folded,
    policy: Policy,
    player: Side | None = None,
    *,
    named: Sequence[Concept] = (),
    most_asked: int = MOST_ASKED,
    most_listed: int = MOST_LISTED,
    progress: Progress = silent,
) -> Audit:
    """`named` are the concepts that people have saved. Raises `BadInputError` for an illegal or missing move."""
    players = _audited_players(folded.game, player)
    folded.need_whole("An audit")
    survey = take_survey(folded.real, policy, players, most_asked, progress)
    auditor = _Auditor(folded, survey)
    lines = [(side.player, line) for side in auditor.sides if (line := side.shortest_defeat())]
    labels = auditor.by_label()
    concepts = None
    blunders = []
    blind_spot = ""
    if auditor.is_blunder.any():
        progress("studying", 0.8, "Searching for what its blunders share")
        cases, is_thinned = auditor.cases()
        spots = BlindSpots(folded, cases)
        concepts = spots.report(named, estimated=is_thinned or survey.is_sample)
        blunders = auditor.blunders(spots, most_listed)
        blind_spot = name_blind_spot(survey, auditor.is_blunder, concepts, labels)
    notes = list(policy.notes)
    if survey.is_sample:
        notes.append(f"The space has more than {most_asked:,} positions, so it was asked about a sample.")
    if not survey.is_followed_to_the_end:
        notes.append("Its own play was followed only part of the way, so a game that beats it may have been missed.")
    everywhere = auditor.count(auditor.is_surveyed)
    own_play = auditor.count(auditor.is_reached)
    stalls = int(auditor.stalls[auditor.is_surveyed].sum())
    return Audit(
        summary=summarise(survey, everywhere, own_play, stalls) + blind_spot,
        everywhere=everywhere,
        own_play=own_play,
        stalls=stalls,
        labels=labels,
        concepts=concepts,
        defeats=sorted((auditor.defeat(*each) for each in lines), key=lambda defeat: len(defeat.moves)),
        blunders=blunders,
        estimated=survey.is_sample,
        notes=notes,
    )
