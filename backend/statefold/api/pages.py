"""Serving the built pages, and the API's docs from the same files rather than from another host."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.convertors import PathConvertor, register_url_convertor

from statefold.errors import StatefoldError

_BUILT = Path(__file__).parent.parent / "pages"


class _PageAddress(PathConvertor):
    """Any path outside the API, whose unknown routes are errors."""

    regex = "(?!api(?:/|$)).*"


register_url_convertor("page", _PageAddress())


def serve_pages(app: FastAPI) -> None:
    app.mount("/assets", StaticFiles(directory=_BUILT / "assets", check_dir=False))

    @app.get("/docs", include_in_schema=False)
    def docs() -> HTMLResponse:
        return get_swagger_ui_html(
            openapi_url="/openapi.json",
            title="Statefold API",
            swagger_js_url="/assets/swagger-ui-bundle.js",
            swagger_css_url="/assets/swagger-ui.css",
            swagger_favicon_url="/assets/icon.svg",
            swagger_ui_parameters={"validatorUrl": None},
        )

    # The page reads its own address, and says so if that names nothing.
    @app.api_route("/{address:page}", methods=["GET", "HEAD"], include_in_schema=False)
    def page() -> FileResponse:
        if not (_BUILT / "index.html").is_file():
            raise StatefoldError("The pages have not been built. Start Statefold with `make run`.")
        return FileResponse(_BUILT / "index.html", headers={"Cache-Control": "no-cache"})
