"""The database, and what is kept in it."""

from copy import copy
from typing import Self

from statefold.settings import Settings
from statefold.storage.database import Database
from statefold.storage.graphs import Graphs
from statefold.storage.results import Results


class Store:
    def __init__(self, settings: Settings):
        self.settings = settings
        self.database = Database(settings)
        self.results = Results(self.database, settings)
        self.graphs = Graphs(self.database, settings.max_memory // 8)

    def limited_to(self, positions: int) -> Self:
        """The same open store, with another limit on the size of a space."""
        limited = copy(self)
        limited.settings = self.settings.model_copy(update={"max_positions": positions})
        return limited

    def close(self) -> None:
        self.database.close()
