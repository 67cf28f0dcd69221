"""What a strategy says of one position's moves, and why."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.strategy.choosing import ALLOWED, BY_LOOKAHEAD, BY_SIGHT, Chooser
from statefold.explain.strategy.sentences import rule_sentence
from statefold.rules.measures.words import Words
from statefold.wording import series


@dataclass(frozen=True)
class AdvisedMove:
    move: str
    position: str
    """Where it leads."""
    ruled_out_by: str | None
    """The step that drops it, as in "rule 3". None if the strategy allows it."""


@dataclass(frozen=True)
class Advice:
    moves: list[AdvisedMove]
    """In the order of the game's `expand`."""
    rules: list[int]
    """The indices of the rules that drop any move here."""
    reason: str
    quoted: int | None
    """The index of the rule that the reason quotes, if it quotes one."""


def step_name(verdict: int) -> str:
    return {BY_SIGHT: "a board learnt by sight", BY_LOOKAHEAD: "the lookahead"}.get(verdict, f"rule {verdict + 1}")


def _reason(chooser: Chooser, words: Words, verdicts: list[int], children: list[int]) -> tuple[str, int | None]:
    """With the index of the rule that it quotes, which is the one that drops the most moves."""
    rules = [each for each in verdicts if each >= 0]
    if BY_SIGHT in verdicts:
        return "This board is one to learn by sight.", None
    if BY_LOOKAHEAD in verdicts and chooser.outlooks(as_keys(children[verdicts.index(ALLOWED)]))[0] > 0:
        return "The lookahead finds a win.", None
    if not rules:
        if BY_LOOKAHEAD in verdicts:
            return "The lookahead drops every other move.", None
        return "It is the only move." if len(verdicts) == 1 else "No rule tells the moves apart, so any will do.", None
    chief = max(sorted(set(rules)), key=rules.count)
    others = [str(each + 1) for each in sorted(set(rules) - {chief})]
    also = f" Rule{'s' * (len(others) > 1)} {series(others)} also drop{'s' * (len(others) == 1)} moves." * bool(others)
    return f"Rule {chief + 1}: {rule_sentence(words, chooser.strategy.rules[chief])}{also}", chief


def advise(chooser: Chooser, words: Words, key: int) -> Advice:
    """For a position in which the strategy's player has a move."""
    game = chooser.game
    choice = chooser.choose(as_keys(key))
    verdicts = choice.verdicts.tolist()
    names = game.move_names(np.full_like(choice.children, key), choice.children)
    moves = [
        AdvisedMove(name, position, None if verdict == ALLOWED else step_name(verdict))
        for name, position, verdict in zip(names, game.notations(choice.children), verdicts, strict=True)
    ]
    rules = sorted({each for each in verdicts if each >= 0})
    return Advice(moves, rules, *_reason(chooser, words, verdicts, choice.children.tolist()))
