"""Game and recipe files, as people write and save them."""

import json
from pathlib import Path

import pytest
import yaml

import statefold
from statefold.rules.game_files.definition import GameDefinition

PACKAGE = Path(statefold.__file__).parent
GAME = (PACKAGE / "rules/catalogue/pong-hau-ki.yaml").read_text()
RECIPE = (PACKAGE / "engine/folding/recipes/default.yaml").read_text()


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize(
    "content",
    [
        GAME.encode("utf-8-sig"),
        GAME.encode("utf-16"),
        GAME.replace("\n", "\r\n"),
        "---\n# mine\n" + GAME + "\n\n",
        GAME.replace(": ", ":\N{NO-BREAK SPACE}"),
        json.dumps(yaml.safe_load(GAME), indent="\t"),
    ],
    ids=["byte-order mark", "utf-16", "crlf", "comments", "pasted", "json with tabs"],
)
def test_a_game_file_reads_however_it_was_saved(saved, content):
    assert [step.positions for step in statefold.fold(saved(content)).steps] == [30, 24, 22]


def test_an_edited_game_is_another_game(saved):
    joined_on_top = GAME.replace("[a1, c1]]", "[a1, c1], [a3, c3]]")
    assert len(statefold.fold(saved(joined_on_top)).steps) == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pieces: 2", "peices: 2", r"line 10: 'peices' is not a field here\. Did you mean 'pieces'\?"),
        ("pieces: 2", "pieces: two", r"line 10: pieces: .*integer.*not 'two'"),
        ("pieces: 2", "pieces: 2\npieces: 3", "line 11: 'pieces' is given twice"),
        ("[a1, c1]]", "[a1, c9]]", "no point called 'c9'"),
        ("[a1, c1]]", "[a1, c1]", r"line 10: .*line 9"),
        ("format: 1", "format: 2", "line 1: format: .* reads format 1, not 2"),
        ("  no_move: {result: loss, kind: block}", "  board_full: {result: draw}", "needs no_move"),
        ("BB.WW:b", "BB.W:b", "the board has 5 points"),
        ("title: Pong hau k'i\n", "", "needs 'title'"),
        (GAME, "", "is empty"),
        (GAME, "[" * 5000, "nest more than"),
        (
            GAME,
            "a: &a [x, x, x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefg", "bcdefgh", strict=True)),
            "aliases",
        ),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_game_file_names_the_cause(saved, old, new, message):
    with pytest.raises(statefold.BadInputError, match=message):
        statefold.fold(saved(GAME.replace(old, new)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("leaf: winning", "leaf: wining", r"line 9: .*no branch of moves called 'wining'\. Did you mean 'winning'"),
        ("patterns: goal", "patterns: gaol", "no pattern called 'gaol'"),
        ("count: all}\n    collapse", "count: most}\n    collapse", "line 24: .*a count is a number"),
        ("{winner} fork", "{winner.__class__}", "line 27: .*no field called"),
        ("{absorb: losing}", "{squash: losing}", "a collapse is"),
        ("variant: forced}", "variant: froced}", "Did you mean 'forced'"),
    ],
)
def test_a_bad_recipe_names_the_cause(saved, old, new, message):
    with pytest.raises(statefold.BadInputError, match=message):
        statefold.fold("tic-tac-toe", recipe=saved(RECIPE.replace(old, new)))


def test_words_that_yaml_reads_as_truth_values_stay_words(saved):
    pattern = "{root: {pattern: position}, collapse: mark, label: no}"
    recipe = f"name: on\npatterns:\n  yes: {pattern}\nsteps: [{{name: off, patterns: yes}}]"
    (label,) = statefold.fold("pong-hau-ki", recipe=saved(recipe)).labels()
    assert (label.text, label.pattern, label.count) == ("no", "yes", 28)


def test_a_repeat_that_never_settles_stops(saved):
    recipe = "name: endless\npatterns: {any: {collapse: mark, label: x}}\nsteps: [{repeat: [{name: x, patterns: any}]}]"
    with pytest.raises(statefold.TooLargeError, match="does not settle"):
        statefold.fold("pong-hau-ki", recipe=saved(recipe))


def test_a_schema_describes_fields_by_their_docstrings():
    schema = GameDefinition.model_json_schema()
    assert schema["properties"]["format"]["description"] == "The version of the file format."
    assert "description" in schema["properties"]["flying"]
