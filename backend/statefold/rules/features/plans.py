"""How a tactic is written down (Roberts 2010, 6.2.3)."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from statefold.documents import Part
from statefold.fields import Note, Numbers, Title, listed
from statefold.rules.features.roles import ROLES, Role
from statefold.rules.features.signs import MAX_SIGNS, Sign

MAX_STAGES = 12

Roles = Annotated[
    tuple[Role, ...],
    Field(max_length=6),
    AfterValidator(lambda roles: tuple(role for role in ROLES if role in roles)),
    BeforeValidator(listed, json_schema_input_type=Role | list[Role]),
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
