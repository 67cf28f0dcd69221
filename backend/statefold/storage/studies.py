"""The concepts, tactics and offence of a folding: from the cache if they are there, and else by computing them."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import TypeVar, get_args

import numpy as np
from pydantic import TypeAdapter

from statefold.engine.folding.loading import built_in_recipe
from statefold.errors import NotReadyError, TooLargeError, no_such
from statefold.explain.concepts.contrasts import Contrast, contrast_of
from statefold.explain.concepts.evidence import terms_of
from statefold.explain.concepts.findings import Finding, Primer, find, label_gallery, write_primer
from statefold.explain.guide.examples import TeachingPositions, find_teaching_positions
from statefold.explain.guide.fatal_moves import sort_fatal_moves
from statefold.explain.guide.overview import write_overview
from statefold.explain.guide.puzzles import PuzzleLessons
from statefold.explain.guide.small_games import write_guide
from statefold.explain.guide.solutions import PuzzleFigures, SolutionGraph
from statefold.explain.guide.subgoals import find_subgoals
from statefold.explain.guide.tutorials import Tutorials, why_no_search, write_tutorial
from statefold.explain.guide.whole_game import TESTED_LOOKAHEADS
from statefold.explain.offence import Offence, offence
from statefold.explain.pool_parts import sort_by_concept, sort_by_tactic
from statefold.explain.questions import LearnerName, Schooling, Selection, Study, schooling_of
from statefold.explain.strategy.document import Aim, Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.links import FOUND, StrategySearch, StrategySource, read_link
from statefold.explain.strategy.results import StrategyResult
from statefold.explain.strategy.sentences import METHOD
from statefold.explain.tactics.sorting import Sorting, sort_into_tactics
from statefold.explain.who_wins import WhoWins, find_who_wins
from statefold.players.audit.auditing import MOST_SHOWN, audit_policy
from statefold.players.audit.policies import PlayerPolicy
from statefold.players.audit.results import Audit
from statefold.players.follower import Follower, WordedChooser
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead, RandomPlayer, TrapSetter
from statefold.players.player import Learner, Player
from statefold.players.training import Training, create_learner_on_folding, train
from statefold.progress import Progress
from statefold.rules.features.signs import Concept
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.keys import MAP_VERSION, STRATEGY_VERSION, digest
from statefold.storage.strategies import StrategyStudies
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery
from statefold.views.maps.extent import need_map
from statefold.views.maps.layout import MapLayout, lay_out_map
from statefold.views.pools.moves import PoolMoves, count_pool_moves
from statefold.views.pools.parts import Parts, divide_label
from statefold.views.pools.stages import Stages, own_stages, stages_by_distance
from statefold.views.pools.table import Divider, PoolTable

T = TypeVar("T")

_TRAPPED_LOOKAHEAD = 1
_CONTRASTED_BYTES = 40
"""For each board: its node, its pieces, and a flag for each of the concepts that were last tried."""
_MOST_ASKED_OF_A_LEARNER = 20_000
_LEARNER_BYTES = 10_000_000
"""With the positions that it remembers as it plays."""


@dataclass(frozen=True)
class _Trained:
    """Both are JSON."""

    training: str
    memory: str


@dataclass(frozen=True)
class _Audited:
    json: str


class Studies:
    def __init__(self, store: FoldingStore, spec: FoldingSpec, folded: Folded, progress: Progress | None):
        """With no `progress` to report to, nothing is computed, and what is missing raises `NotReadyError`."""
        self._results, self._spec, self.folded, self._progress = store.results, spec, folded, progress
        self._store = store
        self.strategy = StrategyStudies(store.results, spec.key, folded, progress)

    def computing(self, progress: Progress) -> "Studies":
        """The same, but what is missing is computed. Strategies are left to jobs."""
        twin = copy(self)
        twin._progress = progress
        return twin

    def _result(
        self, kind: type[T], name: object, compute: Callable[[Progress], T], *, needs_whole: str = "", of: str = ""
    ) -> T:
        """`needs_whole` names work that cannot be done on a sample. `of` is its source's key, if not the folding's."""
        # What was estimated from one size of sample is never served for another, or as exact.
        key = digest(of or self._spec.key, kind.__name__, name, None if needs_whole else self.folded.sample_size)
        stored = self._results.load(key, kind)
        if stored is not None:
            return stored
        if needs_whole:
            self.folded.need_whole(needs_whole)
        if self._progress is None:
            raise NotReadyError("This has not been computed yet. Ask for it with POST /api/jobs, giving a study.")
        result = compute(self._progress)
        self._results.save(key, self.folded.game.title, self._spec.key, result, lambda _: None)
        return result

    def _named(self, selection: Selection, gallery: Gallery) -> object:
        """Equal for selections that come to the same groups and candidates."""
        of_positions = sorted(each for each in selection.where if not gallery.is_of_label(each.partition("=")[0]))
        return [digest(gallery.chosen.tolist()), of_positions, gallery.of_positions, selection.has, selection.against]

    def primer(self) -> Primer:
        folded = self.folded
        return folded.remember(
            "primer", lambda: self._result(Primer, folded.classes.symmetry, partial(write_primer, folded))
        )

    def who_wins(self) -> WhoWins:
        return self._result(WhoWins, self.folded.classes.symmetry, partial(find_who_wins, self.folded))

    def offence(self, lookahead: int) -> Offence:
        return self.folded.remember(
            ("offence", lookahead),
            lambda: self._result(
                Offence, lookahead, partial(offence, self.folded.real, lookahead), needs_whole="Offence"
            ),
            lambda found: found.nodes.nbytes + found.chances.nbytes,
        )

    def map_layout(self) -> MapLayout:
        """Foldings by other recipes share a map of the whole space."""
        folded = self.folded
        step = need_map(folded)
        name = [MAP_VERSION, step, folded.classes.start, folded.classes.shown.permutations]
        compute = partial(lay_out_map, folded, step)
        source = self._spec.key if step else self._spec.space_key
        return folded.remember("map", lambda: self._result(MapLayout, name, compute, needs_whole="A map", of=source))

    def _solution_graph(self, progress: Progress) -> SolutionGraph:
        real = self.folded.real
        if len(real.working) > 1:
            real = self._store.solve(real.classes.on_real_positions(), progress)
        progress("studying", 0, "Following every solution")
        return SolutionGraph(real)

    def puzzle_figures(self) -> PuzzleFigures | None:
        """None unless one player plays, and the real positions are sure to fit in memory."""
        real = self.folded.real
        images = len(real.working)
        fits = self._store.settings.space_limits.holds(images * len(real.space), images * len(real.space.targets))
        if real.game.player_count != 1 or not fits:
            return None

        def compute(progress: Progress) -> PuzzleFigures:
            return self._solution_graph(progress).figures()

        return self._result(PuzzleFigures, real.start, compute, of=self._spec.space_key)

    def puzzle_lessons(self) -> PuzzleLessons:
        """They are of the space and its regions, so foldings by any recipe share them."""
        real = self.folded.real
        spec = FoldingSpec(real.classes.on_real_positions(), built_in_recipe("regions"))

        def compute(progress: Progress) -> PuzzleLessons:
            try:
                regions = self._store.fold(spec, progress)
                regions.need_whole("Finding subgoals")
            except TooLargeError:
                regions = None
            graph = self._solution_graph(progress)
            return PuzzleLessons(find_subgoals(graph, regions), sort_fatal_moves(graph))

        return self._result(PuzzleLessons, real.start, compute, of=spec.key)

    def contrast(self, selection: Selection) -> Contrast:
        return self.folded.remember(
            ("contrast", selection),
            lambda: selection.contrast(self.folded),
            lambda found: _CONTRASTED_BYTES * (len(found.roots) + len(found.others)),
        )

    def finding(self, selection: Selection, text: str | None = None) -> Finding:
        """With `text`, of only those groups whose label reads so."""
        folded, gallery = self.folded, selection.gallery(self.folded).worded(text)
        opposed, name = selection.opposed(folded), self._named(selection, gallery)
        for lesson in self.primer().lessons:
            if f"label={lesson.label}" in selection.where and name == self._named(
                Selection(), label_gallery(folded, lesson.label)
            ):
                return lesson.finding

        def compute(progress: Progress) -> Finding:
            progress("studying", 0.95, "Searching for concepts")
            since = gallery.census.since[gallery.chosen]
            step = folded.last_step + 1 if gallery.of_positions else int(np.min(since, initial=folded.last_step))
            contrast = contrast_of(folded, gallery, opposed)
            return find(contrast, terms_of(folded, self.primer().known_before(step), contrast.mover))

        return self._result(Finding, [name, folded.classes.symmetry], compute)

    def sorting(self, selection: Selection) -> Sorting:
        self.folded.game.require_tactics()
        gallery = selection.gallery(self.folded)
        name = [digest(gallery.chosen.tolist()), selection.has]
        return self._result(Sorting, name, lambda progress: sort_into_tactics(self.folded, gallery, progress))

    def pool_stages(self) -> Stages:
        folded = self.folded
        return folded.remember(
            "pool stages",
            lambda: own_stages(folded) or self._result(Stages, None, lambda _: stages_by_distance(folded)),
        )

    def pool_moves(self) -> PoolMoves:
        folded = self.folded
        count = partial(count_pool_moves, folded, self.pool_stages())
        return folded.remember("pool moves", lambda: self._result(PoolMoves, folded.classes.symmetry, count))

    def pool_parts(self, label: str, divider: Divider) -> Parts:
        folded = self.folded
        selection = Selection(scope="made", where=(f"label={label}",))

        def compute(progress: Progress) -> Parts:
            if divider == "tactic":
                found = sort_by_tactic(folded, self.sorting(selection))
            else:
                found = sort_by_concept(folded, label, self.finding(selection), progress)
            return divide_label(folded, self.pool_stages(), label, found, progress)

        name = (label, divider, folded.classes.symmetry)
        return folded.remember(("pool parts", name), lambda: self._result(Parts, name, compute))

    def _complete_pools(self, study: Study) -> None:
        self.pool_moves()
        table = PoolTable(self)
        path = table.read_path(study.pool)
        if dividers := table.dividers(path):
            table.part_field(path, study.by if study.by in dividers else dividers[0])

    def goal(self, player: int, aim: Aim) -> Goal:
        return self.strategy.goal(player, aim)

    def strategies(self) -> list[StrategyResult]:
        """What the default search finds. There are none where the game or the size of its space allows no search."""
        return [] if why_no_search(self.folded) else self.strategy.proved(StrategySearch())

    def _teaching_positions(self, strategy: Strategy) -> TeachingPositions:
        def compute(progress: Progress) -> TeachingPositions:
            goal = self.goal(strategy.side, strategy.aim)
            offences = list(map(self.offence, TESTED_LOOKAHEADS if strategy.aim == "draw" else ()))
            return find_teaching_positions(goal, strategy, self.folded.real, offences, progress)

        name = [STRATEGY_VERSION, self.folded.real.start, strategy.model_dump_json(exclude_defaults=True)]
        return self._result(TeachingPositions, name, compute, needs_whole="A strategy")

    def tutorials(self, source: StrategySource, named: Sequence[Concept] = ()) -> Tutorials:
        if reason := why_no_search(self.folded):
            return Tutorials(METHOD, [], [reason])
        tutorials = [
            write_tutorial(self.folded.real, each, self.strategy.chooser(each), self._teaching_positions(each.strategy))
            for each in self.strategy.proved(source, named)
        ]
        return Tutorials(METHOD, tutorials, self.strategy.lost())

    def strategy_player(self, source: StrategySource) -> Follower:
        game = self.folded.game
        own = [WordedChooser(self.strategy.chooser(each), each.words(game)) for each in self.strategy.linked(source)]
        return Follower(game, own, self.goal)

    def found_player(self) -> Follower:
        """With no board or counters there is no strategy, and it only looks ahead."""
        game = self.folded.game
        return self.strategy_player(StrategySearch()) if game.measurer else Follower(game, [], self.goal)

    def _trained(self, schooling: str) -> tuple[Training, Learner]:
        """`schooling` is JSON."""
        asked, adapter = Schooling.model_validate_json(schooling), TypeAdapter(Training)
        self.folded.need_whole("Training a learner")
        learner = create_learner_on_folding(self.folded, self, asked)  # first, to refuse at once what cannot be trained

        def compute(progress: Progress) -> _Trained:
            training, trained = train(self.folded, self, asked, progress)
            return _Trained(adapter.dump_json(training).decode(), trained.dump_memory())

        name = [schooling, self.folded.classes.symmetry, self.folded.real.start, STRATEGY_VERSION]
        stored = self._result(_Trained, name, compute)
        learner.load_memory(stored.memory)
        return adapter.validate_json(stored.training), learner

    def trained(self, schooling: Schooling) -> tuple[Training, Learner]:
        asked = schooling.model_dump_json()
        return self.folded.remember(("training", asked), lambda: self._trained(asked), lambda _: _LEARNER_BYTES)

    def audit(self, schooling: Schooling) -> Audit:
        """Of the trained learner."""
        adapter = TypeAdapter(Audit)
        policy = PlayerPolicy(self.trained(schooling)[1], schooling.seed)

        def compute(progress: Progress) -> _Audited:
            sizes = {"most_asked": _MOST_ASKED_OF_A_LEARNER, "most_listed": MOST_SHOWN}
            audit = audit_policy(self.folded, policy, None, named=(), progress=progress, **sizes)
            return _Audited(adapter.dump_json(audit).decode())

        name = [schooling.model_dump_json(), self.folded.classes.symmetry, self.folded.real.start, STRATEGY_VERSION]
        return adapter.validate_json(self._result(_Audited, name, compute).json)

    def player(self, name: str, options: Mapping[str, str]) -> Player:
        """`random`, `perfect`, `lookahead-N`, `trap-setter`, `strategy.LINK`, or a learner as `name.seed.contests`."""
        positions = self.folded.real
        if found := re.fullmatch(r"strategy(?:\.(.+))?", name):
            return self.strategy_player(read_link(found[1] or FOUND))
        if found := re.fullmatch(r"(slim|hoyle|human|concepts)(?:\.([0-9]{1,15}))?(?:\.([0-9]{1,4}))?", name):
            contests = int(found[3]) if found[3] else None
            return self.trained(schooling_of(found[1], int(found[2] or 0), contests, options))[1]
        if found := re.fullmatch(r"lookahead-([0-9]{1,3})", name):
            return Lookahead(positions, int(found[1]))
        if name == "trap-setter":
            return TrapSetter(positions, self.offence(_TRAPPED_LOOKAHEAD))
        if name in ("random", "perfect"):
            return Lookahead(positions) if name == "perfect" else RandomPlayer(Navigator(self.folded.game))
        raise no_such(
            "player",
            name,
            ("random", "lookahead-1", "perfect", "trap-setter", "strategy", *get_args(LearnerName)),
            field="player",
        )

    def complete(self, study: Study) -> None:
        work: dict[str, Callable[[], object]] = {
            "concepts": lambda: self.finding(study),
            "tactics": lambda: self.sorting(study),
            "pools": lambda: self._complete_pools(study),
            "offence": lambda: self.offence(study.lookahead),
            "map": self.map_layout,
            "figures": self.puzzle_figures,
            "guide": lambda: write_guide(self.folded, write_overview(self.folded, self), self.strategies),
            "overview": lambda: write_overview(self.folded, self),
            "tutorials": lambda: self.tutorials(study.strategy_source),
            "strategy": lambda: self.strategy.proved(study.strategy_source),
            "training": lambda: self.trained(study.schooling or Schooling(learner="concepts")),
            "audit": lambda: self.audit(study.schooling or Schooling(learner="concepts")),
        }
        work[study.kind]()
