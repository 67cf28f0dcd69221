"""Sokoban, Rush Hour and sliding blocks, read from files as people write them."""

import pytest

import statefold
from statefold.documents import as_data
from statefold.formats.levels.reading import holds_levels, read_levels
from statefold.rules.levels import load_level
from statefold.rules.registry import catalogue_game
from support.commands import as_json, run

TWO_BOXES = "######\n#@.  #\n# #$ #\n#  $ #\n# .  #\n######\n"
ONE_BOX = "#####\n#@$.#\n#####\n"
KLOTSKI = "ABBC\nABBC\nDEEF\nDGHF\nI..J\n"
HARDEST = "GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo"
SIX_ROWS = "GBB.L.\nGHI.LM\nGHIAAM\nCCCK.M\n..JKDD\nEEJFF.\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return str(tmp_path / name)

    return save


def board_of(text):
    level = read_levels(text if isinstance(text, bytes) else text.encode()).level(1)
    return level.family, level.rows, level.goal


def titles_of(text):
    file = read_levels(text.encode(), "set.sok")
    return [file.level(number + 1).title for number in range(len(file.entries))]


@pytest.mark.parametrize(
    ("name", "text", "positions", "shortest"),
    [
        ("two-boxes.xsb", TWO_BOXES, 1_341, 25),
        ("hardest.txt", f"51 {HARDEST} 4780\n", 3_540, 51),
        ("klotski.txt", KLOTSKI, 24_635, 116),
    ],
)
def test_a_level_has_its_known_size_and_shortest_solution(saved, name, text, positions, shortest):
    path = saved(name, text)
    assert statefold.fold(path, symmetry="off").steps[0].positions == positions
    assert statefold.value(path).plies == shortest


def test_the_hardest_level_with_a_wall_takes_the_moves_that_its_database_gives(saved):
    assert statefold.value(saved("wall.txt", "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332")).plies == 60


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("A.\nB.\nGoal: .A/..", 1),
        ("AB\n..\nGoal:\nBA\n..", 4),
        ("AA.\nA..\n...\nGoal: .../.AA/.A.", 2),
        ("AAB\n...\nGoal: BAA/...", 5),
    ],
)
def test_only_the_blocks_in_a_goal_are_told_apart(saved, text, shortest):
    assert statefold.value(saved("small.blocks", text)).plies == shortest


@pytest.mark.parametrize(("name", "text"), [("sokoban", TWO_BOXES), ("rush-hour", HARDEST), ("klotski", KLOTSKI)])
def test_the_catalogue_holds_these_levels(saved, name, text):
    listed = as_data(catalogue_game(name).document)
    read = as_data(load_level(saved("level.txt", text)).document)
    assert read | {"name": name, "title": listed["title"]} == listed


@pytest.mark.parametrize(
    ("plain", "other"),
    [
        (TWO_BOXES, TWO_BOXES.replace(" ", "-")),
        (TWO_BOXES, TWO_BOXES.replace(" ", "_").replace("@", "p").replace("$", "b")),
        (TWO_BOXES, TWO_BOXES.replace(" ", "\N{NO-BREAK SPACE}")),
        (TWO_BOXES, TWO_BOXES.replace("\n", "  \r\n").encode("utf-16")),
        (TWO_BOXES, "6#|#@.2-#|#-#$-#|\n#2-$-#|#-.2(-)#|2(3#)"),
        (TWO_BOXES, "".join(f"    {row}\n" for row in TWO_BOXES.splitlines())),
        (TWO_BOXES, f"##########\n\n# My level\n{TWO_BOXES}Comment:\n{ONE_BOX}Comment-End:\n\nSolution\nrrdLLuu"),
        (SIX_ROWS, HARDEST),
        (SIX_ROWS, f"moves,board,size\n51,{HARDEST},4780"),
        (SIX_ROWS, SIX_ROWS.replace("\n", "/")),
        (SIX_ROWS, "\n".join(map(" ".join, SIX_ROWS.split()))),
        (KLOTSKI, f"Klotski\n{KLOTSKI}"),
        (KLOTSKI, "ABBC/ABBC/DEEF/DGHF/I__J"),
        (KLOTSKI, f"; The classic\n{KLOTSKI}\nGoal:\n\n....\n....\n....\n.BB.\n.BB."),
    ],
)
def test_other_spellings_give_the_same_level(plain, other):
    assert board_of(other) == board_of(plain)


def test_x_is_the_red_car_as_on_the_puzzle_s_cards():
    assert board_of("AA..../....../XX.B../...B../....../......")[2][2] == "....XX"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"{ONE_BOX}\n{ONE_BOX}", ["set 1", "set 2"]),
        (f"; 7\n\n{ONE_BOX}\n; 8\n\n{ONE_BOX}", ["set 7", "set 8"]),
        (f"Easy\n{ONE_BOX}Hard\n{ONE_BOX}", ["Easy", "Hard"]),
        (f"Title: All\n\n{ONE_BOX}Title: Easy\nAuthor: Me\n\n{ONE_BOX}Title: Hard\n", ["Easy", "Hard"]),
        (f"Title: Easy\n{ONE_BOX}\nTitle: Hard\n{ONE_BOX}", ["Easy", "Hard"]),
        (f":: notes\n\nEasy\n\n{ONE_BOX}\nSolution\nR\nrrrrUUUU\n\nHard\n\n{ONE_BOX}", ["Easy", "Hard"]),
    ],
)
def test_each_level_gets_its_own_title(text, titles):
    assert titles_of(text) == titles


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO_BOXES.replace("#  $", "# x$"), "line 4, column 3: 'x' is not one of Sokoban's symbols"),
        (TWO_BOXES.replace("#  $", "#\t$"), "line 4, column 2: a tab"),
        (TWO_BOXES.replace("#  $ #", "#  $  "), "line 3, column 5: the wall is open"),
        (TWO_BOXES.replace("#  $", "# @$"), "line 4, column 3: this is a second keeper"),
        (TWO_BOXES.replace("@", " "), "line 1: the level has no keeper"),
        (TWO_BOXES.replace("@.", "@ "), "has 2 boxes and 1 goal"),
        ("#######\n#@$.#$#\n#######", "line 2, column 6: this box is walled off"),
        ("5#|#@$.#|2(5#", "line 1, column 11: this bracket is never closed"),
        (f"51 {HARDEST[1:]} 4780", "line 1, column 4: the board has 35 squares"),
        (f"51 {HARDEST[:-1]}? 4780", "line 1, column 39: '\\?' is not a piece's letter"),
        (SIX_ROWS.replace("GBB.L.", "GBBZL."), "line 1, column 4: Z covers one square"),
        (SIX_ROWS.replace("GBB.L.", "GBBLL."), "line 1, column 4: L is not straight"),
        (SIX_ROWS.replace("A", "Q"), "no red car"),
        (KLOTSKI.replace("DGHF", "DGH"), "line 4, column 1: this row has 3 squares"),
        (KLOTSKI.replace("J", "G"), "line 5, column 4: this G does not touch the first"),
        (f"{KLOTSKI}Goal: ..../..../..../.BB./....", "line 6, column 23: B has another shape"),
        (f"{KLOTSKI}Goal: B at the bottom", "line 6: the goal must be a grid of 4 by 5"),
        (f"{KLOTSKI}Goal:", "line 6: a grid must follow"),
        ("AB\nC.", "needs a goal"),
        ("Nothing of the kind.", "holds no level"),
    ],
)
def test_a_bad_level_says_what_is_wrong_and_where(text, message):
    with pytest.raises(statefold.BadInputError, match=message):
        board_of(text)


def room(width, height, boxes):
    floor = ("@" + "$." * boxes).ljust(width * height)
    rows = [f"#{floor[start : start + width]}#" for start in range(0, len(floor), width)]
    return "\n".join(["#" * (width + 2), *rows, "#" * (width + 2)])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#@$.99(99(99(99#)))", "more than 100 rows or columns"),
        (room(30, 1, 1), "it is 32 by 3"),
        (room(20, 20, 1), "it has 400 squares"),
        (room(14, 14, 40), "too large"),
        (ONE_BOX * 60_000, "larger than 1,000,000 bytes"),
    ],
    ids=["run lengths", "width", "floor", "boxes", "file"],
)
def test_too_large_a_level_is_refused(saved, text, message):
    with pytest.raises(statefold.TooLargeError, match=message):
        statefold.value(saved("large.xsb", text))


@pytest.mark.parametrize(
    "text", ["A B\nB C\nC A", "a,b,1\nb,c,2", "1 2\n2 3", "#####\n# a $\n#####\na b", "a.b c.d\nc.d e"]
)
def test_an_edge_list_is_not_taken_for_a_level(text):
    assert not holds_levels(text.encode())


def test_one_of_several_levels_is_chosen_listed_and_written_as_a_game_file(saved, tmp_path):
    path = saved("set.sok", f"Easy\n{ONE_BOX}\nBad\n{ONE_BOX.replace('.', ' ')}\nHard\n{TWO_BOXES}")
    assert [statefold.value(name).plies for name in (path, f"{path}#3", f"{path}#hard")] == [1, 25, 25]
    with pytest.raises(statefold.BadInputError, match="has levels 1 to 3, and no level 4"):
        statefold.value(f"{path}#4")
    assert [bool(level["fault"]) for level in as_json("levels", path)["levels"]] == [False, True, False]
    assert "this is the first" in run("levels", path, "--output", "-").stderr
    run("levels", f"{path}#3", "--output", str(tmp_path / "hard.yaml"))
    assert statefold.value(tmp_path / "hard.yaml").plies == 25
