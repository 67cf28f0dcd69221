"""A strategy in words, with the result of its proof."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.strategy.document import Aim, LearntBoard, Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.proof import Defeat, prove
from statefold.explain.strategy.sentences import lookahead_sentence, rule_sentence, strategy_notes, words_for
from statefold.outcomes import Side
from statefold.rules.measures.terms import Term


@dataclass(frozen=True)
class RuleText:
    text: str


@dataclass(frozen=True)
class Failure:
    """A shortest game that beats a strategy."""

    start: str
    moves: list[str]
    end: Literal["loss", "draw", "repetition"]
    mistake: int | None
    """The index of the move that gives up the aim. None if no move does, as when a win is put off for ever."""


@dataclass(frozen=True)
class StrategyReport:
    player: Side
    aim: Aim
    lookahead: int
    lookahead_text: str | None
    rules: list[RuleText]
    notes: list[str]
    """What the rules' words mean exactly."""
    boards: list[LearntBoard]
    positions: int
    """In how many classes of positions the player may have to move."""
    longest: int | None
    """The most moves that the player makes in a game. None if play can go on for ever, or it is not proved."""
    proved: bool
    failure: Failure | None


def _failure(goal: Goal, defeat: Defeat) -> Failure:
    line = as_keys(*defeat.line)
    keeps = goal.keeps[goal.positions.nodes(line)]
    mistakes = np.flatnonzero(keeps[:-1] & ~keeps[1:])
    return Failure(
        start=goal.game.written(defeat.line[0]),
        moves=[goal.game.move_names(line[[ply]], line[[ply + 1]])[0] for ply in range(len(line) - 1)],
        end=defeat.end,
        mistake=int(mistakes[0]) if len(mistakes) else None,
    )


def report_strategy(goal: Goal, strategy: Strategy, names: Mapping[Term, str] | None = None) -> StrategyReport:
    """Proves it, or finds the game that beats it. `names` are a person's own for measures."""
    proof = prove(goal, strategy)
    words = words_for(goal.game, goal.player, names)
    return StrategyReport(
        player=strategy.player,
        aim=strategy.aim,
        lookahead=strategy.lookahead,
        lookahead_text=lookahead_sentence(goal.game, strategy),
        rules=[RuleText(rule_sentence(words, rule)) for rule in strategy.rules],
        notes=strategy_notes(words, strategy),
        boards=list(strategy.boards),
        positions=len(proof.own_positions),
        longest=proof.longest,
        proved=proof.defeat is None,
        failure=_failure(goal, proof.defeat) if proof.defeat else None,
    )
