"""Serving the built pages, and the API's docs from the same files rather than from another host."""

import mimetypes
from html import escape
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.convertors import PathConvertor, register_url_convertor

from statefold.errors import StatefoldError
from statefold.server.concurrency import LIMIT_CONCURRENCY
from statefold.server.previews import SIZE, board_image, preview_of

BUILT = Path(__file__).parent.parent / "pages"
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _PageAddress(PathConvertor):
    """Any path outside the API, whose unknown routes are errors."""

    regex = "(?!api(?:/|$)).*"


register_url_convertor("page", _PageAddress())


def _serve_built_page(name: str, root: str, head: str = "") -> HTMLResponse:
    """A built page. Its own addresses are relative, so that it works under any prefix."""
    if not (BUILT / name).is_file():
        raise StatefoldError("The pages have not been built. Start Statefold with `make run`.")
    page = (BUILT / name).read_text("utf-8").replace("<!-- head -->", f'<base href="{escape(root)}/" />{head}')
    return HTMLResponse(page, headers={"Cache-Control": "no-cache"})


def serve_pages(app: FastAPI, public_url: str | None) -> None:
    # On Windows, Python takes these from the registry, where other programs change them.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/assets", StaticFiles(directory=BUILT / "assets", check_dir=False))

    @app.get("/docs", include_in_schema=False)
    def docs(request: Request) -> HTMLResponse:
        return _serve_built_page("docs.html", request.scope["root_path"])

    @app.api_route(
        "/previews/{game}.png", methods=["GET", "HEAD"], include_in_schema=False, dependencies=LIMIT_CONCURRENCY
    )
    def preview_image(game: str, at: Annotated[str, Query(max_length=1_000)]) -> Response:
        return Response(board_image(game, at), media_type="image/png", headers={"Cache-Control": "max-age=86400"})

    # The page reads its own address, and says so if that names nothing.
    @app.api_route("/{address:page}", methods=["GET", "HEAD"], include_in_schema=False)
    def page(request: Request, address: str) -> HTMLResponse:
        request.state.service.warm_up()
        preview = preview_of(address, request.query_params)
        site = public_url or str(request.base_url).rstrip("/")
        facts = {
            "title": preview.title,
            "description": preview.description,
            "site_name": "Statefold",
            "type": "website",
        }
        if preview.image:
            facts |= {"image": site + preview.image, "image:width": str(SIZE[0]), "image:height": str(SIZE[1])}
        tags = [f'<meta property="og:{name}" content="{escape(value)}" />' for name, value in facts.items()]
        tags += [
            f"<title>{escape(preview.title)}</title>",
            '<meta name="twitter:card" content="summary_large_image" />',
        ]
        return _serve_built_page("index.html", request.scope["root_path"], "".join(tags))
