"""Folding, solving and showing a game from Python."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from statefold.engine.classes import Classes, Symmetry
from statefold.engine.positions import PositionValue, UnreachableError, as_keys
from statefold.errors import TooLargeError, no_such
from statefold.explain.strategy.links import StrategySearch, link_to
from statefold.explain.strategy.search import DEFAULT_EFFORT
from statefold.explain.tactics.reports import TacticsReport
from statefold.kernels import compile_if_new
from statefold.outcomes import Side
from statefold.players.audit.auditing import MOST_ASKED
from statefold.players.training import Training
from statefold.progress import Progress, silent
from statefold.python_api.addresses import link_to_page, link_to_part, path_to
from statefold.python_api.audits import AuditReport
from statefold.python_api.browser import open_in_browser
from statefold.python_api.exporting import choose_format, write_export
from statefold.python_api.guides import GuideSummary
from statefold.python_api.pictures import SvgPicture
from statefold.python_api.sources import FilePath, Source, game_of
from statefold.python_api.strategies import StrategySummary, source_of
from statefold.python_api.studies import FoldingStudies, GalleryConcepts, LabelConcepts
from statefold.python_api.tables import WantedConcepts, stream_table, write_table_file
from statefold.rules.registry import catalogue_game, listings
from statefold.storage.foldings import FoldingSpec, open_store
from statefold.storage.saved.references import find_recipe
from statefold.views.export_files import ExportFormat, export_file
from statefold.views.folded import Folded, StepSize
from statefold.views.galleries import Gallery, LabelCount
from statefold.views.svg import board_svg

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class CatalogueEntry:
    name: str
    title: str
    positions: int
    classes: int
    look_for: str


def _published(link: str, progress: Progress) -> str:
    from statefold.python_api.publishing import publish_link  # noqa: PLC0415  (folding alone loads no web server)

    return publish_link(link, progress).html


class Folding:
    """A game folded by a recipe. Get one from `fold`."""

    def __init__(self, spec: FoldingSpec, folded: Folded, scheduler: str | None):
        self._spec = spec
        self._folded = folded
        self._scheduler = scheduler

    @property
    def steps(self) -> list[StepSize]:
        """Each step's `name`, `positions`, `edges`, `groups` and `assumes`. The first is the unfolded space."""
        return self._folded.steps()

    @property
    def note(self) -> str:
        """Empty, unless the folding met the limit on steps: then a sentence that says where it stopped."""
        return self._folded.folding.note

    @property
    def symmetry(self) -> str:
        """The setting that the counts are under: `off`, whatever was asked, if the recipe needs real positions."""
        return self._folded.classes.symmetry

    def labels(self, *, visible: bool = False) -> list[LabelCount]:
        """Each label's `text`, `pattern`, `variant`, `winner`, `depth`, `win_kind` and `count`.

        They cover every group made, or with `visible`, the outermost groups of the last view.
        """
        return Gallery(self._folded, self._folded.last_step, "visible" if visible else "made", {}).labels()

    @contextmanager
    def _student(self, progress: Progress) -> Iterator[FoldingStudies]:
        compile_if_new(progress)
        with open_store(self._scheduler) as store:
            yield FoldingStudies(store, self._spec, self._folded, progress)

    def concepts(self, *, where: Iterable[str] = (), progress: Progress = silent) -> list[LabelConcepts]:
        """Each label as `labels` gives it, with its `precision`, `recall`, `base_rate`, `verdict` and `concepts`.

        Each concept has `text`, `precision` and `recall`. `where` holds filters, written `field=value`.
        """
        with self._student(progress) as student:
            return student.concepts(tuple(where))

    def last_view(self, *, progress: Progress = silent) -> list[GalleryConcepts]:
        """The concepts of what the last view keeps: its positions by mover, and its wins by winner."""
        with self._student(progress) as student:
            return student.last_view()

    def strategies(
        self,
        *,
        player: Side | None = None,
        seed: int = 0,
        effort: int = DEFAULT_EFFORT,
        output: FilePath | None = None,
        check: FilePath | None = None,
        mend: FilePath | None = None,
        progress: Progress = silent,
    ) -> list[StrategySummary]:
        """A strategy for each player who need not lose: its `aim`, `lookahead`, `rules`, `boards` and `proved`.

        With `check`, that file's instead, each with any `failure`. With `mend`, the search goes on from that file's
        rules. `output` is a file to write them to, which `strategy` reads.
        """
        source = source_of(player, seed, effort, check, mend)
        with self._student(progress) as student:
            return student.strategies(source, output)

    def tactics(self, *, where: Iterable[str] = (), made: bool = False, progress: Progress = silent) -> TacticsReport:
        """The checked `tactics` of the last view's outermost groups, or with `made`, of every group made.

        Each has `context`, `attack`, `defence` and `count`. They cover `covered` of the `groups` with a winner.
        """
        with self._student(progress) as student:
            return student.tactics(tuple(where), made=made)

    def guide(self, *, seed: int = 0, effort: int = DEFAULT_EFFORT, progress: Progress = silent) -> GuideSummary:
        """The rules for `who_wins`, the `strategies`, and a `line` of play from `start` against the best defence.

        Each move of the line has its `move` and `reason`. `seed` and `effort` are for the search for strategies.
        A `puzzle` has its `shortest`, `solutions`, `subgoals`, `bottlenecks`, `unsolvable` and `fatal_moves`, and a
        graph its `deadlocks`, each with a `position` and a `trace`.
        """
        with self._student(progress) as student:
            return student.guide(StrategySearch(seed=seed, effort=effort))

    def guide_html(self, *, seed: int = 0, effort: int = DEFAULT_EFFORT, progress: Progress = silent) -> str:
        """The whole guide, with its boards, as the text of one HTML file that needs no server."""
        search = StrategySearch(seed=seed, effort=effort)
        teach = None if search == StrategySearch() else link_to(search)
        return _published(link_to_page(self._spec, "/guide", teach=teach), progress)

    def link(self, *, step: int | None = None, group: str | None = None, where: Iterable[str] | None = None) -> str:
        """The address of a view, of the group `position@step`, or of the gallery that `where` filters.

        `statefold open` and `statefold publish` take it, and so does any Statefold, after its own address.
        """
        return link_to_part(self._spec, self._folded, step, group, where)

    def html(
        self,
        *,
        step: int | None = None,
        group: str | None = None,
        where: Iterable[str] | None = None,
        progress: Progress = silent,
    ) -> str:
        """The page that `link` names, as the text of one HTML file that needs no server."""
        return _published(self.link(step=step, group=group, where=where), progress)

    def learn(
        self,
        learner: str,
        *,
        seed: int = 0,
        contests: int | None = None,
        options: Mapping[str, str] | None = None,
        progress: Progress = silent,
    ) -> Training:
        """Train `slim`, `hoyle`, `human` or `concepts`, and test it against the exact values as it goes.

        The result has its `curves` by label, its `records`, its scored `patterns`, and a report under its own name.
        """
        with self._student(progress) as student:
            return student.learn(learner, seed, contests, options or {})

    def audit(
        self,
        policy: object,
        *,
        player: Side | None = None,
        greedy: bool = False,
        most: int = MOST_ASKED,
        progress: Progress = silent,
    ) -> AuditReport:
        """Where a policy gives up the value: its `labels`, `concepts`, `defeats` and `blunders`. Print it to read it.

        `policy` is a function from a position to a move's name, or to a weight for each; an OpenSpiel policy; or a
        table of position and move, as a dict, a data frame or a file. It plays both sides, or only `player`. With
        `greedy` it plays only its heaviest moves. Of a space with more than `most` positions, it is asked about a
        sample. Raises `BadInputError`, which names the position, for an illegal or missing move.

        >>> folding = fold("tic-tac-toe", start="XOXO.....")
        >>> folding.audit(lambda position: value("tic-tac-toe", position).moves[0].move).everywhere.blunders
        0
        """
        with self._student(progress) as student:
            return student.audit(policy, player, greedy=greedy, most=most)

    def table(
        self, *, cells: bool = False, concepts: WantedConcepts = False, progress: Progress = silent
    ) -> "pa.Table":
        """An Arrow table of every position, or of one from each class: `to_pandas()` or `polars.from_arrow` takes it.

        It has `position`, `mover`, `value` (for the mover), `plies`, `best_moves`, `label`, `pattern`, `depth`, `step`,
        `region` and the attributes. `cells` adds a column for each point. `concepts` adds one for each of some saved
        concepts or files, or with True, for every saved concept.

        >>> fold("tic-tac-toe", start="XOXO.....", symmetry="off").table().to_pylist()[0]["best_moves"]
        ['b2', 'c1']
        """
        return stream_table(self._folded, cells, concepts, progress).read_all()

    def write_table(
        self, output: FilePath, *, cells: bool = False, concepts: WantedConcepts = False, progress: Progress = silent
    ) -> int:
        """Write `table` to a .parquet or .csv file, a batch at a time. Returns the number of rows."""
        return write_table_file(stream_table(self._folded, cells, concepts, progress), Path(output))

    def view(self, step: int = -1, *, inside: str | None = None) -> SvgPicture:
        """The view after a step, or the contents of the group `position@step`, for a notebook to draw.

        Its `svg` is the picture as text. Raises `TooLargeError` if it has more than 150 nodes.
        """
        return SvgPicture(self.export(format="svg", step=step, group=inside))

    def export(
        self,
        output: FilePath | None = None,
        *,
        step: int = 0,
        group: str | None = None,
        format: ExportFormat | None = None,
    ) -> str:
        """The view after a step, or the contents of the group `position@step`, as the text of a file.

        It is also written to `output`, if there is one. `format` is `graphml`, `dot`, `json`, `aut`, `csv`,
        `node-csv` or `svg`. Without it, the output's name decides.
        """
        path = None if output is None else Path(output)
        if format not in (None, *get_args(ExportFormat)):
            raise no_such("format", str(format), get_args(ExportFormat), field="format")
        if step < 0:
            step += len(self._folded.folding.steps)
        content = export_file(self._folded, format or choose_format(path), step, group).content
        if path:
            write_export(path, content)
        return content.decode()

    def __repr__(self) -> str:
        folded = self._folded
        sizes = f"{folded.size(0):,} positions to {folded.size(-1):,}"
        return f"<Folding of {folded.game.name}: {sizes} in {folded.last_step} steps>"

    def _repr_html_(self) -> str:
        rows = "".join(f"<tr><td>{escape(s.name)}<td>{s.positions:,}<td>{s.edges:,}" for s in self.steps)
        title = escape(self._folded.game.title)
        return f"<table><caption>{title}</caption><tr><th>Step<th>Positions<th>Edges{rows}</table>"


def catalogue() -> list[CatalogueEntry]:
    """The built-in games."""
    return [
        CatalogueEntry(name, catalogue_game(name).title, listing.positions, listing.classes, listing.look_for)
        for name, listing in listings().items()
    ]


def fold(
    game: Source,
    *,
    start: str | None = None,
    symmetry: Symmetry = "on",
    recipe: str | PathLike[str] = "default",
    progress: Progress = silent,
    scheduler: str | None = None,
) -> Folding:
    """Fold a game from its own start or any legal position.

    `game` is a catalogue name, a game or graph file, a `Space` or a NetworkX graph.

    `recipe` is the name of a built-in or saved recipe or pattern, or a file of either.
    `progress(stage, fraction, detail)` is called as the work goes on. `scheduler` is the address of a Dask cluster
    to do it on. Raises `BadInputError`, or `TooLargeError` for a space past the limit.

    >>> [step.positions for step in fold("tic-tac-toe", start="XOXO.....", symmetry="off").steps]
    [85, 58, 30, 15, 1]
    """
    rules = game_of(game)
    with open_store(scheduler) as store:
        spec = FoldingSpec.of(rules, start, symmetry, find_recipe(recipe, store))
        return Folding(spec, store.fold(spec, progress), scheduler)


def value(
    game: Source, position: str | None = None, *, progress: Progress = silent, scheduler: str | None = None
) -> PositionValue:
    """A position's `value` and `plies` for the player who moves, and its `moves`, best first.

    >>> best = value("tic-tac-toe", "XOXO.....").moves[0]
    >>> best.move, best.value, best.plies
    ('b2', 'win', 3)
    """
    rules = game_of(game)
    key = rules.parse(position) if position else rules.start
    with open_store(scheduler) as store:
        # The whole game, if it is at hand or small, is computed once and answers for nearly every position.
        if key != rules.start or rules.many_starts:
            with suppress(UnreachableError, TooLargeError):
                return store.solve(Classes(rules, None, "on"), progress, may_cut=False).value(key)
        return store.solve(Classes(rules, key, "on"), progress).value(key)


def board(game: Source, position: str | None = None) -> SvgPicture:
    """A position, or the start, for a notebook to draw. Its `svg` is the picture as text."""
    rules = game_of(game)
    return SvgPicture(
        board_svg(rules.drawing, rules.boards(as_keys(rules.parse(position) if position else rules.start))[0])
    )


def show(
    game: Source,
    *,
    start: str | None = None,
    symmetry: Symmetry = "on",
    recipe: str | PathLike[str] = "default",
    wait: bool | None = None,
) -> str:
    """Open a game in the browser, and give its link. It takes what `fold` takes.

    The server lasts as long as this program. So a script waits here for Ctrl+C, and a notebook or a prompt does not,
    unless `wait` says otherwise.
    """
    rules = game_of(game)
    with open_store() as store:
        spec = FoldingSpec.of(rules, start, symmetry, find_recipe(recipe, store))
    return open_in_browser(path_to(spec, start, symmetry), wait=wait)
