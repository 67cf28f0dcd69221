"""The table of positions, against the values, labels and galleries that the rest of the product gives."""

import csv
import io
from collections import Counter
from itertools import pairwise

import networkx as nx
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

import statefold
from statefold.cli.main import app
from statefold.engine.positions import Positions
from statefold.errors import BadInputError
from statefold.views import position_table
from support.server import packed

COLUMNS = ["position", "mover", "value", "plies", "best_moves", "label", "pattern", "depth", "step", "region"]
THREAT = "format: 1\nname: threat\nsigns: [{lines: [tt.]}]\n"


def rows_by_position(folding, **options):
    rows = folding.table(**options).to_pylist()
    found = {row["position"]: row for row in rows}
    assert len(found) == len(rows)
    return found


@pytest.mark.parametrize(
    "space",
    [
        ("tic-tac-toe", "X...O....", "off", "default"),
        ("tic-tac-toe", None, "on", "default"),
        ("three-mens-morris", None, "off", "default"),
        ("pong-hau-ki", None, "simple", "default"),
        ("pong-hau-ki", None, "off", "motion"),
        ("hanoi-3", None, "on", "default"),
    ],
    ids=str,
)
def test_a_row_for_each_node_has_its_value_and_best_moves(folded, space, monkeypatch):
    monkeypatch.setattr(position_table, "_BATCH", 512)
    game, start, symmetry, recipe = space
    folding = statefold.fold(game, start=start, symmetry=symmetry, recipe=recipe)
    rows = rows_by_position(folding)
    assert len(rows) == folding.steps[0].positions
    solved = folded(*space).real
    for position, row in list(rows.items())[:: len(rows) // 60 + 1]:
        truth = solved.value(solved.game.parse(position))
        best = [move.move for move in truth.moves if (move.value, move.plies) == (truth.value, truth.plies)]
        assert list(row)[:10] == COLUMNS
        assert [row[name] for name in COLUMNS[1:5]] == [truth.mover, truth.value, truth.plies, best]


def test_labels_cells_and_concepts(tmp_path):
    (tmp_path / "threat.yaml").write_text(THREAT)
    folding = statefold.fold("tic-tac-toe", symmetry="off")
    rows = rows_by_position(folding, cells=True, concepts=[tmp_path / "threat.yaml"])
    row = rows["XX..O...."]
    assert (row["cell_a3"], row["cell_b2"], row["cell_c1"], row["placed"], row["threat"]) == ("X", "O", ".", 3, True)
    assert not rows["X...O...."]["threat"]
    assert [rows["XX.OO...."][name] for name in COLUMNS[6:]] == ["goal", 1, 1, None]
    assert [rows["XXXOO...."][name] for name in COLUMNS[5:9]] == ["X has won", None, None, None]
    counts = Counter(row["label"] for row in rows.values())
    for label in folding.labels():
        if (label.pattern, label.depth) == ("goal", 1):
            assert counts[label.text] == label.count > 0
    with pytest.raises(BadInputError, match="no concept called 'absent'"):
        folding.table(concepts=["absent"])


def test_regions_nest_and_are_the_folding_s_own():
    folding = statefold.fold("hanoi-4", symmetry="off", recipe="regions")
    table = folding.table()
    names = [*sorted(name for name in table.column_names if name.startswith("region_")), "region"]
    levels = [table[name].to_pylist() for name in names]
    sizes = [len(set(level)) for level in levels]
    assert sizes == [step.positions for step in folding.steps[1:]]
    assert len(levels) > 1
    for inner, outer in pairwise(levels):
        assert len(set(zip(inner, outer, strict=True))) == len(set(inner))


def test_a_graph_s_own_columns_stay_its_own_and_safe_in_a_spreadsheet(tmp_path):
    graph = nx.DiGraph()
    graph.add_node("=1+1", Value="@sum", position="007", size="1.5", mover="first")
    graph.add_node("a, b", Value="x;=2", position="8", size="2", outcome="first")
    graph.add_edge("=1+1", "a, b", label="-go on")
    folding = statefold.fold(graph)
    row = rows_by_position(folding)["=1+1"]
    assert (row["value"], row["own_Value"], row["own_position"], row["size"]) == ("win", "@sum", "007", 1.5)
    assert (row["best_moves"], row["outcome"]) == (["-go on"], None)
    folding.write_table(tmp_path / "table.csv")
    first, second = csv.DictReader(io.StringIO((tmp_path / "table.csv").read_text()))
    assert (first["position"], first["own_Value"], first["best_moves"]) == ("'=1+1", "'@sum", '"-go on"')
    assert (second["position"], second["own_Value"]) == ("a, b", "x;'=2")


def test_a_graph_that_nobody_wins_has_no_values(tmp_path):
    folding = statefold.fold(nx.path_graph(3, nx.DiGraph))
    assert {row["value"] for row in folding.table().to_pylist()} == {None}
    assert folding.write_table(tmp_path / "table.csv") == 3


def test_the_command_writes_the_same_table_whole_or_not_at_all(tmp_path, monkeypatch):
    output = tmp_path / "table.parquet"
    assert CliRunner().invoke(app, ["table", "tic-tac-toe", "--output", str(output)]).exit_code == 0
    whole = statefold.fold("tic-tac-toe").table().to_pylist()
    assert pq.read_table(output).to_pylist() == whole

    def fill_the_disk(self, parents, children):
        if len(parents):
            raise OSError(28, "No space left on device")
        return []

    monkeypatch.setattr(Positions, "move_names", fill_the_disk)
    for name, reason in (("table.parquet", "No space left"), ("new.csv", "No space left"), ("t.xls", "no format")):
        failed = CliRunner().invoke(app, ["table", "tic-tac-toe", "--output", str(tmp_path / name)])
        assert reason in str(failed.exception)
    assert list(tmp_path.iterdir()) == [output]
    assert pq.read_table(output).to_pylist() == whole


@pytest.mark.parametrize(
    ("game", "space", "where"),
    [("tic-tac-toe", {"symmetry": "off"}, "pattern=fork"), ("pong-hau-ki", {"recipe": "motion"}, None)],
)
def test_a_gallery_downloads_its_own_boards(server, game, space, where):
    server.compute(game=game, **space)
    query = space | {"step": 2, "scope": "made"} | ({"where": where} if where else {})
    page = server.client.get(f"/api/games/{game}/gallery/boards", params=query | {"limit": 240}).json()
    query |= {"format": "parquet", "more": True, "fits": packed(b'{"signs": [{"point": "."}]}')}
    rows = pq.read_table(io.BytesIO(server.client.get(f"/api/games/{game}/gallery/export", params=query).content))
    whole = rows_by_position(statefold.fold(game, **space), cells=True)
    assert len(rows) >= page["total"] > 0
    for row in rows.to_pylist():
        assert row.pop("fits_concept")
        assert row.keys() == whole[row["position"]].keys()
        assert row["best_moves"] == whole[row["position"]]["best_moves"]
    if where:
        assert rows["position"].to_pylist()[:240] == [each["board"]["notation"] for each in page["exhibits"]]
        assert (len(rows), set(rows["pattern"].to_pylist())) == (page["total"], {"fork"})
