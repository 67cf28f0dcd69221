"""Auditing a policy from Python: what may be given as one, and the result as text and pictures."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from statefold.errors import BadInputError
from statefold.formats.graph import Limits
from statefold.formats.reading import read_limited
from statefold.players.audit.openspiel import OpenSpielPolicy
from statefold.players.audit.policies import FunctionPolicy, Policy
from statefold.players.audit.results import Audit, BlunderCount
from statefold.players.audit.tables import TablePolicy
from statefold.python_api.pictures import SvgPicture
from statefold.rules.drawing import Drawing
from statefold.views.folded import Folded
from statefold.views.svg import gallery_svg

_LABELS_SHOWN = 12
_BLUNDERS_SHOWN = 5


def policy_of(given: object, folded: Folded, limits: Limits) -> Policy:
    """Raises `BadInputError` for what is no policy, and for a table that cannot be read."""
    if hasattr(given, "action_probabilities"):
        return OpenSpielPolicy(given, folded.real)
    if callable(given):
        return FunctionPolicy(given)

    from statefold.formats import policy_tables  # noqa: PLC0415  (Arrow is slow to import)

    if isinstance(given, str | os.PathLike):
        path = Path(given)
        table = policy_tables.read_policy_table(read_limited(path, limits), str(path), limits)
    elif isinstance(given, Mapping):
        table = policy_tables.read_policy_mapping(given)
    elif hasattr(given, "__arrow_c_stream__") or hasattr(given, "columns"):
        table = policy_tables.read_policy_frame(given)
    else:
        raise BadInputError(
            "A policy is a function, an OpenSpiel policy, a dict from position to move, a data frame or a file's name. "
            f"This is of type {type(given).__name__}.",
            field="policy",
        )
    return TablePolicy(table, folded.real)


def _share(count: BlunderCount) -> str:
    return f"{count.blunders:,} of {count.positions:,}"


@dataclass(frozen=True, repr=False)
class AuditReport(Audit):
    """Print it, or let a notebook draw it."""

    drawing: Drawing = field(compare=False)

    def gallery(self, offset: int = 0, limit: int = 48) -> SvgPicture:
        """Some of the `blunders`, each with the move played and a better one, for a notebook to draw."""
        shown = self.blunders[offset : offset + limit]
        captions = [[f"Plays {each.move}", f"Best: {each.best_moves[0]}"] for each in shown]
        return SvgPicture(gallery_svg(self.drawing, [each.board for each in shown], captions, "Blunders"))

    def _label_lines(self) -> list[str]:
        lines = [
            f"{each.text}: {_share(each.everywhere)}; in its own play, {_share(each.own_play)}"
            for each in self.labels
            if each.everywhere.blunders or each.own_play.blunders
        ]
        left_out = len(lines) - _LABELS_SHOWN
        return [*lines[:_LABELS_SHOWN], f"and {left_out:,} more"] if left_out > 0 else lines

    def _concept_lines(self) -> list[str]:
        if not self.concepts:
            return []
        scored = (
            (f"{each.name}: " if each.name else "")
            + f"{each.text} (precision {each.precision:.0%}, recall {each.recall:.0%})"
            for each in (*self.concepts.concepts, *self.concepts.shared)
        )
        return [*scored, self.concepts.summary]

    def __str__(self) -> str:
        sections = {
            "Blunders by label": self._label_lines(),
            "What they share": self._concept_lines(),
            "The shortest game that beats it": [
                f"{each.text} From {each.start}: {' '.join(move.move + '?' * move.is_blunder for move in each.moves)}"
                for each in self.defeats
            ],
            "The first blunders": [
                f"In {each.position} it plays {each.move}, not {' or '.join(each.best_moves[:3])}."
                for each in self.blunders[:_BLUNDERS_SHOWN]
            ],
            "Notes": self.notes,
        }
        parts = ("\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines)
        return "\n\n".join([self.summary, *parts])

    def __repr__(self) -> str:
        return f"<Audit: {self.summary}>"

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(str(self))}</pre>' + (
            self.gallery().svg if self.blunders else ""
        )
