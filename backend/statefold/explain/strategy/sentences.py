"""A strategy's parts, as instructions to its player."""

from collections.abc import Mapping

from statefold.explain.strategy.document import Rule, Strategy
from statefold.rules.game import Game
from statefold.rules.measures.moves import least_next, most_next
from statefold.rules.measures.terms import Term
from statefold.rules.measures.words import Words
from statefold.wording import capital

METHOD = (
    "Begin with all your legal moves, and go through the rules in order. Each rule keeps only those of the moves left "
    "that pass it; if none does, skip the rule. Judge a move by the board just after it. "
    "If several moves are left at the end, play any of them."
)


def words_for(game: Game, player: int, names: Mapping[Term, str] | None = None) -> Words:
    return Words(game.required_measurer().tables, player, names=names)


def _extreme(words: Words, term: Term, size: str) -> str:
    reply = {most_next: "largest", least_next: "smallest"}.get(term.operator)
    if reply:
        return f"make {words.noun(term.terms[0])} as {size} as you can, counted after the reply that makes it {reply}"
    return f"make {words.noun(term)} as {size} as you can"


def rule_sentence(words: Words, rule: Rule) -> str:
    if rule.least or rule.most:
        instruction = _extreme(words, rule.terms[0], "small" if rule.least else "large")
    else:
        criteria = [words.criterion(each) for each in rule.prefer or rule.avoid]
        if len(criteria) > 1:
            listed = "; ".join(f"({letter}) {each}" for letter, each in zip("abc", criteria, strict=False))
            criteria = [f"{'both' if len(criteria) == 2 else 'all'} of these hold: {listed}"]
        pause = "," * criteria[0].startswith("after ")
        instruction = f"{'prefer' if rule.prefer else 'avoid'} a move after which{pause} {criteria[0]}"
    condition = f"if, before you move, {words.criterion(rule.when)}: " if rule.when else ""
    return capital(f"{condition}{instruction}.")


def strategy_notes(words: Words, strategy: Strategy) -> list[str]:
    """Where the aim is to win, a lookahead settles every move that ends the game before any rule reads it."""
    return words.notes(strategy.terms, may_be_over=not (strategy.lookahead and strategy.aim == "win"))


def lookahead_sentence(game: Game, strategy: Strategy) -> str | None:
    if not strategy.lookahead:
        return None
    if not game.has_players:
        moves = 2 * strategy.lookahead
        return f"Solve it as soon as you can, if {moves} moves are enough. Avoid a move that leaves you stuck as soon."
    failure = "a win for them" if strategy.aim == "draw" else "a draw or a win for them"
    if strategy.lookahead == 1:
        forced = (
            ", or else by a move that leaves them only replies that end the game in your win" * game.has_losing_moves
        )
        return (
            f"Win at once if you can{forced}. Otherwise avoid any move that ends the game in {failure}, "
            "or that lets them end it so with their reply."
        )
    return (
        "Look two moves ahead, each with its reply. If you can force a win in that time, take the quickest. "
        f"Otherwise avoid any move after which they can force the game to end in {failure} in that time."
    )
