"""The database and what is kept in it, opened when first needed."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from statefold.settings import Settings

if TYPE_CHECKING:
    from statefold.store.database import Database
    from statefold.store.graphs import Graphs
    from statefold.store.results import Results


class Store:
    def __init__(self, settings: Settings, *, lazily: bool = False):
        """Opening the database is half a second of imports. With `lazily`, for one thread's use, that waits."""
        self.settings = settings
        if not lazily:
            _ = self.results, self.graphs

    @cached_property
    def database(self) -> "Database":
        from statefold.store.database import Database

        return Database(self.settings)

    @cached_property
    def results(self) -> "Results":
        from statefold.store.results import Results

        return Results(self.database, self.settings)

    @cached_property
    def graphs(self) -> "Graphs":
        from statefold.store.graphs import Graphs

        return Graphs(self.database)

    def limited_to(self, positions: int) -> Self:
        """The same open store, with another limit on the size of a space."""
        limited = copy(self)
        limited.settings = replace(self.settings, max_positions=positions)
        return limited

    def close(self) -> None:
        if "database" in vars(self):
            self.database.close()

    @property
    def is_open(self) -> bool:
        return "results" in vars(self)

    def seems_new(self, space_key: str) -> bool:
        """A guess that spares waiting for the database: a space that is stored nearly always has a local copy."""
        return not (self.is_open or self.settings.scheduler or (self.settings.copies / space_key).exists())
