"""How a link names a strategy: as the document itself, or as the search that finds it."""

import re
from dataclasses import dataclass
from typing import cast

from statefold.errors import BadInputError, quoted
from statefold.explain.strategy.document import StrategyFile
from statefold.explain.strategy.search import DEFAULT_EFFORT, MAX_EFFORT
from statefold.links import MAX_TOKEN, PACKED, packed, unpacked
from statefold.outcomes import Side

FOUND = "found"
"""The default search, for each player who need not lose."""
MAX_SEED = 10**15 - 1
_SEARCH = re.compile(r"(found|first|second)(?:\.([0-9]{1,15})\.([0-9]{1,9})(?:\.([0-9]{1,2}))?)?(?:~(.+))?")


@dataclass(frozen=True)
class StrategySearch:
    """A search is seeded, so these name its result."""

    player: Side | None = None
    """None for each player who need not lose, or who has a strategy to mend."""
    seed: int = 0
    effort: int = DEFAULT_EFFORT
    rules: int | None = None
    """Picks the alternative with so many rules, in place of the best."""
    mending: StrategyFile | None = None
    """The search goes on from its rules."""

    def __post_init__(self) -> None:
        if not 0 <= self.seed <= MAX_SEED:
            raise BadInputError(f"The seed is a whole number from 0 to {MAX_SEED:,}.", field="seed")
        if not 1 <= self.effort <= MAX_EFFORT:
            raise BadInputError(f"The effort is a whole number from 1 to {MAX_EFFORT:,}.", field="effort")


StrategySource = StrategySearch | StrategyFile


def read_link(link: str) -> StrategySource:
    """A packed file, or `PLAYER[.SEED.EFFORT[.RULES]][~FILE TO MEND]`, where the player may be `found`."""
    if link.startswith(PACKED):
        return unpacked(link, StrategyFile, "strategy")
    match = _SEARCH.fullmatch(link)
    if not match:
        raise BadInputError(
            f"{quoted(link)} does not name a strategy. Give first or second, perhaps with a seed and an effort, "
            f"as in first.0.{DEFAULT_EFFORT}."
        )
    player, seed, effort, rules, mending = match.groups()
    return StrategySearch(
        player=None if player == FOUND else cast("Side", player),
        seed=int(seed or 0),
        effort=int(effort or DEFAULT_EFFORT),
        rules=int(rules) if rules else None,
        mending=unpacked(mending, StrategyFile, "strategy") if mending else None,
    )


def needs_large_effort(link: str) -> bool:
    """Whether it names a search that is longer than a visitor may start."""
    source = read_link(link)
    return isinstance(source, StrategySearch) and source.effort > DEFAULT_EFFORT


def link_to(source: StrategySource) -> str | None:
    """None if it is too large for a link."""
    if isinstance(source, StrategyFile):
        link = packed(source)
    else:
        parts = (source.player or FOUND, source.seed, source.effort, source.rules)
        link = ".".join(str(part) for part in parts if part is not None)
        if source.mending:
            rules_only = tuple(each.model_copy(update={"boards": ()}) for each in source.mending.strategies)
            link += f"~{packed(source.mending.model_copy(update={'strategies': rules_only}))}"
    return link if len(link) <= MAX_TOKEN else None
