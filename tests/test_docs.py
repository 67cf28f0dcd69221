"""The docs' examples run, their links lead somewhere, and they name everything that a user can type."""

import doctest
import inspect
import re
import shlex
from pathlib import Path

import pytest

import statefold
from statefold.cli import main
from statefold.engine.estimates import size_of
from statefold.engine.folding import conditions, language
from statefold.explain.strategy import document
from statefold.python_api import foldings, sources
from statefold.rules.features.signs import Sign
from statefold.rules.registry import load_game
from statefold.server.app import routed_app
from statefold.settings import Settings
from support.commands import run

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
COMMANDS = {name: main.load_command(name) for name in main.COMMANDS}


def read(*pages):
    return "\n".join((DOCS / page).read_text() for page in pages)


def blocks(language, *pages):
    return re.findall(rf"```{language}\n(.*?)```", read(*pages), re.DOTALL)


def without_blocks(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def names_in_code(text):
    """The whole names between backticks: `--no-token` does not give `--no`, nor `max_file` give `file`."""
    spans = re.findall(r"`([^`\n]+)`", without_blocks(text))
    return {name for span in spans for name in re.findall(r"[\w-]+", span)}


def table_row(start, *pages):
    row = re.search(rf"^\| `{re.escape(start)}(?![\w-]).*", read(*pages), re.MULTILINE)
    assert row, f"no table has a row for {start}"
    return row[0]


def options_of(command):
    return {name for parameter in command.params for name in parameter.opts if name.startswith("--")}


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.+)", without_blocks(page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name)
def test_a_page_s_python_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("module", [foldings, sources], ids=lambda module: module.__name__)
def test_the_examples_in_docstrings_run(module):
    result = doctest.testmod(module)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("session", blocks("console", *PAGES), ids=lambda session: session.split()[2])
def test_a_command_prints_what_is_shown(session):
    command, *shown = session.splitlines()
    done = run(*shlex.split(command.removeprefix("$ statefold ")))
    assert [line.rstrip() for line in done.stdout.splitlines()] == shown


def test_the_example_game(tmp_path):
    (tmp_path / "game.yaml").write_text(*blocks("yaml", "games.md"))
    assert statefold.value(tmp_path / "game.yaml").moves[0].move == "b"


def test_the_example_drawn_games(tmp_path):
    sizes = []
    for example in blocks("yaml", "drawn-moves.md"):
        (tmp_path / "game.yaml").write_text(example)
        sizes.append(size_of(load_game(tmp_path / "game.yaml")).positions)
    assert sizes == [2_443, 24_635, 5_514]


def test_the_example_go_problem(tmp_path):
    (tmp_path / "problem.yaml").write_text(*blocks("yaml", "go.md"))
    assert statefold.value(tmp_path / "problem.yaml").moves[0].move == "b1"


@pytest.mark.parametrize(
    "example", blocks("yaml", "patterns.md", "concepts.md"), ids=lambda text: re.search(r"name: (\S+)", text)[1]
)
def test_each_example_recipe_makes_groups(tmp_path, example):
    (tmp_path / "recipe.yaml").write_text(example)
    assert statefold.fold("tic-tac-toe", recipe=tmp_path / "recipe.yaml").labels()


def test_the_example_strategy(tmp_path):
    (tmp_path / "strategy.yaml").write_text(blocks("yaml", "strategies.md")[0])
    strategy = statefold.strategy(tmp_path / "strategy.yaml", "tic-tac-toe")
    assert strategy.moves("X........") == ["b2"]
    assert strategy.moves("X...O...X") == ["b3", "a2", "c2", "b1"]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_s_row_has_exactly_its_options(name):
    row = table_row(f"statefold {name}", "reference.md", "hosting.md")
    documented = set(re.findall(r"--[\w-]+", row.split("` |")[0]))
    if "[SPACE]" in row:
        documented |= {"--from", "--symmetry", "--recipe"}
    described_once = {"--json", "--scheduler"}
    assert documented - described_once == options_of(COMMANDS[name]) - described_once


def test_the_settings_table_has_exactly_the_settings():
    section = read("hosting.md").split("\n## Settings\n")[1].split("\n## ")[0]
    documented = {name for name in names_in_code(section) if name.startswith("STATEFOLD_")}
    assert documented == set(Settings(home=ROOT).environment())


def test_the_reference_lists_exactly_the_routes_for_programs():
    documented = set(re.findall(r"`([A-Z]+) (/api/[^`]+)`", read("reference.md")))
    paths = routed_app(Settings(home=ROOT)).openapi()["paths"]
    tagged = {
        (method.upper(), path)
        for path, operations in paths.items()
        for method, operation in operations.items()
        if operation["tags"] == ["For programs"]
    }
    assert ("GET", "/api/health") in documented
    assert documented == tagged


@pytest.mark.parametrize("name", statefold.__all__)
def test_the_reference_has_a_python_name_and_its_parameters(name):
    value = getattr(statefold, name)
    if inspect.isclass(value):
        assert f"`{name}`" in read("reference.md")
    else:
        signature = table_row(f"statefold.{name}", "reference.md").split("` |")[0]
        assert re.findall(r"(\w+)=?[,)]", signature) == list(inspect.signature(value).parameters)


@pytest.mark.parametrize(
    ("page", "section", "model"),
    [
        ("patterns.md", "Write a pattern", language.Pattern),
        ("patterns.md", "Tests", conditions.NodeTest),
        ("patterns.md", "Branches", conditions.Branch),
        ("patterns.md", "Branches", conditions.MoveTest),
        ("patterns.md", "Loops and shapes", conditions.Loop),
        ("patterns.md", "Write a recipe", language.Step),
        ("patterns.md", "Write a recipe", language.Repeat),
        ("concepts.md", "Write a concept", Sign),
        ("strategies.md", "Write a strategy", document.StrategyFile),
        ("strategies.md", "Write a strategy", document.Strategy),
        ("strategies.md", "Write a strategy", document.Rule),
    ],
)
def test_every_field_of_the_pattern_language_is_described(page, section, model):
    text = without_blocks(read(page)).split(f"# {section}\n")[1].split("\n#")[0]
    fields = {field.alias or name for name, field in model.model_fields.items()}
    assert fields - names_in_code(text) == set()


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!http)([^)]+)\)", without_blocks(page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []
