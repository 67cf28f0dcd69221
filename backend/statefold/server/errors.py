"""The one shape that every error takes."""

import logging
from dataclasses import asdict, dataclass

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from statefold.errors import BusyError, Problem, StatefoldError, quoted
from statefold.logs import event

_STATUS = {
    "bad-input": 422,
    "not-found": 404,
    "unreachable": 404,
    "not-ready": 409,
    "conflict": 409,
    "unsettled": 422,
    "abandoned": 409,
    "too-large": 422,
    "needs-smaller-space": 422,
    "store-failed": 503,
    "unauthorised": 401,
    "busy": 429,
}
_CODES = {404: "not-found", 405: "not-allowed"}


@dataclass(frozen=True)
class ErrorReply:
    error: Problem


def error_response(status: int, problem: Problem, headers: dict[str, str] | None = None) -> JSONResponse:
    # Input is quoted in messages, and JSON input may hold half a surrogate pair.
    fields = {
        name: value.encode(errors="replace").decode() if isinstance(value, str) else value
        for name, value in asdict(problem).items()
    }
    return JSONResponse({"error": fields}, status, headers)


def respond_to_error(error: StatefoldError) -> JSONResponse:
    status = _STATUS.get(error.code, 500)
    headers = {}
    if isinstance(error, BusyError):
        headers["Retry-After"] = str(error.retry_after)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if status >= 500:
        event("request failed", logging.ERROR, problem=error.message)
    return error_response(status, error.problem(), headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(StatefoldError)
    async def _handle_expected(_: Request, error: StatefoldError) -> JSONResponse:
        return respond_to_error(error)

    @app.exception_handler(RequestValidationError)
    async def _handle_malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        first = error.errors()[0]
        field = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "request")
        given = f", not {quoted(first['input'])}" if isinstance(first.get("input"), str) else ""
        return error_response(422, Problem("bad-input", f"{quoted(field)} is wrong. {first['msg']}{given}.", field))

    @app.exception_handler(HTTPException)
    async def _handle_unrouted(request: Request, error: HTTPException) -> JSONResponse:
        message = f"{error.detail}: {request.method} {quoted(request.url.path)}."
        problem = Problem(_CODES.get(error.status_code, "bad-input"), message)
        return error_response(error.status_code, problem, dict(error.headers or {}))

    @app.exception_handler(Exception)
    async def _handle_unexpected(_: Request, __: Exception) -> JSONResponse:
        return error_response(500, Problem("internal", "Statefold failed. The server's log has the details."))
