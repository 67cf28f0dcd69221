"""How a tactic is written down (Roberts 2010, 6.2.3)."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag

from statefold.documents import Part
from statefold.fields import Note, Numbers, Title, listed
from statefold.rules.features.roles import Role, RoleName, in_order
from statefold.rules.features.signs import MAX_SIGNS, Sign
from statefold.rules.measures.criteria import Criterion

MAX_STAGES = 12

_WrittenRole = Annotated[
    Annotated[RoleName, Tag("name")] | Annotated[Criterion, Tag("test")],
    Discriminator(lambda role: "name" if isinstance(role, str) else "test"),
]
Roles = Annotated[
    tuple[_WrittenRole, ...],
    Field(max_length=6),
    AfterValidator(in_order),
    BeforeValidator(listed, json_schema_input_type=RoleName | list[Role]),
]


class Stage(Part):
    """A part of an attack. It is left out where the defence makes it needless."""

    roles: Annotated[Roles, Field(min_length=1)]
    """A move fits if it has any of these."""
    repeats: bool = False


Attack = tuple[Stage, ...]


class Plan(Part):
    """A claim about a group: that its root shows the context, that the attack wins against every defence from
    each position that the group holds, and that a saving move, if there is one, fits the defence."""

    context: tuple[Sign, ...] = Field(default=(), max_length=MAX_SIGNS)
    """Mine are the winner's pieces."""
    unless: tuple[Sign, ...] = Field(default=(), max_length=MAX_SIGNS)
    """The root has none of these. It is how a tactic is split."""
    depth: Numbers | None = None
    """The depths of the groups that it is for. Without it, any."""
    attack: Attack = Field(max_length=MAX_STAGES)
    defence: Roles | None = None
    """A saving move has all of these. Without it, the root has no saving move."""


class Tactic(Part):
    """One plan, or several that a person has merged."""

    name: Title
    plans: tuple[Plan, ...] = Field(min_length=1, max_length=40)
    note: Note = ""


def roles_in(plans: Iterable[Plan]) -> tuple[Role, ...]:
    """Each role that some plans have, in their attacks or their defences."""
    parts = (part for plan in plans for part in (*(stage.roles for stage in plan.attack), plan.defence or ()))
    return in_order(role for part in parts for role in part)
