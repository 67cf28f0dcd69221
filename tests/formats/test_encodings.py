"""Graph files and documents are decoded alike."""

import io
import zipfile

import pytest

import statefold
from statefold.formats.reading import read_graph

RECIPE = "name: ends\ncollapse: {absorb: m}\nmoves: {m: {}}\nlabel: Déjà vu\n"


@pytest.mark.parametrize(("encoding", "name"), [("Shift_JIS", "表"), ("ISO-8859-2", "Łódź"), ("windows-1251", "ход")])
def test_xml_is_read_in_the_encoding_that_it_declares(encoding, name):
    text = f'<?xml version="1.0" encoding="{encoding}"?><graphml><graph><node id="{name}"/></graph></graphml>'
    for saved_as in (encoding, "utf-8", "utf-16"):
        graph = read_graph(text.encode(saved_as), "a.graphml")
        assert (graph.names, graph.notes) == ([name], ())


def test_windows_1252_is_noted():
    graph = read_graph("source,target\r\na,€\r\n".encode("cp1252"), "a.csv")
    assert graph.names == ["a", "€"]
    assert graph.notes == ("a.csv is not UTF-8 (line 2), and was read as Windows-1252. Check its accents.",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_recipe_is_read_in_the_same_encodings(encoding, tmp_path):
    (tmp_path / "r.yaml").write_bytes(RECIPE.encode(encoding))
    (tmp_path / "g.csv").write_text("source,target\na,b\n")
    labels = statefold.fold(tmp_path / "g.csv", recipe=tmp_path / "r.yaml").labels()
    assert [label.text for label in labels] == ["Déjà vu"]


def test_what_is_not_text_is_refused_and_never_guessed_at():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("sheet1.xml", "<sheet/>")
    for data in (workbook.getvalue(), "source,target\n始め、,終わり。\n".encode("shift_jis")):
        with pytest.raises(statefold.BadInputError, match=r"Save it as UTF-8.*save the sheet as CSV"):
            read_graph(data, "a.csv")


def test_a_tab_in_yaml_is_refused_in_plain_words(tmp_path):
    path = tmp_path / "ends.yaml"
    path.write_text("name: ends\nmoves:\n\tm: {}\n")
    with pytest.raises(statefold.BadInputError, match=r"line 3: YAML takes no tab here\. Indent with spaces"):
        statefold.fold("tic-tac-toe", recipe=path)
