"""What can be asked of a folding, in the terms of an address."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field, StringConstraints, ValidationError

from statefold.documents import Document, Part
from statefold.errors import BadInputError
from statefold.explain.concepts.contrasts import Contrast, contrast_of
from statefold.explain.strategy.document import StrategyFile
from statefold.explain.strategy.links import FOUND, StrategySource, read_link
from statefold.links import MAX_TOKEN, unpacked
from statefold.rules.features.plans import Plan
from statefold.rules.features.signs import Concept
from statefold.views.census_table import VALUE
from statefold.views.folded import Folded, blaming
from statefold.views.galleries import Gallery, Scope, filters_of
from statefold.views.pools.table import Divider

MAX_LOOKAHEAD = 999
MAX_CONTESTS = 2_000
LearnerName = Literal["slim", "hoyle", "human", "concepts"]
StrategyLink = Annotated[str, StringConstraints(max_length=MAX_TOKEN)]
Conditions = Annotated[tuple[Annotated[str, StringConstraints(max_length=400)], ...], Field(max_length=200)]


class LinkedConcept(Concept, Document):
    pass


class LinkedTactic(Document):
    """A tactic as a link names it."""

    plans: tuple[Plan, ...] = Field(min_length=1, max_length=40)


class Selection(Part):
    """A gallery."""

    step: int | None = None
    """Without it, the last."""
    scope: Scope = "visible"
    where: Conditions = ()
    """`field=value`. A field may repeat."""
    has: Annotated[str, StringConstraints(max_length=MAX_TOKEN)] | None = None
    """A concept that the boards must show, packed as in a link."""
    against: Conditions = ()
    """Filters on every group made. Concepts then tell the gallery from those groups.

    A filter on `value` alone picks positions instead, whether or not they are groups.
    """

    def gallery(self, folded: Folded) -> Gallery:
        with blaming("has"):
            concept = unpacked(self.has, LinkedConcept, "concept") if self.has else None
            if concept:
                folded.showing(concept)
        step = folded.last_step if self.step is None else self.step
        return Gallery(folded, step, self.scope, filters_of(self.where), concept)

    def opposed(self, folded: Folded) -> Gallery | None:
        if not self.against:
            return None
        own = self.gallery(folded)
        with blaming("against"):
            filters = filters_of(self.against)
            if filters.keys() == {VALUE}:
                return own.positions_worth(filters[VALUE])
            return Gallery(folded, folded.last_step, "made", filters)

    def contrast(self, folded: Folded) -> Contrast:
        return contrast_of(folded, self.gallery(folded), self.opposed(folded))


class Schooling(Part):
    """Which learner is trained, and how."""

    learner: LearnerName
    seed: int = Field(default=0, ge=0, le=2**53)
    contests: int | None = Field(default=None, ge=0, le=MAX_CONTESTS)
    """Without it, the learner's usual number."""
    options: dict[
        Annotated[str, StringConstraints(max_length=40)], Annotated[str, StringConstraints(max_length=4_000)]
    ] = Field(default={}, max_length=20)


def schooling_of(learner: str, seed: int, contests: int | None, options: Mapping[str, str]) -> Schooling:
    try:
        return Schooling.model_validate({"learner": learner, "seed": seed, "contests": contests, "options": options})
    except ValidationError as error:
        raise BadInputError("{0[loc][0]}: {0[msg]}.".format(error.errors()[0])) from None


class Study(Selection):
    """Long work on a folding, for a job to do."""

    kind: Literal[
        "concepts",
        "pools",
        "tactics",
        "offence",
        "guide",
        "overview",
        "tutorials",
        "training",
        "audit",
        "strategy",
        "map",
        "figures",
    ]
    lookahead: int = Field(default=0, ge=0, le=MAX_LOOKAHEAD)
    """For offence."""
    schooling: Schooling | None = None
    """For training and audit."""
    pool: Conditions = ()
    by: Divider = "concept"
    """For pools: `label:NAME`, if that label is to be divided, and by what."""
    link: StrategyLink = FOUND
    """For strategy and tutorials: what to find or mend, and prove."""
    document: StrategyFile | None = None
    """For strategy: what to prove, in place of the link."""

    @property
    def strategy_source(self) -> StrategySource:
        return self.document or read_link(self.link)
