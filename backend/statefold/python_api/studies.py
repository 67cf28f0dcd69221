"""A folding's concepts, tactics and learners, under the names that the user has saved."""

from collections.abc import Mapping
from dataclasses import dataclass

from statefold.errors import BadInputError
from statefold.explain.concepts.reports import Report, report
from statefold.explain.guide.overview import last_view_galleries
from statefold.explain.questions import Selection, schooling_of
from statefold.explain.strategy.links import StrategySearch, StrategySource
from statefold.explain.tactics.reports import TacticList, TacticsReport
from statefold.outcomes import Side
from statefold.players.audit.auditing import audit_policy
from statefold.players.audit.policies import GreedyPolicy
from statefold.players.training import Training
from statefold.progress import Progress
from statefold.python_api.audits import AuditReport, policy_of
from statefold.python_api.guides import GuideSummary, summarise_guide
from statefold.python_api.sources import FilePath
from statefold.python_api.strategies import StrategySummary, summarise_strategies
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.studies import Studies
from statefold.views.folded import Folded
from statefold.views.galleries import LabelCount


@dataclass(frozen=True)
class LabelConcepts(Report, LabelCount):
    pass


@dataclass(frozen=True)
class GalleryConcepts(Report):
    text: str


class FoldingStudies:
    """Does the work of `Folding`'s methods of the same names."""

    def __init__(self, store: FoldingStore, spec: FoldingSpec, folded: Folded, progress: Progress):
        self._folded, self._progress = folded, progress
        self._limits = store.settings.limits
        self._studies = Studies(store, spec, folded, progress)
        self._names = SavedDocuments(store.database).names(folded.game.name)

    def concepts(self, where: tuple[str, ...]) -> list[LabelConcepts]:
        labels, found = Selection(scope="made", where=where).gallery(self._folded).labels(), list[LabelConcepts]()
        others = tuple(each for each in where if not each.startswith("label="))
        for label in labels:
            finding = self._studies.finding(Selection(scope="made", where=(*others, f"label={label.name}")), label.text)
            self._progress("studying", len(found) / len(labels), label.text)
            found.append(LabelConcepts(**vars(label), **vars(report(self._folded.game, finding, self._names.concepts))))
        return found

    def last_view(self) -> list[GalleryConcepts]:
        game, names = self._folded.game, self._names.concepts
        return [
            GalleryConcepts(text=text, **vars(report(game, self._studies.finding(gallery), names)))
            for text, gallery in last_view_galleries(self._folded)
        ]

    def strategies(self, source: StrategySource, output: FilePath | None) -> list[StrategySummary]:
        return summarise_strategies(self._studies.strategy, source, output)

    def tactics(self, where: tuple[str, ...], *, made: bool) -> TacticsReport:
        sorting = self._studies.sorting(Selection(scope="made" if made else "visible", where=where))
        return TacticList(self._folded, sorting, self._names.tactics, self._names.concepts).report

    def guide(self, search: StrategySearch) -> GuideSummary:
        return summarise_guide(self._studies, search, self._names)

    def learn(self, learner: str, seed: int, contests: int | None, options: Mapping[str, str]) -> Training:
        return self._studies.trained(schooling_of(learner, seed, contests, options))[0]

    def audit(self, given: object, player: Side | None, *, greedy: bool, most: int) -> AuditReport:
        if most < 1:
            raise BadInputError(f"`most` is how many positions to ask about, so it cannot be {most}.", field="most")
        policy = policy_of(given, self._folded, self._limits)
        audit = audit_policy(
            self._folded,
            GreedyPolicy(policy) if greedy else policy,
            player,
            named=self._names.concepts,
            most_asked=most,
            progress=self._progress,
        )
        return AuditReport(**vars(audit), drawing=self._folded.game.drawing)
