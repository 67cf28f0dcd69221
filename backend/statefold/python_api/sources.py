"""What a program can fold: a name, a file, a function's moves, a NetworkX graph or an OpenSpiel game."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, get_args

from statefold.documents import names_a_file
from statefold.errors import BadInputError, no_such
from statefold.formats.networkx_graphs import from_networkx
from statefold.formats.reading import read_graph_file
from statefold.progress import Progress
from statefold.rules.game import Game
from statefold.rules.graphs.board_reader import BoardReader, Counters, Rows
from statefold.rules.graphs.budget import Budget, SearchLimits
from statefold.rules.graphs.choices import MOST_STARTS, PREFIX, Choices, Numbers
from statefold.rules.graphs.functions import Moves, Reading, explore
from statefold.rules.graphs.game import GraphGame
from statefold.rules.graphs.openspiel import explore_openspiel
from statefold.rules.registry import listings, load_game
from statefold.settings import Settings
from statefold.storage.foldings import open_store
from statefold.storage.saved.references import holds_a_graph, with_default_title

if TYPE_CHECKING:
    import networkx as nx

FilePath: TypeAlias = str | PathLike[str]
Source: TypeAlias = "FilePath | Space | Game | nx.Graph[Any]"
_OPENSPIEL = "openspiel:"
_SEARCH_SHARE = 3
"""A search may take one part in so many of the memory. Naming its positions and solving them need the rest."""
_LEAST_SEARCH_MEMORY = 100_000_000


class Space:
    """Positions and moves of your own, for `fold`, `value`, `board` and `show`. Get one from `space`, `graph` or
    `openspiel`."""

    def __init__(self, game: GraphGame):
        self._game = game

    @property
    def notes(self) -> list[str]:
        """What was assumed, or passed over, in reading it."""
        return self._game.notes

    def __repr__(self) -> str:
        graph = self._game.graph
        return f"<Space {self._game.title!r}: {len(graph.names):,} nodes, {len(graph.sources):,} edges>"


def _make_budget(progress: Progress | None) -> Budget:
    settings = Settings.from_environment()
    memory = max(settings.max_memory // _SEARCH_SHARE, _LEAST_SEARCH_MEMORY)
    return Budget(SearchLimits(settings.limits.positions, memory), progress)


def _check_numbers(numbers: str | None) -> None:
    if numbers is not None and numbers not in get_args(Numbers):
        raise no_such("meaning of numbers", str(numbers), get_args(Numbers), field="numbers")


def space(
    start: Hashable,
    moves: Moves,
    *,
    mover: Reading | None = None,
    outcome: Reading | None = None,
    caption: Reading | None = None,
    attributes: Mapping[str, Reading] | None = None,
    board: Rows | None = None,
    pieces: Mapping[Any, str] | None = None,
    counters: Counters | None = None,
    title: str = "A space",
    numbers: Numbers | None = None,
    progress: Progress | None = None,
) -> Space:
    """Every position that `start` leads to. A position is anything hashable, and is named by `str`.

    `moves(position)` gives the next positions, or a dict from each move's name to one. `mover`, `outcome`, `caption`
    and each of `attributes` are functions of a position. An outcome is None while play goes on. `numbers` says
    what a numeric outcome is: the "winner", or a score for the "first" player or the "mover".

    `board(position)` gives rows of one-character symbols, with "." for empty, and `pieces` maps a symbol to "first"
    or "second". `counters(position)` gives whole numbers beside the board, as a list or by name. A game with a board
    is drawn and played on it, and has its symmetries, lines and concepts found from it.

    A slow search reports to `progress`, or else to standard error. An endless one ends in `TooLargeError`.

    >>> nim = space((5, 0), lambda p: [(p[0] - n, 1 - p[1]) for n in (1, 2) if n <= p[0]],
    ...             mover=lambda p: p[1], outcome=lambda p: None if p[0] else "loss")
    >>> from statefold import value
    >>> value(nim).value, value(nim).plies
    ('win', 3)
    """
    _check_numbers(numbers)
    meanings = {"mover": mover, "outcome": outcome, "label": caption}
    given = {name: read for name, read in meanings.items() if read}
    clashes = sorted(meanings.keys() & (attributes or {}).keys())
    if clashes:
        raise BadInputError(f"The attribute {clashes[0]!r} has a meaning here. Give yours another name.")
    boards = BoardReader(board, pieces, counters)
    readings = {**given, **(attributes or {})}
    found = boards.add_to(explore(start, moves, readings, _make_budget(progress), numbers=numbers, visit=boards.read))
    choices = Choices(mover=mover and "mover", outcome=outcome and "outcome", numbers=numbers)
    return Space(GraphGame(replace(found, title=title), choices))


def graph(
    source: "FilePath | nx.Graph[Any]",
    *,
    nodes: FilePath | None = None,
    starts: Iterable[Hashable] = (),
    mover: str | None = None,
    outcome: str | None = None,
    caption: str | None = None,
    numbers: Numbers | None = None,
) -> Space:
    """A graph file, perhaps with a table of `nodes`, or a NetworkX graph.

    `mover`, `outcome` and `caption` name attributes of the nodes. Without them, any called mover, outcome and label
    serve; an empty name says that there is none. `numbers` is as for `space`.
    """
    _check_numbers(numbers)
    if isinstance(source, str | PathLike):
        path = Path(source)
        limits = Settings.from_environment().limits
        found = with_default_title(
            read_graph_file(path, nodes=Path(nodes) if nodes else None, limits=limits), path.name
        )
    elif hasattr(source, "is_multigraph"):
        found = from_networkx(source)
    else:
        raise BadInputError(f"A game is a name, a file, a Space or a NetworkX graph, not a {type(source).__name__}.")
    chosen = [starts] if isinstance(starts, str) else list(starts)
    if not isinstance(source, str | PathLike):
        names = dict(zip(source, found.names, strict=True))
        chosen = [names.get(start, start) for start in chosen]
    if len(chosen) > MOST_STARTS:
        raise BadInputError(f"Choose at most {MOST_STARTS:,} starts, or none to have the whole graph.", field="starts")
    choices = Choices(starts=list(map(str, chosen)), mover=mover, outcome=outcome, caption=caption, numbers=numbers)
    return Space(GraphGame(found, choices))


def openspiel(game: Any, *, key: Callable[[Any], Hashable] | None = None, progress: Progress | None = None) -> Space:
    """An OpenSpiel game, or its name as `pyspiel.load_game` takes it. It must have no chance and hide nothing.

    States are one position only if they have the same future. To find that out, most games with a memory must be
    searched line by line. `key(state)` saves that work: it must give all that decides a state's future.
    """
    return Space(GraphGame(explore_openspiel(game, _make_budget(progress), key), Choices()))


def game_of(source: Source) -> Game:
    if isinstance(source, Game):
        return source
    if isinstance(source, str) and source.startswith(_OPENSPIEL):
        source = openspiel(source.removeprefix(_OPENSPIEL))
    if isinstance(source, Space):
        return source._game
    if isinstance(source, str) and (source in listings() or not names_a_file(source)):
        if not source.startswith(PREFIX):
            return load_game(source)
        with open_store() as store:
            return store.graphs.game(source)
    if isinstance(source, str | PathLike) and not holds_a_graph(Path(fspath(source))):
        return load_game(source)
    return graph(source)._game
