"""The pattern language: patterns, and the recipes that apply them (Roberts 2010, chapter 3)."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    model_validator,
)

from statefold.documents import Document, Part
from statefold.errors import no_such
from statefold.folding.wording import LABEL_FIELDS, STEP_FIELDS, check_template

PLAIN, ENDING = "position", "ending"
"""What stands for the pattern of a node that is no group."""

Name = Annotated[str, StringConstraints(pattern=r"^\w+(-\w+)*$", max_length=60)]
Names = Annotated[list[Name], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Text = Annotated[str, StringConstraints(max_length=300)]
LabelText = Annotated[Text, AfterValidator(lambda text: check_template(text, LABEL_FIELDS))]
StepText = Annotated[Text, AfterValidator(lambda text: check_template(text, STEP_FIELDS))]
Player = Literal["first", "second", "mover", "opponent"]
"""`mover` and `opponent` are relative to the player who moves at the pattern's root."""
Collapse = Literal["leaf", "absorb", "mark"]


class Range(Part):
    """Whole numbers from `min` to `max`. A bare number stands for exactly that."""

    min: int = Field(default=0, ge=0, le=1_000_000)
    max: int | None = Field(default=None, ge=0, le=1_000_000)

    @model_validator(mode="after")
    def _holds_a_number(self) -> Self:
        if self.max is not None and self.max < self.min:
            raise ValueError("max is less than min")
        return self

    def __contains__(self, number: int) -> bool:
        return self.min <= number and (self.max is None or number <= self.max)


def _as_range(value: Any) -> Any:
    if isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
        return {"min": value, "max": value}
    return value


def _as_count(value: Any) -> Any:
    value = _as_range(0 if value == "none" else value)
    if isinstance(value, str) and value != "all":
        raise ValueError("a count is a number, all, none, or a range such as {min: 1}")
    return value


Count = Annotated[
    Annotated[Literal["all"], Tag("all")] | Annotated[Range, Tag("range")],
    Discriminator(lambda value: "all" if value == "all" else "range"),
    BeforeValidator(_as_count, json_schema_input_type=int | Literal["all", "none"] | Range),
]


class NodeTest(Part):
    """A test on a node, as it stands in the view before the step. Every field given must hold."""

    mover: Player | None = None
    winner: Player | None = None
    """The node is a leaf that this player wins."""
    drawn: bool | None = None
    """Whether the node is a drawn leaf."""
    pattern: Name | None = None
    """The pattern of the node's label."""
    variant: Name | None = None
    depth: Annotated[Range, BeforeValidator(_as_range, json_schema_input_type=int | Range)] | None = None
    moves: dict[Name, "Branch"] = {}
    """Named branches over the node's visible moves."""
    all: list["NodeTest"] = []
    any: list["NodeTest"] = []
    not_: "NodeTest | None" = Field(default=None, alias="not")

    @property
    def parts(self) -> list["NodeTest"]:
        """The tests on the same node that this one combines."""
        return [*self.all, *self.any, *filter(None, [self.not_])]


class Branch(Part):
    """The visible moves that lead to a node which passes a test, and how many there must be."""

    to: NodeTest = Field(default_factory=NodeTest)
    count: Count = Range(min=1)
    """`all` means every visible move, and at least one."""
    repeat: bool = False
    """A move also counts if this same branch holds where it leads. No path may go round for ever,
    so with `count: all` this says that every path ends in `to`."""

    @model_validator(mode="after")
    def _repeat_has_one_meaning(self) -> Self:
        if self.repeat and self.count != "all" and (self.count.max is not None or self.count.min == 0):
            raise ValueError("a branch that repeats needs a count of all, or a min of 1 or more and no max")
        return self


class Leaf(Part):
    """The root becomes a leaf, and holds the named branches."""

    leaf: Names
    outcome: Player | Literal["draw"]


class Absorb(Part):
    """The root hides the named branches' moves, and keeps the rest."""

    absorb: Annotated[Names, Field(min_length=1)]


def _collapse_kind(value: Any) -> str | None:
    if isinstance(value, Leaf | Absorb):
        value = value.model_dump()
    if isinstance(value, dict):
        return next((f"a {kind}" for kind in ("leaf", "absorb") if kind in value), None)
    return "a mark" if value == "mark" else None


class Variant(Part):
    """A finer label. A match takes the first variant whose test its root passes."""

    root: NodeTest = NodeTest()
    label: LabelText | None = None
    caption: LabelText | None = None


class Pattern(Part):
    """A shape in the graph, a way to collapse it, and a label."""

    root: NodeTest = NodeTest()
    moves: dict[Name, Branch] = {}
    collapse: Annotated[
        Annotated[Leaf, Tag("a leaf")] | Annotated[Absorb, Tag("a absorb")] | Annotated[Literal["mark"], Tag("a mark")],
        Discriminator(
            _collapse_kind,
            custom_error_type="collapse",
            custom_error_message="a collapse is {leaf: BRANCH, outcome: ...}, {absorb: BRANCH} or mark",
        ),
    ]
    outermost: bool = False
    """Only the roots still reachable after the step become groups."""
    label: LabelText
    caption: LabelText = ""
    """A word or two to write under the node."""
    variants: dict[Name, Variant] = {}

    @property
    def kind(self) -> Collapse:
        return "mark" if self.collapse == "mark" else "leaf" if isinstance(self.collapse, Leaf) else "absorb"

    @property
    def held(self) -> list[str]:
        """The names of the branches that the group holds."""
        if self.collapse == "mark":
            return []
        return self.collapse.leaf if isinstance(self.collapse, Leaf) else self.collapse.absorb

    @property
    def holds_tree(self) -> bool:
        """Whether the group holds everything below its held moves."""
        return any(self.moves[name].repeat for name in self.held)

    @model_validator(mode="after")
    def _holds_its_own_branches(self) -> Self:
        for name in self.held:
            if name not in self.moves:
                raise no_such("branch", name, self.moves)
            if self.moves[name].repeat and self.moves[name].count != "all":
                raise ValueError(f"{name!r} repeats, so a group can hold it only with a count of all")
        return self


class Step(Part):
    """Patterns applied to a whole view at once. Where they compete for a root, the first has it."""

    name: StepText
    patterns: Annotated[Names, Field(min_length=1)]
    assumes: StepText = ""
    """What the view after this step assumes of the players, in a sentence."""
    when: Annotated[
        list[Literal["draws", "losing-moves"]],
        BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    ] = []
    """The step is left out unless the game has drawn endings, or moves that lose at once."""


class Repeat(Part):
    """Steps taken in rounds, numbered from 1. A step outside any repeat is in round 0."""

    repeat: Annotated[list[Step], Field(min_length=1)]
    rounds: int | None = Field(default=None, ge=1)
    """The most rounds to take. A round that changes nothing is always the last."""


def _is_repeat(value: Any) -> bool:
    return isinstance(value, Repeat) or (isinstance(value, dict) and "repeat" in value)


class Recipe(Document):
    """Steps in order, and the patterns that they use."""

    name: Name
    patterns: dict[Name, Pattern]
    steps: list[
        Annotated[
            Annotated[Step, Tag("a step")] | Annotated[Repeat, Tag("a repeat")],
            Discriminator(lambda value: "a repeat" if _is_repeat(value) else "a step"),
        ]
    ]

    def _tests(self) -> Iterator[NodeTest]:
        waiting = []
        for pattern in self.patterns.values():
            waiting += [pattern.root, NodeTest(moves=pattern.moves), *(v.root for v in pattern.variants.values())]
        while waiting:
            test = waiting.pop()
            yield test
            waiting += [*test.parts, *(b.to for b in test.moves.values())]

    @model_validator(mode="after")
    def _names_its_own_patterns(self) -> Self:
        if reserved := {PLAIN, ENDING} & self.patterns.keys():
            raise ValueError(f"{reserved.pop()!r} is kept for nodes that are not groups; give the pattern another name")
        steps = [step for item in self.steps for step in (item.repeat if isinstance(item, Repeat) else [item])]
        for name in (name for step in steps for name in step.patterns):
            if name not in self.patterns:
                raise no_such("pattern", name, self.patterns)
        patterns = [*self.patterns, PLAIN, ENDING]
        variants = sorted({name for pattern in self.patterns.values() for name in pattern.variants})
        for test in self._tests():
            if test.pattern and test.pattern not in patterns:
                raise no_such("pattern", test.pattern, patterns)
            if test.variant and test.variant not in variants:
                raise no_such("variant", test.variant, variants)
        return self
