"""The application."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from statefold import __version__
from statefold.server import access
from statefold.server.access import TokenCheck
from statefold.server.concurrency import LIMIT_CONCURRENCY, new_limiters
from statefold.server.errors import ErrorReply, handle_errors
from statefold.server.middleware import HttpMiddleware
from statefold.server.openapi import TaggedApp
from statefold.server.pages import serve_pages
from statefold.server.request_checks import RequestChecks
from statefold.server.routes import (
    concepts,
    designs,
    editing,
    exports,
    foldings,
    games,
    go,
    gomoku,
    graphs,
    guide,
    jobs,
    learners,
    levels,
    maps,
    matches,
    pools,
    publications,
    saved,
    strategies,
)
from statefold.server.service import Service, ServiceDep
from statefold.settings import Settings

_ROUTES = (
    games,
    foldings,
    maps,
    exports,
    concepts,
    guide,
    strategies,
    editing,
    designs,
    go,
    levels,
    graphs,
    matches,
    pools,
    learners,
    gomoku,
    saved,
    publications,
    jobs,
)


@dataclass(frozen=True)
class Health:
    status: Literal["ok"]
    version: str


def read_health(service: ServiceDep) -> Health:
    """Answers once the server and its database do."""
    service.store.database.check()
    return Health("ok", __version__)


def create_app(settings: Settings, *, hosts: Iterable[str] = (), public: bool = False, worker: bool = True) -> ASGIApp:
    """The app answers to loopback names, `hosts`, those of the settings, and if `public`, any address."""
    app = routed_app(settings, worker=worker, public=public)
    app.add_middleware(GZipMiddleware, minimum_size=4096, compresslevel=1)
    app.add_middleware(
        RequestChecks,
        hosts=[*hosts, *settings.allowed_hosts],
        public=public,
        public_url=settings.public_url,
        most_uploaded=settings.max_file,
    )
    return HttpMiddleware(app, prefix=settings.prefix, rate_limit=settings.rate_limit if public else None)


def routed_app(settings: Settings, *, worker: bool = True, public: bool = False) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[dict[str, object]]:
        service = Service(settings, worker=worker, public=public)
        try:
            yield {"service": service, "limiters": new_limiters()}
        finally:
            service.close()

    app = TaggedApp(
        title="Statefold",
        version=__version__,
        summary="Fold a game's state space into something a person can read.",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.token_check = TokenCheck(settings.token)
    error = {"model": ErrorReply, "description": "What went wrong."}
    api = APIRouter(prefix="/api", responses={"4XX": error, "5XX": error})
    api.add_api_route("/health", read_health)
    api.include_router(access.router)
    for routes in _ROUTES:
        api.include_router(routes.router, dependencies=LIMIT_CONCURRENCY)
    app.include_router(api)
    serve_pages(app, settings.public_url)
    handle_errors(app)
    return app
