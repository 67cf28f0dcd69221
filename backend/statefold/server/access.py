"""Who may change what the server keeps, and how much anybody may ask of it."""

import hmac
import re
import secrets
import time
from dataclasses import dataclass
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from statefold.errors import BusyError, StatefoldError

router = APIRouter(tags=["service"])

_MOST_CLIENTS = 10_000
GUESSES_A_MINUTE = 30
_COOKIE = "statefold-visitor"


class UnauthorisedError(StatefoldError):
    code = "unauthorised"


class Allowance:
    """Each client's budget for a minute, which refills evenly. It is used on the event loop only."""

    def __init__(self, a_minute: int, refusal: str):
        self._a_minute, self._refusal = a_minute, refusal
        self._full_at: dict[str, float] = {}

    def spend(self, client: str, cost: int, *, trial: bool = False) -> None:
        """Raises `BusyError` if the client cannot afford it. A trial takes nothing."""
        now = time.monotonic()
        full_at = max(self._full_at.get(client, now), now) + 60 * min(cost / self._a_minute, 1)
        if full_at - now > 60.001:
            wait = ceil(full_at - now - 60)
            raise BusyError(f"{self._refusal} Try again in {wait} s.", retry_after=wait)
        if not trial:
            self._full_at.pop(client, None)
            self._full_at[client] = full_at
            if len(self._full_at) > _MOST_CLIENTS:
                del self._full_at[next(iter(self._full_at))]


class TokenCheck:
    def __init__(self, token: str | None):
        self.token = token
        self._guesses = Allowance(GUESSES_A_MINUTE, "Too many wrong tokens have come from your address.")

    def admits(self, client: str, offered: str | None) -> bool:
        if self.token is None or offered is None:
            return self.token is None
        self._guesses.spend(client, 1, trial=True)
        if not (right := hmac.compare_digest(offered.encode(), self.token.encode())):
            self._guesses.spend(client, 1)
        return right


_bearer = HTTPBearer(auto_error=False, description="The server's STATEFOLD_TOKEN, if it has one.")


async def _is_keeper(request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> bool:
    doorkeeper: TokenCheck = request.app.state.doorkeeper
    return doorkeeper.admits(request.client.host if request.client else "", given.credentials if given else None)


IsKeeper = Annotated[bool, Depends(_is_keeper)]


async def _keeper_only(is_keeper: IsKeeper) -> None:
    if not is_keeper:
        raise UnauthorisedError(
            "Changing what this server keeps needs its token. Sign in, or send it as a bearer token."
        )


KEEPER_ONLY = [Depends(_keeper_only)]


async def _is_owner(request: Request, is_keeper: IsKeeper) -> bool:
    """Whether the caller has the token, or is on their own computer. Under `--no-token` nobody is known to be."""
    return is_keeper and (request.app.state.doorkeeper.token is not None or not request.state.service.is_shared)


IsOwner = Annotated[bool, Depends(_is_owner)]


async def _owner_only(is_owner: IsOwner) -> None:
    if not is_owner:
        raise UnauthorisedError("On a shared server, this needs its token. Sign in, or send it as a bearer token.")


OWNER_ONLY = [Depends(_owner_only)]


@dataclass(frozen=True)
class Visitor:
    """Tells apart the people at one address, so that each has their own jobs. It gives no right to save."""

    id: str
    is_new: bool


async def _visitor(request: Request, response: Response) -> Visitor:
    known = request.cookies.get(_COOKIE, "")
    if re.fullmatch("[0-9a-f]{32}", known):
        return Visitor(known, is_new=False)
    visitor = Visitor(secrets.token_hex(16), is_new=True)
    response.set_cookie(_COOKIE, visitor.id, httponly=True)
    return visitor


VisitorDep = Annotated[Visitor, Depends(_visitor)]


@dataclass(frozen=True)
class Access:
    guarded: bool
    """Whether the server has a token."""
    may_save: bool
    max_file: int
    """The most bytes that a graph's files may have."""
    is_owner: bool
    """Whether the caller has the token, or is on their own computer."""


@router.get("/access", dependencies=[Depends(_visitor)])  # so that a page has its cookie before its first job
async def read_access(request: Request, is_keeper: IsKeeper, is_owner: IsOwner) -> Access:
    """Whether this caller may save to the server and delete from it."""
    return Access(
        guarded=request.app.state.doorkeeper.token is not None,
        may_save=is_keeper,
        max_file=request.state.service.store.settings.max_file,
        is_owner=is_owner,
    )
