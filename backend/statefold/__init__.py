"""Fold a game's state space into something a person can read.

The names listed here are the Python API. Every submodule is internal, and may change.
"""

from typing import TYPE_CHECKING, Any

from statefold.errors import BadInputError, StatefoldError, TooLargeError

if TYPE_CHECKING:
    from statefold.python_api.public import (
        Folding,
        Space,
        board,
        catalogue,
        fold,
        graph,
        openspiel,
        show,
        space,
        strategy,
        value,
    )

__version__ = "0.1.0"
__all__ = [
    "BadInputError",
    "Folding",
    "Space",
    "StatefoldError",
    "TooLargeError",
    "board",
    "catalogue",
    "fold",
    "graph",
    "openspiel",
    "show",
    "space",
    "strategy",
    "value",
]


def __getattr__(name: str) -> Any:
    # On demand, because importing any submodule runs this file, and `statefold --help` must not load the engine.
    if name in __all__:
        from statefold.python_api import public  # noqa: PLC0415

        return getattr(public, name)
    raise AttributeError(f"module 'statefold' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
