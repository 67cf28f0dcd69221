"""OpenSpiel's games (Lanctot and others, OpenSpiel: A Framework for Reinforcement Learning in Games, 2019)."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from statefold.errors import BadInputError, StatefoldError, TooLargeError, no_such, quoted
from statefold.formats.graph import Graph
from statefold.formats.networkx_graphs import distinct_names
from statefold.formats.payoffs import NotCompetitiveError, Payoffs, results_of, written
from statefold.outcomes import SIDES
from statefold.rules.graphs.budget import Budget
from statefold.rules.graphs.functions import Reading, explore
from statefold.rules.graphs.observations import OTHER_ENCODINGS, add_boards, has_grid, observe

StateKey = Callable[[Any], Hashable]

_PRINTED_IN_FULL = frozenset(
    {"amazons", "breakthrough", "cliff_walking", "clobber", "connect_four", "dots_and_boxes", "gomoku", "havannah"}
    | {"hex", "mancala", "mnk", "nim", "othello", "pentago", "quoridor", "tic_tac_toe", "y"}
)
"""Games whose future follows from what a state prints, with its mover, moves, returns and move number.

Others have rules that look further back, such as Go's ko and oware's repetitions, or are not known not to.
"""
_MOST_LINES = 2_000_000
"""How many moves are followed in a game that must be searched as a tree."""


class _Position(NamedTuple):
    """Two states are one position if they print the same and have the same future, to the end of the game."""

    text: str
    mover: int
    returns: Payoffs
    """Empty until the game is over."""
    move_names: tuple[str, ...]
    children: tuple[int, ...]
    """The numbers of the positions that the moves lead to."""
    observation: bytes
    """Empty unless the game has a grid."""


@dataclass
class _Visit:
    """A state on the search's path, whose children are numbered one by one."""

    state: Any
    key: Hashable
    actions: Iterator[int]
    children: list[int] = field(default_factory=list)


class _StateSearch:
    """Depth first, so that a state is numbered after its children, and by them.

    With a `key`, states that agree in it are searched once. Without one, every line of play is followed.
    """

    def __init__(self, key: StateKey | None, budget: Budget, *, observes: bool):
        self._key = key
        self._observes = observes
        self._budget = budget
        self._numbers: dict[_Position, int] = {}
        self._searched: dict[Hashable, int] = {}
        self._move_names: dict[tuple[str, ...], tuple[str, ...]] = {}

    def find_positions(self, start: Any) -> list[_Position]:
        """All that `start` leads to, with its own last."""
        path = [_Visit(start, None, iter(start.legal_actions()))]
        moves = 0
        try:
            while path:
                action = next(path[-1].actions, None)
                if action is None:
                    number = self._number(path.pop())
                    if path:
                        path[-1].children.append(number)
                    continue
                moves += 1
                self._check(start, len(path), moves)
                child = path[-1].state.child(action)
                key = self._key_of(child)
                if key in self._searched:
                    path[-1].children.append(self._searched[key])
                else:
                    path.append(_Visit(child, key, iter(child.legal_actions())))
            return list(self._numbers)
        finally:  # A notebook keeps the last error's frames, and would keep these with them.
            for held in (self._numbers, self._searched, self._move_names, path):
                held.clear()

    def _check(self, start: Any, depth: int, moves: int) -> None:
        self._budget.check(max(len(self._numbers), len(self._searched)) + depth, moves)
        if not self._key and moves > _MOST_LINES:
            raise TooLargeError(
                f"{start.get_game().get_type().long_name} may have rules that depend on earlier moves, so every line "
                f"of play must be followed, and they come to more than {_MOST_LINES:,} moves. Choose a smaller game, "
                "or give `statefold.openspiel` a `key` that says which states have the same future."
            )

    def _key_of(self, state: Any) -> Hashable:
        if not self._key:
            return None
        actions = tuple(state.legal_actions())
        return self._key(state), state.current_player(), state.move_number(), actions, *state.returns()

    def _number(self, visit: _Visit) -> int:
        state = visit.state
        returns = tuple(state.returns()) if state.is_terminal() else ()
        position = _Position(
            text=str(state),
            mover=state.current_player(),
            returns=returns,
            move_names=self._name_moves(state),
            children=tuple(visit.children),
            observation=observe(state) if self._observes else b"",
        )
        number = self._numbers.setdefault(position, len(self._numbers))
        if self._key:
            self._searched[visit.key] = number
        return number

    def _name_moves(self, state: Any) -> tuple[str, ...]:
        """Many states share their moves' names, and so share the tuple."""
        names = name_moves(state)
        return self._move_names.setdefault(names, names)


def name_moves(state: Any) -> tuple[str, ...]:
    """The names of a state's moves, all different."""
    actions = state.legal_actions()
    names = tuple(map(state.action_to_string, actions))
    if len(set(names)) < len(names):
        return tuple(f"{name} ({action})" for name, action in zip(names, actions, strict=True))
    return names


def _load_game(game: Any) -> Any:
    try:
        import pyspiel  # noqa: PLC0415  (an optional extra)
    except ImportError:
        raise StatefoldError("This needs OpenSpiel. Install Statefold with its `openspiel` extra.") from None
    if isinstance(game, str):
        name = game.partition("(")[0]
        if name not in pyspiel.registered_names():
            raise no_such("OpenSpiel game", name, pyspiel.registered_names())
        try:
            game = pyspiel.load_game(game)
        except pyspiel.SpielError as error:
            raise BadInputError(f"OpenSpiel cannot load {quoted(game)}: {str(error).splitlines()[0]}") from None
    kind = game.get_type()
    kinds = pyspiel.GameType
    faults = {
        "has chance moves": kind.chance_mode != kinds.ChanceMode.DETERMINISTIC,
        "has players who move at once": kind.dynamics != kinds.Dynamics.SEQUENTIAL,
        "hides information": kind.information != kinds.Information.PERFECT_INFORMATION,
        "has more than two players": game.num_players() > 2,
    }
    for fault, found in faults.items():
        if found:
            raise BadInputError(
                f"{kind.long_name} {fault}. Statefold takes games of perfect information for one or two."
            )
    switched_off = {name: False for name in OTHER_ENCODINGS if game.get_parameters().get(name)}
    if switched_off and has_grid(game):
        return pyspiel.load_game(kind.short_name, game.get_parameters() | switched_off)
    return game


def _name_nodes(texts: list[str | None]) -> list[str]:
    """What each position prints, on one line. Those that print alike are numbered from the second."""
    uses = Counter[str]()
    names = []
    for text in texts:
        name = "/".join((text or "").strip().splitlines())
        uses[name] += 1
        names.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return names


def explore_openspiel(name_or_game: Any, budget: Budget, key: StateKey | None = None) -> Graph:
    """`key` gives what decides a state's future, beside its mover, moves, returns and move number."""
    game = _load_game(name_or_game)
    title = game.get_type().long_name
    if not key and game.get_type().short_name in _PRINTED_IN_FULL:
        key = str
    positions = _StateSearch(key, budget, observes=has_grid(game)).find_positions(game.new_initial_state())
    try:
        results = results_of([position.returns for position in positions if position.returns])
    except NotCompetitiveError as error:
        raise BadInputError(f"{title}: {error.message}") from None

    def moves(number: int) -> dict[str, int]:
        return dict(zip(positions[number].move_names, positions[number].children, strict=True))

    attributes: dict[str, Reading] = {
        "label": lambda number: positions[number].text,
        "outcome": lambda number: results.get(positions[number].returns),
    }
    if game.num_players() == 2:
        attributes["mover"] = lambda number: dict(enumerate(SIDES)).get(positions[number].mover)
    else:
        attributes["return"] = lambda number: written(positions[number].returns) or None
    order: list[int] = []
    graph = explore(len(positions) - 1, moves, attributes, budget, visit=order.append)
    if has_grid(game):
        graph = add_boards(graph, game, [positions[number].observation for number in order])
    names = distinct_names(list(_name_nodes(graph.node_attributes["label"].texts())))
    return replace(graph, names=names, title=title, players=SIDES if game.num_players() == 2 else ())
