import doctest
import re
from pathlib import Path

import pytest
import typer

import statefold
from statefold.cli.main import app
from statefold.python_api import foldings, sources
from statefold.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_the_python_examples_run():
    pages = (doctest.testfile(str(ROOT / page), module_relative=False) for page in ("README.md", "docs/graphs.md"))
    for result in (*pages, *map(doctest.testmod, (foldings, sources))):
        assert result.attempted
        assert not result.failed


def test_the_example_game(tmp_path):
    (tmp_path / "game.yaml").write_text(*examples("games.md"))
    assert statefold.value(tmp_path / "game.yaml").moves[0].move == "b"


@pytest.mark.parametrize(
    "example", examples("patterns.md") + examples("concepts.md"), ids=lambda text: re.search(r"name: (\S+)", text)[1]
)
def test_each_example_recipe_makes_groups(tmp_path, example):
    (tmp_path / "recipe.yaml").write_text(example)
    assert statefold.fold("tic-tac-toe", recipe=tmp_path / "recipe.yaml").labels()


def test_the_docs_have_every_command_option_setting_and_name():
    commands = typer.main.get_command(app).commands
    options = [option for command in commands.values() for p in command.params for option in p.opts if option[0] == "-"]
    names = [*(f"statefold {name}" for name in commands), *options, *Settings(ROOT).environment(), *statefold.__all__]
    reference = "".join(page.read_text() for page in PAGES[1:])
    assert [name for name in names if name not in reference] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
