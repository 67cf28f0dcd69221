"""Which routes are for programs, and how the OpenAPI document says so."""

from typing import Any

from fastapi import FastAPI

FOR_PROGRAMS = "For programs"
FOR_PAGES = "The pages' own"
_DESCRIPTIONS = {
    FOR_PROGRAMS: "A program that uses these keeps working. A release may add routes, parameters and fields.",
    FOR_PAGES: "Statefold's pages use these. They may change or go in any release.",
}
_PATHS_FOR_PROGRAMS = {
    "/api/health",
    "/api/jobs",
    "/api/jobs/{job}",
    "/api/games/{game}/folding",
    "/api/games/{game}/position",
    "/api/games/{game}/export",
    "/api/games/{game}/concepts",
    "/api/games/{game}/tactics",
    "/api/games/{game}/tactics/members",
    "/api/games/{game}/strategies",
    "/api/games/{game}/strategies/check",
    "/api/games/{game}/offence",
    "/api/games/{game}/guide",
    "/api/games/{game}/training",
    "/api/schemas/{kind}",
    "/api/gomoku/turn",
    "/api/gomoku/practice",
}


class TaggedApp(FastAPI):
    """Its OpenAPI document gives each route one of the two tags. A route is the pages' own unless it is listed here."""

    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["tags"] = [{"name": name, "description": text} for name, text in _DESCRIPTIONS.items()]
        for path, operations in document["paths"].items():
            for operation in operations.values():
                operation["tags"] = [FOR_PROGRAMS if path in _PATHS_FOR_PROGRAMS else FOR_PAGES]
        return document
