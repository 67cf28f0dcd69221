"""The database, and what is kept in it."""

from statefold.settings import Settings
from statefold.storage.database import Database
from statefold.storage.graphs import Graphs
from statefold.storage.results import Results


class Store:
    def __init__(self, settings: Settings):
        self.settings = settings
        self.database = Database(settings)
        self.results = Results(self.database, settings)
        self.graphs = Graphs(self.database)

    def close(self) -> None:
        self.database.close()
