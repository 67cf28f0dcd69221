"""A space's strategies and their proofs: from the cache if they are there, and else by computing them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import TypeAdapter

from statefold.engine.classes import Classes
from statefold.engine.limits import weight
from statefold.errors import BadInputError, NotFoundError, NotReadyError
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.document import Aim, Strategy, StrategyFile
from statefold.explain.strategy.files import chooser_of
from statefold.explain.strategy.goals import Goal, aim_of
from statefold.explain.strategy.links import StrategySearch, StrategySource, link_to
from statefold.explain.strategy.practice import practice_positions
from statefold.explain.strategy.reports import StrategyReport, report_strategy
from statefold.explain.strategy.results import Alternative, LinkedStrategy, StrategyResult, strategy_words, why_no_aim
from statefold.explain.strategy.search import Best, Found, find_strategy
from statefold.explain.strategy.sentences import rule_sentence, words_for
from statefold.outcomes import SIDES
from statefold.progress import Progress
from statefold.rules.features.signs import Concept, named_terms
from statefold.rules.measures.moves import LOOKING_AHEAD
from statefold.storage.keys import STRATEGY_VERSION, digest, space_key_of
from statefold.storage.results import Results
from statefold.views.folded import Folded
from statefold.wording import capital, counted

T = TypeVar("T")

MOST_READINGS_AT_ONCE = 500_000_000
"""A proof that may evaluate more parts of measures than this is left to a job."""
MOST_MOVES_AT_ONCE = 5_000_000
"""So is any proof in a space with more moves."""
_BOARD_BYTES = 500
_GOAL_BYTES = 24
"""For each node: its flags, and two more solutions."""


@dataclass(frozen=True)
class _StoredJson:
    text: str


@dataclass(frozen=True)
class _Searched:
    best: Strategy
    board_count: int
    alternatives: list[Strategy]


class StrategyStudies:
    """What it stores is named by the space, so every recipe and symmetry setting shares it."""

    def __init__(self, results: Results, folding_key: str, folded: Folded, progress: Progress | None):
        """With no `progress` to report to, long work raises `NotReadyError`."""
        self._results = results
        self._folding_key = folding_key
        self._folded = folded
        self._progress = progress
        self._game = folded.game

    def _stored(self, kind: type[T], name: object, compute: Callable[[Progress], T]) -> T:
        classes = self._folded.classes
        symmetric = Classes(self._game, None if classes.many_starts else classes.start, "on")
        key = digest(space_key_of(symmetric), classes.start, STRATEGY_VERSION, kind.__name__, name)
        adapter = TypeAdapter(kind)
        stored = self._results.load(key, _StoredJson)
        if stored:
            return adapter.validate_json(stored.text)
        self._folded.need_whole("A strategy")
        if self._progress is None:
            raise NotReadyError("This has not been computed yet. Ask for it with POST /api/jobs, giving a study.")
        result = compute(self._progress)
        stored = _StoredJson(adapter.dump_json(result, exclude_defaults=True).decode())
        self._results.save(key, self._game.title, self._folding_key, stored, lambda _: None)
        return result

    def require_player(self, player: int) -> None:
        """Raises `BadInputError` unless the game can have a strategy for that player."""
        game = self._game
        if not game.player_count:
            raise BadInputError(f"Nobody wins {game.title}, so it has no strategy.")
        if player >= game.player_count:
            raise BadInputError(f"{game.title} is a puzzle, so it has no second player.", field="player")
        game.required_measurer()

    def goal(self, player: int, aim: Aim) -> Goal:
        self.require_player(player)
        self._folded.need_whole("A strategy")
        positions = self._folded.real

        def size_of(goal: Goal) -> int:
            space = goal.positions.space
            own_space = 0 if goal.positions is positions else weight(len(space), len(space.targets))
            return _GOAL_BYTES * len(space) + own_space

        return self._folded.remember(("goal", player, aim), lambda: Goal(positions, player, aim), size_of)

    def aim(self, player: int) -> Aim | None:
        return self._folded.remember(("aim", player), lambda: aim_of(self._folded.real, player))

    def lost(self) -> list[str]:
        """A sentence for each player who has no aim."""
        return [why_no_aim(self._game, player) for player in range(self._game.player_count) if not self.aim(player)]

    def chooser(self, linked: LinkedStrategy) -> Chooser:
        """Raises `BadInputError` if the strategy does not fit the game."""
        self.require_player(linked.strategy.side)
        return self._folded.remember(
            ("chooser", linked.strategy),
            lambda: chooser_of(self._game, linked.strategy, linked.document.game),
            lambda chooser: _BOARD_BYTES * len(chooser.strategy.boards),
        )

    def _search(self, goal: Goal, search: StrategySearch, mending: Strategy | None, progress: Progress) -> _Searched:
        whose = f" for {self._game.players[goal.player]}" * self._game.has_players
        words = words_for(self._game, goal.player, search.mending.named_terms if search.mending else None)
        latest = [f"Measuring the positions{whose}"]
        spent = 0.0

        def show(best: Best) -> None:
            rules = best.strategy.rules
            latest[0] = f"Best so far{whose}: {counted(len(rules), 'rule')} and {counted(best.boards, 'board')}"
            latest[1:] = [rule_sentence(words, rule) for rule in rules]

        def report(stage: str, fraction: float, detail: str = "") -> None:
            nonlocal spent
            spent = fraction if stage == "searching" else spent
            progress("studying", spent, "\n".join(latest))

        found = find_strategy(goal, seed=search.seed, effort=search.effort, mending=mending, progress=report, show=show)
        if isinstance(found, Found):
            return _Searched(found.strategy, len(found.strategy.boards), found.alternatives)
        return _Searched(found.strategy, found.boards, [])

    def _searched(self, player: int, aim: Aim, search: StrategySearch) -> _Searched:
        mending = search.mending.strategies[0].model_copy(update={"boards": ()}) if search.mending else None
        name = (player, aim, search.seed, search.effort, mending and mending.model_dump_json(exclude_defaults=True))

        def compute(progress: Progress) -> _Searched:
            goal = self.goal(player, aim)
            if not goal.keeps[goal.starts].all():
                raise BadInputError(
                    f"{capital(self._game.players[player])} cannot force a {aim} from this start, so no mending helps."
                )
            return self._search(goal, search, mending, progress)

        return self._folded.remember(
            ("search", name),
            lambda: self._stored(_Searched, name, compute),
            lambda searched: _BOARD_BYTES * sum(len(each.boards) for each in searched.alternatives),
        )

    def _found(self, player: int, aim: Aim, search: StrategySearch) -> LinkedStrategy:
        search = replace(search, player=SIDES[player])
        searched = self._searched(player, aim, search)
        by_length = {len(each.rules): each for each in searched.alternatives} | {
            len(searched.best.rules): searched.best
        }
        strategy = searched.best if search.rules is None else by_length.get(search.rules)
        if strategy is None:
            lengths = ", ".join(map(str, sorted(by_length)))
            raise NotFoundError(f"That search kept no strategy of {search.rules} rules. It has those of: {lengths}.")
        alternatives = [
            Alternative(
                link_to(replace(search, rules=len(each.rules))), len(each.rules), len(each.boards), each == strategy
            )
            for each in searched.alternatives
        ]
        document = search.mending or StrategyFile(game=self._game.name, strategies=(searched.best,))
        return LinkedStrategy(
            document=document.model_copy(update={"strategies": (strategy,)}),
            link=link_to(search),
            board_count=searched.board_count if strategy is searched.best else len(strategy.boards),
            alternatives=alternatives,
        )

    def _given(self, document: StrategyFile) -> list[LinkedStrategy]:
        singles = [document.model_copy(update={"strategies": (each,)}) for each in document.strategies]
        given = [LinkedStrategy(each, link_to(each), len(each.strategies[0].boards), []) for each in singles]
        for linked in given:
            self.chooser(linked)
        return given

    def _mended(self, search: StrategySearch, document: StrategyFile) -> list[LinkedStrategy]:
        given = [each for each in self._given(document) if search.player in (None, each.strategy.player)]
        if not given:
            raise BadInputError(f"The file has no strategy for the {search.player} player.", field="player")
        return [
            self._found(each.strategy.side, each.strategy.aim, replace(search, mending=each.document)) for each in given
        ]

    def linked(self, source: StrategySource) -> list[LinkedStrategy]:
        """A file's strategies, or those that a search finds. A player who must lose is left out, unless named."""
        if isinstance(source, StrategyFile):
            return self._given(source)
        if source.mending:
            return self._mended(source, source.mending)
        players = [SIDES.index(source.player)] if source.player else range(self._game.player_count)
        self.require_player(max(players, default=0))
        self._folded.need_whole("A strategy")
        aims = {player: aim for player in players if (aim := self.aim(player))}
        if source.player and not aims:
            raise BadInputError(why_no_aim(self._game, players[0]), field="player")
        return [self._found(player, aim, source) for player, aim in aims.items()]

    def _is_quick_to_prove(self, chooser: Chooser) -> bool:
        strategy = chooser.strategy
        positions = self._folded.real
        replies = max(len(positions.space.targets) / len(positions.space), 1)
        moves = len(positions.space.targets) * (1 if chooser.is_symmetric else len(positions.working))
        readings = sum(
            len(set(term.parts())) * (replies if term.uses(*LOOKING_AHEAD) else 1) for term in strategy.terms
        )
        return moves <= MOST_MOVES_AT_ONCE and moves * readings <= MOST_READINGS_AT_ONCE

    def _report(self, linked: LinkedStrategy) -> StrategyReport:
        strategy = linked.strategy

        def compute(progress: Progress | None = None) -> StrategyReport:
            if progress:
                progress("studying", 0.95, "Following the strategy against every reply")
            return report_strategy(self.goal(strategy.side, strategy.aim), strategy)

        def report() -> StrategyReport:
            if self._is_quick_to_prove(self.chooser(linked)):
                return compute()
            return self._stored(StrategyReport, strategy.model_dump_json(exclude_defaults=True), compute)

        return self._folded.remember(("proof", strategy), report, lambda _: _BOARD_BYTES * len(strategy.boards))

    def proved(self, source: StrategySource, named: Sequence[Concept] = ()) -> list[StrategyResult]:
        """As `linked`, each with its proof or the game that beats it. Those found take the names of `named`."""
        saved = named_terms(named) if isinstance(source, StrategySearch) else {}
        results = []
        for linked in (each.with_names(saved) for each in self.linked(source)):
            words = strategy_words(self._game, linked.strategy, linked.words(self._game))
            results.append(StrategyResult(**vars(linked), report=replace(self._report(linked), **vars(words))))
        return results

    def practice_positions(self, source: StrategySource) -> list[int]:
        """The keys of positions that the strategies reach, and in which they have something to say."""

        def positions_of(strategy: Strategy) -> list[int]:
            goal = self.goal(strategy.side, strategy.aim)
            keys: list[int] = self._folded.remember(
                ("practice", strategy), lambda: practice_positions(goal, strategy), lambda found: found.nbytes
            ).tolist()
            return keys

        return [key for each in self.linked(source) for key in positions_of(each.strategy)]
