"""The pattern language's tests: on nodes, on moves, and on the shapes around a node."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    model_validator,
)

from statefold.documents import Part
from statefold.engine.solver import Value
from statefold.errors import no_such
from statefold.fields import Cells, Name, Numbers, Range, Title, as_range
from statefold.rules.features.signs import Concept

MAX_SHAPE_NODES = 12


Player = Literal["first", "second", "mover", "opponent"]
"""`mover` and `opponent` are relative to the player who moves at the pattern's root."""


def _as_count(value: Any) -> Any:
    value = as_range(0 if value == "none" else value)
    if isinstance(value, str) and value != "all":
        raise ValueError("a count is a number, all, none, or a range such as {min: 1}")
    return value


Count = Annotated[
    Annotated[Literal["all"], Tag("all")] | Annotated[Range, Tag("range")],
    Discriminator(lambda value: "all" if value == "all" else "range"),
    BeforeValidator(_as_count, json_schema_input_type=int | Literal["all", "none"] | Range),
]


class BoardTest(Part):
    """A painted board. Mine and theirs are relative to the root's mover."""

    cells: Cells
    symmetric: bool = True
    """Whether it may hold under any symmetry, rather than only as drawn."""


class MoveTest(Part):
    captures: bool | None = None
    where: dict[str, str] = {}
    """Attributes of an imported graph's edge."""


class NodeTest(Part):
    """A test on a node, as it stands in the view before the step. Every field given must hold."""

    mover: Player | None = None
    winner: Player | None = None
    """The node is a leaf that this player wins."""
    drawn: bool | None = None
    """Whether the node is a drawn leaf."""
    value: Value | None = None
    """With best play, for the player who moves at the node itself. No step changes it."""
    leaf: bool | None = None
    """Whether the node has no visible move."""
    pattern: Name | None = None
    """The pattern of the node's label."""
    variant: Name | None = None
    depth: Numbers | None = None
    win_kind: str | None = None
    tactic: Title | None = None
    """The recipe's tactic that the label names, as its own or as one that it leads to."""
    pieces: dict[Player, Numbers] = {}
    """How many pieces a player has on the board."""
    board: BoardTest | None = None
    concept: Concept | None = None
    """A concept that the board shows. Mine and theirs are relative to the root's mover."""
    where: dict[str, str] = {}
    """Attributes of the position, as in a gallery's filters."""
    moves: dict[Name, "Branch"] = {}
    """Named branches over the node's visible moves."""
    parents: dict[Name, "Branch"] = {}
    """Named branches over the visible moves that lead to the node."""
    all: list["NodeTest"] = []
    any: list["NodeTest"] = []
    not_: "NodeTest | None" = Field(default=None, alias="not")

    @property
    def parts(self) -> list["NodeTest"]:
        """The tests on the same node that this one combines."""
        return [*self.all, *self.any, *filter(None, [self.not_])]

    @property
    def branches(self) -> list["Branch"]:
        return [*self.moves.values(), *self.parents.values()]

    def walk(self) -> Iterator["NodeTest"]:
        """This test and every test within it."""
        yield self
        for inner in (*self.parts, *(test for branch in self.branches for test in (branch.to, branch.through))):
            yield from inner.walk()


class Branch(Part):
    """The moves that pass a test and reach a node that passes another, and how many there must be."""

    to: NodeTest = Field(default_factory=NodeTest)
    count: Count = Range(min=1)
    """`all` means every visible move, and at least one."""
    move: MoveTest = MoveTest()
    repeat: bool = False
    """A move also counts if this same branch holds where it leads. No path may go round for ever, so
    with `count: all` this says that every path ends in `to`."""
    through: NodeTest = Field(default_factory=NodeTest)
    """What the nodes along a repeat must pass."""

    @model_validator(mode="after")
    def _repeat_has_one_meaning(self) -> Self:
        if self.repeat and self.count != "all" and (self.count.max is not None or self.count.min == 0):
            raise ValueError("a branch that repeats needs a count of all, or a min of 1 or more and no max")
        if self.through != NodeTest() and not self.repeat:
            raise ValueError("through is for a branch that repeats")
        return self


NodeTest.model_rebuild()


class Loop(Part):
    """A cycle through the root that visits no node twice."""

    length: Numbers
    """In nodes. With no max, the match is the root's whole strongly connected component, if it has that many."""
    through: NodeTest = NodeTest()
    links: Numbers | None = None
    """How many different links of the board all its moves slide along, those inside its nodes included."""

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        if self.length.max is None and self.links is not None:
            raise ValueError("to count its links, a loop's length needs a max")
        if self.length.max is not None and not 1 <= self.length.max <= MAX_SHAPE_NODES:
            raise ValueError(f"a loop's length has a max from 1 to {MAX_SHAPE_NODES}, or none")
        return self


class Shape(Part):
    """Different nodes with at least these moves between them. The first node is the root."""

    nodes: dict[Name, NodeTest] = Field(min_length=1, max_length=MAX_SHAPE_NODES)
    moves: list[tuple[Name, Name]] = Field(max_length=MAX_SHAPE_NODES**2)

    def joined_order(self) -> list[str]:
        """The nodes that moves join to the root, each after one that it is joined to."""
        order = list(self.nodes)[:1]
        for name in order:
            order += dict.fromkeys(end for move in self.moves if name in move for end in move if end not in order)
        return order

    @model_validator(mode="after")
    def _is_one_piece(self) -> Self:
        for name in (end for move in self.moves for end in move):
            if name not in self.nodes:
                raise no_such("node", name, self.nodes)
        if apart := [name for name in self.nodes if name not in self.joined_order()]:
            raise ValueError(f"no moves join {apart[0]!r} to the root; give each part a pattern of its own")
        return self
