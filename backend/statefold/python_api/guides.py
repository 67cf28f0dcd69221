"""A folding's guide: as data, and as one HTML file."""

from dataclasses import dataclass
from html import escape
from pathlib import Path

from pydantic import TypeAdapter

from statefold.errors import StatefoldError
from statefold.explain.guide.overview import Overview, find_best_game, name_value_rules, write_overview
from statefold.explain.guide.tutorials import Tutorials
from statefold.explain.strategy.links import StrategySearch
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.who_wins import ValueRule
from statefold.storage.saved.documents import Names
from statefold.storage.studies import Studies
from statefold.views.descriptions import FoldingReply, GameReply, describe_folding, describe_game

_BUILT = Path(__file__).parent.parent / "pages" / "guide-file"
_FILE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<div id="root" class="app"><noscript>This guide is drawn by a script. Open it in a web browser.</noscript></div>
<script id="contents" type="application/json">{contents}</script>
<script>{script}</script>
</body>
</html>
"""


@dataclass(frozen=True)
class ReasonedMove:
    move: str
    reason: str
    position: str
    """Where it leads."""


@dataclass(frozen=True)
class GuideSummary:
    who_wins: list[ValueRule]
    strategies: list[StrategyReport]
    absences: list[str]
    """Why a player has no strategy, or nobody has."""
    start: str | None
    """Where the line begins. None if there is no line."""
    line: list[ReasonedMove]
    """A whole game of the first strategy against the best defence, or with no strategy, of best play."""
    ending: str | None


@dataclass(frozen=True)
class _FileContents:
    """As `frontend/src/guide/file.tsx` reads them."""

    game: GameReply
    folding: FoldingReply
    overview: Overview
    tutorials: Tutorials


def summarise_guide(studies: Studies, search: StrategySearch, names: Names) -> GuideSummary:
    game = studies.folded.game
    who_wins = name_value_rules(studies.folded, studies, names.concepts)
    taught = studies.tutorials(search, names.concepts)
    whole = next((each.game for each in taught.tutorials if each.game), None) or find_best_game(studies.folded, studies)

    def written(notation: str) -> str:
        return game.written(game.parse(notation))

    moves = whole.moves if whole else []
    return GuideSummary(
        who_wins=who_wins,
        strategies=[each.report for each in taught.tutorials],
        absences=taught.absences,
        start=written(whole.start.notation) if whole else None,
        line=[ReasonedMove(each.move, each.reason, written(each.board.notation)) for each in moves],
        ending=whole.ending if whole else None,
    )


def write_guide_file(studies: Studies, search: StrategySearch, names: Names) -> str:
    """The guide's data, with the page's own script and styles to draw it. It fetches nothing."""
    try:
        script = (_BUILT / "guide.js").read_text("utf-8")
        style = (_BUILT / "guide.css").read_text("utf-8")
    except FileNotFoundError:
        raise StatefoldError("The pages have not been built. `make run` builds them.") from None
    folded = studies.folded
    contents = _FileContents(
        game=describe_game(folded.game, folded.game.name),
        folding=describe_folding(folded),
        overview=write_overview(folded, studies, names.concepts, names.tactics),
        tutorials=studies.tutorials(search, names.concepts),
    )
    data = TypeAdapter(_FileContents).dump_json(contents).decode()
    # With no "<" in the data, nothing that a user wrote can end its element.
    return _FILE.format(
        title=escape(folded.game.title), style=style, contents=data.replace("<", "\\u003c"), script=script
    )
