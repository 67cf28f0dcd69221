"""What the commands print: results to standard output, progress to standard error."""

import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel
from rich.console import Console
from rich.progress import BarColumn, TextColumn
from rich.progress import Progress as Bar
from rich.table import Table
from rich.text import Text

from statefold.progress import Progress

_QUIET_SECONDS = 0.7
"""Work that ends sooner shows no progress."""
_STAGES = {
    "publishing": "Recording the pages",
    "compiling": "Preparing the engine (slow only the first time)",
    "enumerating": "Finding positions",
    "solving": "Solving",
    "folding": "Folding",
    "storing": "Storing",
    "studying": "Studying",
    "writing": "Writing",
}


def _fields(value: Any) -> dict[str, Any]:
    return value.model_dump() if isinstance(value, BaseModel) else asdict(value)


def print_json(value: object) -> None:
    print(json.dumps(value, default=_fields, indent=2))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """Numbers are aligned to the right. Text is printed as it is, never read as markup."""
    listed = list(rows)
    table = Table(box=None, pad_edge=False)
    for column, heading in enumerate(headings):
        numeric = any(isinstance(row[column], int) for row in listed)
        table.add_column(Text(heading), justify="right" if numeric else "left", no_wrap=numeric, overflow="fold")
    for row in listed:
        table.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else cell) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


class _Reporter:
    """A bar on a terminal, and a line for each stage anywhere else."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._stage = ""
        self._bar: Bar | None = None

    def __call__(self, stage: str, fraction: float, detail: str = "") -> None:
        if time.monotonic() - self._began < _QUIET_SECONDS:
            return
        if sys.stderr.isatty():
            bar = self._bar or self._start_bar()
            bar.update(bar.task_ids[0], description=_STAGES[stage], completed=fraction, detail=detail.split("\n")[0])
        elif stage != self._stage:
            print(f"{_STAGES[stage]}...", file=sys.stderr)
        self._stage = stage

    def _start_bar(self) -> Bar:
        columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[detail]}", markup=False)
        self._bar = Bar(*columns, console=Console(stderr=True), transient=True)
        self._bar.add_task("", total=1.001, detail="")
        self._bar.start()
        return self._bar

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


@contextmanager
def progress_shown() -> Iterator[Progress]:
    reporter = _Reporter()
    try:
        yield reporter
    finally:
        reporter.close()
