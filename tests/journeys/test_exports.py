from statefold.formats.reading import read_graph


def test_a_view_and_a_group_download_as_graphs(visit):
    here = visit("/games/tic-tac-toe?from=XOXO.....&symmetry=off&step=2&at=XOXOX....")

    def size(title, kind):
        graph = read_graph(here.download(title, kind).encode(), "download")
        return len(graph.names), len(graph.sources)

    assert size("The whole view", "GraphML") == here.size
    assert size("The whole view", "AUT") == here.size
    assert size("The selected group", "DOT") == (5, 4)
    here.click("Zoom in", within=here.inspector)
    assert size("This group", "JSON") == here.size == (5, 4)
