"""Who is asking, and whether they may change what the server keeps."""

import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from statefold.errors import StatefoldError
from statefold.server.rate_limits import RateLimit

router = APIRouter()

GUESSES_A_MINUTE = 30
_COOKIE = "statefold-visitor"


class UnauthorisedError(StatefoldError):
    code = "unauthorised"


class TokenCheck:
    def __init__(self, token: str | None):
        self.token = token
        self._guesses = RateLimit(GUESSES_A_MINUTE, "Too many wrong tokens have come from your address.")

    def admits(self, client: str, offered: str | None) -> bool:
        if self.token is None or offered is None:
            return self.token is None
        self._guesses.check(client)
        is_right = hmac.compare_digest(offered.encode(), self.token.encode())
        if not is_right:
            self._guesses.charge(client)
        return is_right


_bearer = HTTPBearer(auto_error=False, description="The server's STATEFOLD_TOKEN, if it has one.")


async def _may_save(request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]) -> bool:
    token_check: TokenCheck = request.app.state.token_check
    return token_check.admits(request.client.host if request.client else "", given.credentials if given else None)


MaySave = Annotated[bool, Depends(_may_save)]


async def _require_save_rights(may_save: MaySave) -> None:
    if not may_save:
        raise UnauthorisedError(
            "Changing what this server keeps needs its token. Sign in, or send it as a bearer token."
        )


NEEDS_SAVE_RIGHTS = [Depends(_require_save_rights)]


async def _is_owner(request: Request, may_save: MaySave) -> bool:
    """Whether the caller has the token, or is on their own computer. Under `--no-token` nobody is known to be."""
    return may_save and (request.app.state.token_check.token is not None or not request.state.service.is_shared)


IsOwner = Annotated[bool, Depends(_is_owner)]


async def _require_owner(is_owner: IsOwner) -> None:
    if not is_owner:
        raise UnauthorisedError("On a shared server, this needs its token. Sign in, or send it as a bearer token.")


OWNER_ONLY = [Depends(_require_owner)]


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
async def read_access(request: Request, may_save: MaySave, is_owner: IsOwner) -> Access:
    """Whether this caller may save to the server and delete from it."""
    return Access(
        guarded=request.app.state.token_check.token is not None,
        may_save=may_save,
        max_file=request.state.service.store.settings.max_file,
        is_owner=is_owner,
    )
