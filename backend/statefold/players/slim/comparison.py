"""What the rules give, set against what the paper prints."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from statefold.players.slim import printed
from statefold.players.slim.descent import Episode, descent, network
from statefold.players.slim.printed import PrintedRow
from statefold.rules.slim.strategies import CORNER_PLANS, SlimStrategy, experience

_COLUMNS = {
    "game": "game [{}]",
    "intended": "intended GAC {}",
    "reason": "reason {}",
    "goal": "goal {{{}}}",
    "plan": "plan [{}]",
    "constraint": "constraint [{}]",
    "mechanism": "mechanism {}",
    "altered": "GAC {}",
    "actual": "actual fork [{}]",
    "basis": "basis [{}]",
}


@dataclass(frozen=True)
class PaperCheck:
    where: str
    printed: str
    computed: str
    games: tuple[str, ...]
    """The game that decides it. For a count, all that were counted."""


@dataclass(frozen=True)
class PaperComparison:
    summary: dict[str, tuple[int, ...]]
    """The printed table for the highly structured opponent, by the fields of a `FanOut`."""
    checked: int
    """How many printed figures, rows and statements."""
    differences: list[PaperCheck]


def _number(plan: str | None) -> str:
    return str(CORNER_PLANS.index(plan) + 1) if plan else "none"


def _shared_moves(game: str, other: str) -> int:
    return sum(other.startswith(game[: i + 1]) for i in range(len(game)))


def _games(plan: str) -> tuple[str, ...]:
    return experience(SlimStrategy(plan), "structured")


def _highly_structured() -> Iterator[PaperCheck]:
    for field, figures in printed.SUMMARY.items():
        for each, figure in zip(network("highly-structured").strategies, figures, strict=True):
            games = experience(SlimStrategy(each.plan), "highly-structured")
            where = f"Highly structured, GAC {each.number}, {field.replace('_', ' ')}"
            yield PaperCheck(where, str(figure), str(getattr(each, field)), games)
    for plan, quoted in printed.EXAMPLES:
        game = max(experience(SlimStrategy(plan), "highly-structured"), key=lambda game: _shared_moves(game, quoted))
        yield PaperCheck(f"Text, highly structured, GAC {_number(plan)}", f"game [{quoted}]", f"game [{game}]", (game,))


def _rows(root: str, episode: Episode) -> Iterator[PrintedRow]:
    """As table 1 would print it: a row for each plan made."""
    insight = episode.insight
    constraint = episode.insight.constraint
    slim = insight.game[::2]
    reo = insight.game[1::2]
    blocks = (f"O{reo.index(c) + 1}xL{i + 1}" for i, c in enumerate(episode.intended) if c in reo[:i])
    reason = next(blocks, "none")
    for plan in insight.plans or [None]:
        yield PrintedRow(
            root=_number(root),
            run=str(episode.run),
            game=insight.game,
            intended=_number(episode.intended),
            reason=reason,
            goal=insight.goal,
            plan=plan or "none",
            constraint=f"{constraint.cell}{{{constraint.line}}}" if constraint else "none",
            mechanism=insight.mechanism,
            altered=_number(insight.template if constraint else plan),
            actual=slim[:3],
            basis=insight.template or episode.intended,
        )


def _unlike(row: PrintedRow, other: PrintedRow) -> list[str]:
    return [column for column in _COLUMNS if getattr(row, column) not in ("-", getattr(other, column))]


def _meant(row: PrintedRow) -> PrintedRow:
    """The computed row, of that root and pass, that a printed one is nearest to."""
    root = CORNER_PLANS[int(row.root) - 1]
    run = int(row.run.split(".")[0])
    rows = (
        each for episode in descent(root, "structured").episodes if episode.run == run for each in _rows(root, episode)
    )
    return min(rows, key=lambda each: (len(_unlike(row, each)), -_shared_moves(row.game, each.game)))


def _outcome(row: PrintedRow) -> tuple[str, ...]:
    return row.root, row.goal, row.plan, row.constraint


def _constrains_another(root: str, episode: Episode) -> bool:
    return episode.insight.mechanism == "PCA" and episode.intended != root


def _table() -> Iterator[PaperCheck]:
    meant = [_meant(row) for row in printed.TABLE]
    for row, true in zip(printed.TABLE, meant, strict=True):
        cells = [", ".join(_COLUMNS[c].format(getattr(each, c)) for c in _unlike(row, true)) for each in (row, true)]
        yield PaperCheck(f"Table 1, GAC {row.root}, row {row.run}", cells[0], cells[1], (true.game,))
    listed = set(map(_outcome, meant))
    for each in network("structured").strategies:
        # The paper says that only roots are constrained, which is checked once, as a statement.
        for episode in (e for e in each.episodes if not _constrains_another(each.plan, e)):
            if any(_outcome(row) not in listed for row in _rows(each.plan, episode)):
                yield PaperCheck(f"Table 1, GAC {each.number}", "no row", str(episode.insight), (episode.insight.game,))


def _teaching(episodes: Iterable[Episode]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.insight.game for each in episodes if each.insight.plans))


def _statements() -> Iterator[PaperCheck]:
    strategies = {each.plan: each for each in network("structured").strategies}
    central = [each for each in strategies.values() if each.kinship == "central"]
    episodes = [episode for each in strategies.values() for episode in each.episodes]
    for each, kinship in zip(strategies.values(), printed.KINSHIPS, strict=True):
        yield PaperCheck(f"Text, structured, GAC {each.number}", kinship, each.kinship, _games(each.plan))
    for each in central:
        where = f"Text, structured, GAC {each.number} alone"
        yield PaperCheck(where, f"{printed.FIRST_GAMES} games", f"{each.games} games", _games(each.plan))
    final = [game for each in central for game in _games(each.plan)]
    where = "Text, structured, the central six in all"
    yield PaperCheck(where, f"{printed.FINAL_GAMES} games", f"{len(final)} games", tuple(final))
    games = _teaching(strategies[printed.TYPICAL].episodes)
    where = f"Text, structured, GAC {_number(printed.TYPICAL)} generates the other five in"
    yield PaperCheck(where, f"{printed.GENERATING_GAMES} games", f"{len(games)} games", games)
    last = max((each for each in episodes if each.insight.plans), key=lambda each: each.run)
    yield PaperCheck(
        "Text, structured, every plan is learned in",
        f"{printed.PASSES} passes",
        f"{last.run} passes",
        (last.insight.game,),
    )

    late = [e.insight for each in strategies.values() for e in each.episodes if _constrains_another(each.plan, e)][:1]
    found = f"learned plans too: {late[0]}" if late else "only the root"
    yield PaperCheck("Text, structured, what is constrained", "only the root", found, tuple(each.game for each in late))
    for plan in printed.UNLEARNABLE:
        insights = (insight for each in network("unstructured").strategies for insight in each.children)
        games = tuple(insight.game for insight in insights if plan in insight.plans)
        yield PaperCheck(
            f"Text, unstructured, GAC {_number(plan)}", "never learned", "learned" if games else "never learned", games
        )


@cache
def comparison() -> PaperComparison:
    checks = [*_highly_structured(), *_table(), *_statements()]
    return PaperComparison(printed.SUMMARY, len(checks), [each for each in checks if each.printed != each.computed])
