"""A strategy as it is handed on: its document, its words, its proof, and where it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from statefold.explain.strategy.document import Strategy, StrategyFile
from statefold.explain.strategy.reports import RuleText, StrategyReport
from statefold.explain.strategy.sentences import lookahead_sentence, rule_sentence, strategy_notes, words_for
from statefold.rules.game import Game
from statefold.rules.measures.terms import Term
from statefold.rules.measures.words import Words
from statefold.wording import capital


@dataclass(frozen=True)
class Alternative:
    """One point in a search's trade between more rules and fewer boards."""

    link: str | None
    rules: int
    boards: int
    chosen: bool
    """Whether it is the strategy that it is listed with."""


@dataclass(frozen=True)
class LinkedStrategy:
    document: StrategyFile
    """It holds this one strategy, and any names for its measures."""
    link: str | None
    """None if it is too large for a link."""
    board_count: int
    """How many boards it needs. If they are more than a document holds, it has none of them, and is not proved."""
    alternatives: list[Alternative]
    """Empty unless a search found it."""

    @property
    def strategy(self) -> Strategy:
        return self.document.strategies[0]

    def with_names(self, saved: Mapping[Term, str]) -> Self:
        """Its document gains the saved names of the measures that it reads. Its own names come first."""
        parts = [part for term in self.strategy.terms for part in term.parts() if part.sort == "number"]
        names = {saved[part]: part.text for part in parts if part in saved} | self.document.names
        return replace(self, document=self.document.model_copy(update={"names": names}))

    def words(self, game: Game) -> Words:
        return words_for(game, self.strategy.side, self.document.named_terms)


@dataclass(frozen=True)
class StrategyResult(LinkedStrategy):
    report: StrategyReport


@dataclass(frozen=True)
class StrategyWords:
    lookahead_text: str | None
    rules: list[RuleText]
    notes: list[str]
    """What the rules' words mean exactly."""


def strategy_words(game: Game, strategy: Strategy, words: Words) -> StrategyWords:
    rules = [RuleText(rule_sentence(words, rule)) for rule in strategy.rules]
    return StrategyWords(lookahead_sentence(game, strategy), rules, strategy_notes(words, strategy))


def why_no_aim(game: Game, player: int) -> str:
    """For a player who can force neither a win nor a draw."""
    if not game.has_players:
        return "The goal cannot be reached from this start, so there is no strategy to find."
    return f"{capital(game.players[player])} loses against best play, so has no strategy to find."
