"""A page's link, read as far as publishing needs. `frontend/src/address/` has the whole of it."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit, urlunsplit

from statefold.errors import BadInputError, quoted
from statefold.links import local_link
from statefold.storage.jobs.queue import Request

_UNSHOWN = frozenset(
    "draft edit embed find kept own own_saved picked saved slot writing written".split()  # noqa: SIM905
)
"""Parameters that carry a person's unfinished work from page to page."""


@dataclass(frozen=True)
class Address:
    link: str
    """From `/games/` on."""
    space: Request
    page: str
    parameters: dict[str, str]

    def names(self, name: str, absent: str = "") -> tuple[str, ...]:
        """A parameter that is a list."""
        return tuple(filter(None, self.parameters.get(name, absent).split(",")))

    def path(self, name: str) -> tuple[str, ...]:
        """A list whose items may hold commas."""
        return tuple(re.sub("%2[5C]", lambda found: unquote(found[0]), each) for each in self.names(name))

    def number(self, name: str) -> int:
        text = self.parameters.get(name, "0")
        if not re.fullmatch("[0-9]{1,15}", text):
            raise BadInputError(f"{quoted(name)} must be a whole number, not {quoted(text)}.", field=name)
        return int(text)

    @property
    def step(self) -> int:
        return self.number("step")

    @property
    def is_part(self) -> bool:
        """Whether it shows a group or a gallery, rather than the game at large."""
        return self.page == "gallery" or (self.page == "graph" and bool(self.names("in")))


def parameters_of(space: Request) -> dict[str, str | None]:
    """A folding, by the names that links and jobs give its parts."""
    return {"from": space.start} | {name: getattr(space, name) for name in ("game", "symmetry", "recipe", "strategy")}


def _shown(parameters: str) -> str:
    return "&".join(each for each in parameters.split("&") if unquote(each.partition("=")[0]) not in _UNSHOWN)


def read_address(link: str) -> Address:
    """For a link to a game's page on any Statefold. Whatever it carries that the page does not show is dropped."""
    parts = urlsplit(local_link(link) or "")
    found = re.fullmatch(r"/games/([\w-]+)(?:/(\w+))?", parts.path)
    if not found:
        raise BadInputError(f"{quoted(link)} is not a link to a game's page.", field="link")
    query = _shown(parts.query)
    fragment = _shown(parts.fragment)
    parameters = dict(parse_qsl(f"{query}&{fragment}", keep_blank_values=True))
    space = Request(
        game=parameters.get("game", "own") if found[1] == "own" else found[1],
        start=parameters.get("from"),
        symmetry=parameters.get("symmetry", "on"),
        recipe=parameters.get("recipe", "default"),
        strategy=parameters.get("strategy"),
    )
    return Address(urlunsplit(("", "", parts.path, query, fragment)), space, found[2] or "graph", parameters)
