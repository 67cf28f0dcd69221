"""How long work reports on itself."""

from typing import Protocol


class Progress(Protocol):
    """Told often what is going on. It may raise, which abandons the work."""

    def __call__(self, stage: str, fraction: float, detail: str = "") -> None:
        """`fraction` is the part of this stage that is done, or an estimate of it.

        Any lines of `detail` after the first are what the work has to show so far.
        """


def silent(stage: str, fraction: float, detail: str = "") -> None:
    """Report to nobody."""
