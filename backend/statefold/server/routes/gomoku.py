"""Routes: Gomoku against the human-like player. Nothing is kept: each request carries the game and the player."""

from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import Field, StringConstraints

from statefold.documents import Part
from statefold.players.human.gomoku import LARGEST, SMALLEST, WIDEST_PAINTING, GomokuContest, grid_of, practise
from statefold.players.human.knowledge import Beliefs, KnownPattern, LongTermMemory
from statefold.players.human.lookback import learn_from_game
from statefold.players.player import Thought

router = APIRouter(prefix="/gomoku")

_LONGEST_PRACTICE = 80
_Word = Annotated[str, StringConstraints(max_length=40)]


class GomokuPlayer(Part):
    size: int = Field(default=LARGEST, ge=SMALLEST, le=LARGEST)
    side: Literal[0, 1] = 1
    """The model's. 0 is black, who moves first."""
    seed: int = Field(default=0, ge=0, le=2**53)
    options: dict[_Word, Annotated[str, StringConstraints(max_length=200)]] = Field(default={}, max_length=20)
    beliefs: str = Field(default="{}", max_length=10_000)
    """What it has learned, as an earlier reply gave it."""

    def knowledge(self) -> LongTermMemory:
        return replace(LongTermMemory.of(grid_of(self.size), self.options), beliefs=Beliefs.read(self.beliefs))


class GomokuGame(GomokuPlayer):
    moves: list[_Word] = Field(default=[], max_length=LARGEST**2)
    """Points, such as j10. a1 is at the bottom left."""


@dataclass(frozen=True)
class GomokuTurn:
    moves: list[str]
    """With the model's reply, if it was to move."""
    over: bool
    winner: int | None
    five: list[int]
    """Points are numbered row by row from the top left."""
    thoughts: list[Thought]
    """Behind its last move, on the board before it. Empty if it would not now make that move."""
    lookback: list[Thought]
    """What it makes of the game, once that is over."""
    beliefs: str
    """After any lookback."""
    known: list[KnownPattern]


def _turn(
    contest: GomokuContest, knowledge: LongTermMemory, thoughts: list[Thought], lookback: list[Thought]
) -> GomokuTurn:
    return GomokuTurn(
        moves=[move.name for _, move in contest.turns],
        over=contest.position.result is not None,
        winner=contest.winner,
        five=list(contest.position.five),
        thoughts=thoughts,
        lookback=lookback,
        beliefs=knowledge.beliefs.to_json(),
        known=knowledge.listed(grid_of(WIDEST_PAINTING)),
    )


@router.post("/turn")
def take_gomoku_turn(body: GomokuGame) -> GomokuTurn:
    """The model's reply and its reasons, and what it learns if the game is over."""
    knowledge = body.knowledge()
    grid = grid_of(body.size)
    thoughts = list[Thought]()
    contest = GomokuContest(grid, body.moves)
    played = len(body.moves)
    is_due = contest.mover == body.side and contest.position.result is None
    at = played if is_due else played - 1 - (contest.mover == body.side)
    if at >= 0:
        decision = GomokuContest(grid, body.moves[:at]).decide(knowledge, Random(f"{body.seed}.{at}"), explained=True)
        if is_due:
            contest.play(decision.child)
        thoughts = list(decision.thoughts) if contest.turns[at][1].target == decision.child else []
    lookback = [] if contest.position.result is None else learn_from_game(knowledge, contest.turns, contest.winner)
    return _turn(contest, knowledge, thoughts, lookback)


@router.post("/practice")
def practise_gomoku(body: GomokuPlayer) -> GomokuTurn:
    """One game of up to 80 moves against a sparring partner, and what the model believes after it."""
    knowledge = body.knowledge()
    return _turn(practise(knowledge, body.side, Random(body.seed), longest=_LONGEST_PRACTICE), knowledge, [], [])
