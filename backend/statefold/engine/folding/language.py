"""The pattern language: patterns, and the recipes that apply them (Roberts 2010, chapters 3 and 4)."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, StringConstraints, Tag, model_validator

from statefold.documents import Document, Part, PlacedError
from statefold.engine.folding.conditions import Branch, Loop, NodeTest, Player, Shape
from statefold.engine.folding.wording import LABEL_FIELDS, SHARED_FIELDS, STEP_FIELDS, check_template
from statefold.errors import BadInputError, closest, no_such
from statefold.fields import Name, Names, listed
from statefold.outcomes import Side
from statefold.rules.features.plans import Tactic

PLAIN = "position"
ENDING = "ending"
"""What stands for the pattern of a node that is no group."""
MAX_TESTS = 200
MAX_PATTERNS = 100
MAX_RECIPE_STEPS = 200
MAX_TACTICS = 40
MAX_STEPS = 65_000
"""The most that a folding takes. A step is numbered in 16 bits."""

Text = Annotated[str, StringConstraints(max_length=300)]
StepText = Annotated[Text, AfterValidator(lambda text: check_template(text, STEP_FIELDS))]
Collapse = Literal["leaf", "absorb", "mark", "merge", "contract"]
Traits = Annotated[
    list[Literal["draws", "losing-moves", "puzzle"]], BeforeValidator(listed, json_schema_input_type=str | list[str])
]
NodeKey = Literal[
    "label", "pattern", "variant", "winner", "depth", "win_kind", "mover", "value", "board", "class", "links"
]
Bisimulation = Literal["bisimulation", "branching-bisimulation"]
GraphKey = Literal["region", Bisimulation]
"""A key that is computed from the view's moves. It splits the sets of nodes that share the merge's other keys."""
KeyField = Literal[NodeKey, GraphKey]


_ANY_NODE = NodeTest()


class Leaf(Part):
    """The root becomes a leaf, and holds the named branches."""

    leaf: Names
    outcome: Player | Literal["draw", "none"]


class Absorb(Part):
    """The root hides the named branches' moves, and keeps the rest."""

    absorb: Names


class Merge(Part):
    """Nodes that agree in these fields become one: the roots, or the children in one branch of each."""

    merge: Annotated[list[KeyField], BeforeValidator(listed, json_schema_input_type=KeyField | list[KeyField])]
    among: Name | None = None

    @property
    def graph_keys(self) -> list[KeyField]:
        return [key for key in self.merge if key in get_args(GraphKey)]

    @property
    def is_bisimulation(self) -> bool:
        return any(key in get_args(Bisimulation) for key in self.merge)

    @model_validator(mode="after")
    def _has_one_meaning(self) -> Self:
        if len(set(self.graph_keys)) > 1:
            raise PlacedError(f"merge by {self.graph_keys[0]} or by {self.graph_keys[-1]}, not both", "merge")
        if self.graph_keys and self.among:
            raise PlacedError(f"a merge by {self.graph_keys[0]} is of the roots, so leave out among", "among")
        return self


class Contract(Part):
    """The root, its loop or shape, and the named branches become one node with their edges in and out."""

    contract: Names
    join: bool = False
    """Matches that share a node become one group."""


_COLLAPSES = ("leaf", "absorb", "merge", "contract")


def _collapse_kind(value: Any) -> str | None:
    fields = type(value).model_fields if isinstance(value, Part) else value
    if isinstance(fields, dict):
        return next((f"to {kind}" for kind in _COLLAPSES if kind in fields), None)
    return "to mark" if value == "mark" else None


class Variant(Part):
    """A finer label. A match takes the first variant whose test its root passes."""

    root: NodeTest = NodeTest()
    label: Text | None = None
    caption: Text | None = None


class Pattern(Part):
    """A shape in the graph, a way to collapse it, and a label."""

    root: NodeTest = NodeTest()
    moves: dict[Name, Branch] = {}
    parents: dict[Name, Branch] = {}
    loop: Loop | None = None
    shape: Shape | None = None
    collapse: Annotated[
        Annotated[Leaf, Tag("to leaf")]
        | Annotated[Absorb, Tag("to absorb")]
        | Annotated[Merge, Tag("to merge")]
        | Annotated[Contract, Tag("to contract")]
        | Annotated[Literal["mark"], Tag("to mark")],
        Discriminator(
            _collapse_kind,
            custom_error_type="collapse",
            custom_error_message="a collapse is mark, or leaf, absorb, merge or contract, as in {absorb: losing}",
        ),
    ]
    outermost: bool = False
    """Only the roots still reachable after the step become groups."""
    label: Text
    caption: Text | None = None
    """A word or two to write under the node. Without it, the label, unless dashes already tell of an absorb."""
    variants: dict[Name, Variant] = {}

    @property
    def kind(self) -> Collapse:
        kinds: dict[type, Collapse] = {Leaf: "leaf", Absorb: "absorb", Merge: "merge", Contract: "contract"}
        return kinds.get(type(self.collapse), "mark")

    @property
    def makes_nodes(self) -> bool:
        return self.kind in ("merge", "contract")

    @property
    def held(self) -> list[str]:
        """The names of the branches that the collapse takes."""
        if isinstance(self.collapse, Merge):
            return list(filter(None, [self.collapse.among]))
        return [] if self.collapse == "mark" else getattr(self.collapse, self.kind)

    @property
    def holds_tree(self) -> bool:
        """Whether the group holds everything below its held moves."""
        held = [] if self.makes_nodes else [self.moves[name] for name in self.held]
        return any(branch.repeat and branch.count == "all" for branch in held)

    @property
    def counts_depth(self) -> bool:
        """Whether a group with a winner takes its depth from the leaves that it holds or stands for."""
        if self.kind in ("leaf", "absorb"):
            return bool(self.held) and not any(self.moves[name].repeat for name in self.held)
        return True

    @property
    def always_hides(self) -> bool:
        """Whether each match hides a move, so that it cannot go on matching for ever."""
        if self.kind not in ("leaf", "absorb"):
            return False
        hidden = self.moves.values() if self.kind == "leaf" else [self.moves[name] for name in self.held]
        return any(branch.count == "all" or branch.count.min for branch in hidden)

    @property
    def test(self) -> NodeTest:
        """What a root must pass, apart from lying on the loop or shape."""
        return _ANY_NODE.model_copy(update={"all": [self.root], "moves": self.moves, "parents": self.parents})

    def tests(self) -> Iterator[NodeTest]:
        others = [*(self.shape.nodes.values() if self.shape else []), *([self.loop.through] if self.loop else [])]
        for test in (self.test, *others, *(variant.root for variant in self.variants.values())):
            yield from test.walk()

    def mentions(self, *fields: str) -> bool:
        """Whether any of its labels or captions uses one of these fields."""
        parts: list[Pattern | Variant] = [self, *self.variants.values()]
        return any(f"{{{field}}}" in f"{part.label} {part.caption}" for part in parts for field in fields)

    @property
    def reads_the_view(self) -> bool:
        """Whether it is more than a leaf, absorb or mark over children, and so cannot work a partition at a time."""
        return self.makes_nodes or bool(self.loop or self.shape) or any(test.parents for test in self.tests())

    @property
    def needs_real_positions(self) -> bool:
        """Whether it could mean something else on classes."""
        tests_orientation = any(test.board and not test.board.symmetric for test in self.tests())
        tests_move_names = any(branch.move.where for test in self.tests() for branch in test.branches)
        return self.reads_the_view or tests_orientation or tests_move_names

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if sum(1 for _ in self.tests()) > MAX_TESTS:
            raise ValueError(f"a pattern has at most {MAX_TESTS} tests")
        if not self.label.strip():
            raise PlacedError("give the pattern a label", "label")
        if self.kind == "absorb" and not self.held:
            raise PlacedError(
                "absorbing needs a branch of moves to hide; add one, and have the collapse hold it", "collapse"
            )
        if self.loop and self.shape:
            raise PlacedError("a pattern has a loop or a shape, not both", "shape")
        branches = self.moves | self.parents if self.kind == "contract" else self.moves
        for name in self.held:
            if name not in branches:
                raise PlacedError(no_such("branch of moves", name, branches).message, "collapse")
        if self.makes_nodes and self.outermost:
            raise PlacedError("outermost is for leaf, absorb and mark", "outermost")
        fields = [*LABEL_FIELDS, *(SHARED_FIELDS if self.makes_nodes else (f"{name}.depth" for name in self.held))]
        parts = {(): self} | {("variants", name): variant for name, variant in self.variants.items()}
        for place, field in ((place, field) for place in parts for field in ("label", "caption")):
            try:
                check_template(getattr(parts[place], field) or "", fields)
            except BadInputError as error:
                raise PlacedError(error.message, *place, field) from None
        return self


class Step(Part):
    """Patterns applied to a whole view at once. Where they compete for a root, the first has it."""

    name: StepText
    patterns: Annotated[Names, Field(min_length=1)]
    assumes: StepText = ""
    """What the view after this step assumes of the players, in a sentence."""
    when: Traits = []
    """The step is taken only if the game has all of these: drawn endings, moves that lose at once, or one player."""
    unless: Traits = []
    """The step is left out if the game has any of these."""
    player: Side | None = None
    """Only roots where this player moves."""
    round: int = Field(default=0, ge=0, le=MAX_STEPS)
    """Outside a repeat, the round's number, which is the depth of its groups that hold no win to count from."""
    skip: bool = False

    def is_due(self, traits: Collection[str]) -> bool:
        """Whether a game with these traits takes it."""
        return not self.skip and set(self.when) <= set(traits) and set(self.unless).isdisjoint(traits)


class Repeat(Part):
    """Steps taken in rounds."""

    repeat: Annotated[list[Step], Field(min_length=1, max_length=MAX_RECIPE_STEPS)]
    rounds: int | None = Field(default=None, ge=1)
    """The most rounds to take. A round that changes nothing is always the last."""
    first_round: int = Field(default=1, ge=0, le=MAX_STEPS)


def _is_repeat(value: Any) -> bool:
    return isinstance(value, Repeat) or (isinstance(value, dict) and "repeat" in value)


def _check_pattern_name(name: str, *place: str) -> None:
    if name in (PLAIN, ENDING):
        raise PlacedError(f"{name!r} is kept for nodes that are not groups; give the pattern another name", *place)


class Recipe(Document):
    """Steps in order, and the patterns that they use."""

    name: Name
    patterns: dict[Name, Pattern] = Field(default={}, max_length=MAX_PATTERNS)
    steps: list[
        Annotated[
            Annotated[Step, Tag("a step")] | Annotated[Repeat, Tag("a repeat")],
            Discriminator(lambda value: "a repeat" if _is_repeat(value) else "a step"),
        ]
    ] = Field(default=[], max_length=MAX_RECIPE_STEPS)
    tactics: list[Tactic] = Field(default=[], max_length=MAX_TACTICS)
    """A group's label names the first of these that holds for it, or for something that it holds."""

    def _placed_steps(self) -> Iterator[tuple[tuple[str | int, ...], Step]]:
        for i, item in enumerate(self.steps):
            if isinstance(item, Repeat):
                yield from ((("steps", i, "repeat", j), step) for j, step in enumerate(item.repeat))
            else:
                yield ("steps", i), item

    @property
    def used(self) -> dict[str, Pattern]:
        names = (name for _, step in self._placed_steps() if not step.skip for name in step.patterns)
        return {name: self.patterns[name] for name in names}

    @property
    def needs_real_positions(self) -> bool:
        return any(pattern.needs_real_positions for pattern in self.used.values())

    @model_validator(mode="after")
    def _names_its_own_patterns(self) -> Self:
        for place, step in self._placed_steps():
            for name in step.patterns:
                if name not in self.patterns:
                    raise PlacedError(no_such("pattern", name, self.patterns).message, *place, "patterns")
            if len({self.patterns[name].makes_nodes for name in step.patterns}) > 1:
                raise PlacedError("merges and contractions need a step apart from other collapses", *place, "patterns")
        known = {
            "pattern": [*self.patterns, PLAIN, ENDING],
            "variant": [name for pattern in self.patterns.values() for name in pattern.variants],
        }
        for own, pattern in self.patterns.items():
            _check_pattern_name(own, "patterns", own)
            # A test for a label that this recipe never gives is simply false, unless it looks like a slip.
            for field, name in ((field, getattr(test, field)) for test in pattern.tests() for field in known):
                near = name and name not in known[field] and closest(name, known[field], likeness=0.8)
                if near and not name.startswith(near) and not near.startswith(name):
                    raise PlacedError(no_such(field, name, known[field]).message, "patterns", own)
        return self


class _Named(Document):
    name: Name


class NamedPattern(Pattern, _Named):
    """A pattern in a file of its own."""

    @model_validator(mode="after")
    def _has_a_free_name(self) -> Self:
        _check_pattern_name(self.name, "name")
        return self

    def as_recipe(self) -> Recipe:
        pattern = Pattern(**{field: getattr(self, field) for field in Pattern.model_fields})
        return Recipe(
            name=self.name, patterns={self.name: pattern}, steps=[Step(name=self.name, patterns=[self.name], round=1)]
        )
