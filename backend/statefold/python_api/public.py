"""The names that `statefold` offers."""

from statefold.python_api.foldings import Folding, board, catalogue, fold, show, value
from statefold.python_api.sources import Space, graph, openspiel, space
from statefold.python_api.strategies import strategy

__all__ = ["Folding", "Space", "board", "catalogue", "fold", "graph", "openspiel", "show", "space", "strategy", "value"]
