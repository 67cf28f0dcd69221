"""Routes: playing a game, reviewing a move, and drills. None keeps any state."""

from dataclasses import dataclass
from random import Random
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from statefold.errors import BadInputError, TooLargeError
from statefold.explain.questions import LearnerName
from statefold.explain.strategy.document import Aim
from statefold.explain.strategy.links import read_link
from statefold.links import MAX_TOKEN
from statefold.players.contests import LONGEST
from statefold.players.drills import Drill, make_drill, make_strategy_drill, sample_roots
from statefold.players.history import History, MatchMove
from statefold.players.matches import Match, replay
from statefold.players.player import Thought, Vote
from statefold.players.reviews import Review, review_move
from statefold.players.training import list_trainable_learners
from statefold.rules.drawing import BoardPicture
from statefold.server.routes.concepts import NamesDep, TacticChoice, TacticChoiceDep, chosen_tactic, tactic_list_of
from statefold.server.routes.foldings import SelectionDep, Whole
from statefold.server.service import FoldedDep, StudiesDep
from statefold.views.folded import blaming

router = APIRouter(prefix="/games/{game}")

_PLAYERS = "random, lookahead-N, perfect, trap-setter, strategy.LINK, or learner.seed.contests."


def _key(folded: FoldedDep, at: Annotated[str | None, Query(description="Without it, the start.")] = None) -> int:
    with blaming("at"):
        return folded.real.find(at)[0] if at else folded.real.start


KeyDep = Annotated[int, Depends(_key)]
Moves = Annotated[tuple[str, ...], Query(max_length=LONGEST, description="The match's moves since `at`.")]


def _history(folded: FoldedDep, key: KeyDep, moves: Moves = ()) -> History:
    return replay(folded.real, key, moves)[1]


HistoryDep = Annotated[History, Depends(_history)]


@dataclass(frozen=True)
class Reply:
    board: BoardPicture
    played: MatchMove
    why: str
    thoughts: list[Thought]
    votes: list[Vote]


@dataclass(frozen=True)
class Opponents:
    """Which of the players that need a study can play in a space."""

    learners: list[LearnerName]
    trap_setter: bool
    strategy_aims: list[Aim | None]
    """For each player, the aim of a strategy. None if the player must lose, or no strategy can be sought here."""


@router.get("/match")
def read_match(folded: FoldedDep, key: KeyDep, moves: Moves = ()) -> Match:
    """Each position that some moves lead through, with its value, and the moves from the last."""
    return replay(folded.real, key, moves)[0]


@router.get("/match/opponents")
def read_opponents(studies: StudiesDep) -> Opponents:
    """The learners that can play this game from this start, and whether the trap-setter can."""
    folded = studies.folded
    game = folded.game
    try:
        folded.need_whole("A study")
    except TooLargeError:
        return Opponents(learners=[], trap_setter=False, strategy_aims=[None, None])
    aims = [studies.strategy.aim(side) if game.measurer and side < game.player_count else None for side in (0, 1)]
    return Opponents(learners=list_trainable_learners(folded), trap_setter=game.has_players, strategy_aims=aims)


@router.get("/match/reply")
def read_reply(
    studies: StudiesDep,
    history: HistoryDep,
    player: Annotated[str, Query(description=_PLAYERS)],
    seed: Whole = 0,
    option: Annotated[tuple[str, ...], Query(max_length=20, description="A learner's, as `name=value`.")] = (),
) -> Reply:
    """A player's move, and its reasons. A trap-setter needs the offence at lookahead 1, and a learner training."""
    board = studies.folded.real.board(history.key)
    options = history.options()
    if not options:
        raise BadInputError("The game is over in that position.", field="at")
    player_options = dict(each.partition("=")[::2] for each in option)
    chooser = studies.player(player, player_options).with_repetition_draws(history.drawn)
    # Each visit to a position has its own luck, or a player that came back to one would go round for ever.
    visits = history.counts[history.key]
    random = Random(f"{seed} {board.notation}" + (f" {visits}" if visits > 1 else ""))
    decision = chooser.choose(history.key, random, explained=True)
    move = next(move for child, move in options if child == decision.child)
    return Reply(board, move, decision.why, list(decision.thoughts), list(decision.votes))


@router.get("/match/review")
def read_review(folded: FoldedDep, history: HistoryDep, move: str) -> Review:
    """What a move found, or missed."""
    return review_move(folded, history, move)


@router.get("/drill")
def read_drill(
    studies: StudiesDep,
    selection: SelectionDep,
    names: NamesDep,
    choice: TacticChoiceDep,
    seed: Whole = 0,
    number: Whole = 0,
    coach: Annotated[str | None, Query(max_length=MAX_TOKEN, description="A strategy's link.")] = None,
) -> Drill:
    """A position from a gallery in which the choice of move matters. With a tactic, one of its members.

    With a `coach`, one that the strategy reaches instead, and in which it drops some move.
    """
    if coach:
        with blaming("coach"):
            keys = studies.strategy.practice_positions(read_link(coach))
        return make_strategy_drill(studies.folded.real, keys, seed, number)
    if choice == TacticChoice():
        return make_drill(studies.folded, selection.gallery(studies.folded).some_roots(sample_roots), seed, number)
    tactic = chosen_tactic(studies, selection, names, choice)
    return make_drill(studies.folded, tactic_list_of(studies, selection, names).roots(tactic), seed, number)
