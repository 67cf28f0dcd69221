"""Reading a problem from an SGF file."""

import re
from pathlib import Path

from sgfmill import sgf, sgf_grammar

from statefold.documents import FALLBACK_ENCODING, MAX_BYTES, decode_text, read_file
from statefold.errors import BadInputError, quoted
from statefold.formats.go_problems import COLUMNS, EMPTY, MAX_SIDE, GoProblem

_SETUP = {"AE": EMPTY, "AB": "B", "AW": "W"}
_PLAYERS = {"B": "B", "1": "B", "BLACK": "B", "W": "W", "2": "W", "WHITE": "W"}
_CHARSET = re.compile(rb"(?<![A-Z])CA\s*\[\s*([\w.-]+)\s*\]")
_HALF_A_LETTER = re.compile(r"[^\x00-\x7f]\\[\]\\]")
"""In Shift JIS, Big5 and GBK a letter may end in the byte of a backslash, which would escape the closing bracket."""


def _text(data: bytes, source: str) -> str:
    if len(data) > MAX_BYTES:
        raise BadInputError(f"{source} is larger than {MAX_BYTES:,} bytes.")
    charset = _CHARSET.search(data)
    declared = charset[1].decode().lower() if charset else None
    text, encoding = decode_text(data, source, declared)
    if encoding == FALLBACK_ENCODING != declared and _HALF_A_LETTER.search(text):
        raise BadInputError(
            f"{source} does not name its encoding rightly with CA, so it is unclear where a comment ends. "
            "Save it as UTF-8."
        )
    return text


def _tree(text: str, source: str) -> sgf_grammar.Coarse_game_tree:
    try:
        trees = sgf_grammar.parse_sgf_collection(text.encode())
    except ValueError as error:
        cause = str(error).rpartition(": ")[2]
        if "unexpected end" in cause:
            cause = "it is cut short, or a bracket is not closed, or there is stray text between its properties"
        raise BadInputError(f"{source} cannot be read as SGF: {cause}.") from None
    if len(trees) > 1:
        raise BadInputError(f"{source} holds {len(trees)} problems. Save one of them in a file of its own.")
    root = trees[0].sequence[0]
    root["CA"] = [b"UTF-8"]
    if (kind := root.get("GM", [b""])[0].strip()) not in (b"", b"1"):
        raise BadInputError(f"{source} is not Go: its GM is {quoted(kind.decode())}, and Go's is 1.")
    return trees[0]


def _size(root: dict[str, list[bytes]], source: str) -> tuple[int, int]:
    text = root.get("SZ", [b"19"])[0].decode()
    sides = [side.strip() for side in text.split(":")]
    if len(sides) > 2 or not all(side.isdecimal() and len(side) < 3 and 1 <= int(side) <= MAX_SIDE for side in sides):
        raise BadInputError(f"{source}: SZ is {quoted(text)}, and a board has 1 to {MAX_SIDE} lines each way.")
    return int(sides[0]), int(sides[-1])


def _title(root: sgf.Tree_node, source: str) -> str:
    given = root.get("GN").strip() if root.has_property("GN") else ""
    return (given or Path(source).stem or "Go problem")[:80]


def parse_sgf(data: bytes, source: str) -> GoProblem:
    """The stones set up before the first move. MA marks the target, SQ the region, and PL or that move who starts."""
    tree = _tree(_text(data, source), source)
    width, height = _size(tree.sequence[0], source)
    side = max(width, height)
    tree.sequence[0]["SZ"] = [b"%d" % side]  # sgfmill knows only square boards
    try:
        game = sgf.Sgf_game.from_coarse_game_tree(tree)
    except ValueError as error:
        raise BadInputError(f"{source} cannot be read as SGF: {error}.") from None

    def points(node: sgf.Tree_node, name: str) -> list[tuple[int, int]]:
        if not node.has_property(name) or node.get_raw_list(name) == [b""]:
            return []
        try:
            found = sorted((x, side - 1 - y) for y, x in node.get(name))
            if all(x < width and y < height for x, y in found):
                return found
        except ValueError:
            pass
        written = "".join(f"[{value.decode()}]" for value in node.get_raw_list(name))
        raise BadInputError(
            f"{source}: {quoted(name + written)} names a point that is not on a {width}x{height} board."
        )

    rows = [[EMPTY] * width for _ in range(height)]
    marks: dict[str, list[str]] = {"MA": [], "SQ": []}
    player = None
    for node in game.main_sequence_iter():
        if mover := next((colour for colour in "BW" if node.has_property(colour)), None):
            player = player or mover
        if both := set(points(node, "AB")) & set(points(node, "AW")):
            x, y = min(both)
            raise BadInputError(f"{source}: both AB and AW put a stone on {COLUMNS[x]}{height - y}.")
        for name, cell in _SETUP.items():
            for x, y in points(node, name):
                rows[y][x] = cell
        if mover:
            break
        for name, found in marks.items():
            found += [f"{COLUMNS[x]}{height - y}" for x, y in points(node, name)]
        written = node.get_raw("PL").decode().strip() if node.has_property("PL") else ""
        if written:
            player = _PLAYERS.get(written.upper())
            if player is None:
                raise BadInputError(f"{source}: PL is {quoted(written)}, and must be B or W.")
    board = "/".join(map("".join, rows))
    if not board.strip(EMPTY + "/"):
        raise BadInputError(f"{source} sets up no stones with AB and AW. A game's record is not read as a problem.")
    return GoProblem(
        family="go",
        title=_title(game.root, source),
        board=board,
        target=list(dict.fromkeys(marks["MA"])),
        region=list(dict.fromkeys(marks["SQ"])),
        first=None if player is None else "black" if player == "B" else "white",
    )


def read_sgf(path: Path) -> GoProblem:
    return parse_sgf(read_file(path), str(path))
