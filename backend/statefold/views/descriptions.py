"""A game and a folding, as every page needs to know them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from statefold.engine.classes import Symmetry
from statefold.engine.folding.labels import Label
from statefold.engine.positions import as_keys
from statefold.kernels import I64
from statefold.rules.attributes import MOST_IN_A_FILTER, Attribute
from statefold.rules.drawing import BoardPicture, Drawing
from statefold.rules.drawn.definition import DrawnDefinition
from statefold.rules.game import Game
from statefold.rules.registry import Highlight, listings
from statefold.views.folded import Folded, StepSize
from statefold.views.maps.extent import base_step, opens_on_map
from statefold.views.pictures import MAX_NODES


@dataclass(frozen=True)
class Testable:
    """An attribute that a pattern can test, and its first values."""

    name: str
    title: str
    values: tuple[str, ...]


def _testable(read: Callable[[I64], dict[str, Attribute]] | None, key: int) -> list[Testable]:
    attributes = read(as_keys(key)) if read else {}
    return [Testable(name, each.title, each.values[:MOST_IN_A_FILTER]) for name, each in attributes.items()]


@dataclass(frozen=True)
class GameReply:
    id: str
    """What routes call it: its name if it is built in, a packed game file, or an imported graph's id."""
    name: str
    title: str
    family: str
    """Its part of the catalogue, or nothing."""
    rules: str
    look_for: str
    credit: str
    first_choice: str
    """Why a newcomer might begin with it, or nothing."""
    positions: int | None
    classes: int | None
    """None unless the catalogue lists it."""
    traits: list[str]
    recipe: str
    """The built-in recipe that `default` stands for."""
    has_tactics: bool
    has_measures: bool
    """Whether it has a board or counters, which a strategy's rules read."""
    paints: bool
    """Whether concepts and patterns may hold painted boards."""
    designed: bool
    """Whether a game file with fixed options defines it."""
    has_game_file: bool
    """Whether a game file of either form defines it, so that the designer can open it."""
    many_starts: bool
    attributes: list[Testable]
    move_attributes: list[Testable]
    drawing: Drawing
    start: BoardPicture
    sample: BoardPicture
    highlights: list[Highlight]


def describe_game(rules: Game, reference: str) -> GameReply:
    """`reference` is what routes call it."""
    listing = listings().get(reference)
    start, sample = rules.boards(as_keys(rules.start, rules.parse(listing.sample) if listing else rules.start))
    return GameReply(
        id=reference,
        name=rules.name,
        title=rules.title,
        family=listing.family if listing else "",
        rules=rules.rules,
        look_for=listing.look_for if listing else "",
        credit=listing.credit if listing else "",
        first_choice=listing.first_choice if listing else "",
        positions=listing.positions if listing else None,
        classes=listing.classes if listing else None,
        traits=sorted(rules.traits),
        recipe=rules.recipe,
        has_tactics=rules.has_tactics,
        has_measures=rules.measurer is not None,
        paints=bool(rules.drawing.points),
        designed=rules.definition is not None,
        has_game_file=rules.definition is not None or isinstance(rules.document, DrawnDefinition),
        many_starts=rules.many_starts,
        attributes=_testable(rules.attributes, rules.start),
        move_attributes=_testable(rules.move_attributes, rules.start),
        drawing=rules.drawing,
        start=start,
        sample=sample,
        highlights=listing.highlights if listing else [],
    )


@dataclass(frozen=True)
class FoldingReply:
    start: BoardPicture
    symmetry: Symmetry
    """The setting in force: `off`, whatever was asked, if the recipe needs real positions."""
    steps: list[StepSize]
    labels: list[Label]
    """Other replies give a label as an index into these."""
    max_nodes: int
    """The most nodes in a picture."""
    fits_in_memory: bool
    """If not, work that reads the whole space is refused, such as filtering by a concept."""
    first_map_step: int | None
    """The first view that is small enough for a map."""
    opens_on_map: bool
    """Whether a map suits it better than layers, since its moves can be undone."""


def describe_folding(folded: Folded) -> FoldingReply:
    start = folded.positions.board(folded.positions.start)
    return FoldingReply(
        start,
        cast("Symmetry", folded.classes.symmetry),
        folded.steps(),
        folded.folding.labels,
        MAX_NODES,
        folded.fits_in_memory,
        base_step(folded),
        opens_on_map(folded),
    )
