"""How a game with drawn moves looks: its board's style, walls and goals, and a path for each kind of piece."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from statefold.rules.drawing import Drawing, GoalArea, Kind, Piece, PieceShape, Point, Shape, Style, Tone
from statefold.rules.drawn.definition import DrawnDefinition, DrawnEnding, DrawnPiece
from statefold.rules.drawn.pictures import MINE, block_shape
from statefold.rules.puzzles.puzzle import PLAYERS

Square = tuple[int, int]
Areas = Mapping[str, Sequence[int]]

_SIDES = ("first", "second")
_USUAL_TONES: dict[str | None, Tone] = {"first": "dark", "second": "light", None: "tinted"}
_PLAIN_SHAPES: dict[tuple[PieceShape, Tone], Shape] = {
    ("disc", "dark"): "dark-disc",
    ("disc", "light"): "light-disc",
    ("cross", "dark"): "cross",
    ("ring", "light"): "ring",
}
_CORNER = 14
_MARGIN = 6
"""Between a piece and the edge of its squares, which are 100 wide."""


def _circle(radius: int, y: int = 0, *, clockwise: bool = True) -> str:
    arc = f"a{radius} {radius} 0 1 {int(clockwise)}"
    return f"M{-radius} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


_PATHS: dict[PieceShape, tuple[str, str]] = {
    "disc": (_circle(37), ""),
    "ring": (_circle(36) + _circle(21, clockwise=False), ""),
    "cross": ("M0 -12L24 -36L36 -24L12 0L36 24L24 36L0 12L-24 36L-36 24L-12 0L-36 -24L-24 -36z", ""),
    "peg": (_circle(34), "M-19 -4a19 19 0 0 1 15 -15"),
    "box": ("M-40 -40h80v80h-80z", "M-26 -26h52v52h-52zl52 52M26 -26l-52 52"),
    "keeper": (_circle(18, -23) + "M-33 40v-10a30 30 0 0 1 30 -30h6a30 30 0 0 1 30 30v10z", ""),
}
"""The outline and the detail of each shape that takes one square."""


def outline(squares: list[Square], corner: int = _CORNER) -> str:
    """A path round the squares, just inside their edges, with rounded corners. It goes round any hole too."""
    # An edge is a square and a heading, with the square on its right.
    headings = ((1, 0), (0, 1), (-1, 0), (0, -1))
    edges = [(x, y, dx, dy) for x, y in squares for dx, dy in headings if (x + dy, y - dx) not in squares]
    path = ""
    while edges:
        x, y, dx, dy = edges[0]
        command = "M"
        while (x, y, dx, dy) in edges:
            edges.remove((x, y, dx, dy))
            is_convex = (x + dx, y + dy) not in squares
            if not is_convex and (x + dx + dy, y + dy - dx) not in squares:
                x, y = x + dx, y + dy
                continue
            ahead = 50 - _MARGIN if is_convex else 50 + _MARGIN
            u = 100 * x + dx * ahead + dy * (50 - _MARGIN)
            v = 100 * y + dy * ahead - dx * (50 - _MARGIN)
            before = f"{u - dx * corner} {v - dy * corner}"
            x, y, dx, dy = (x, y, -dy, dx) if is_convex else (x + dx + dy, y + dy - dx, dy, -dx)
            path += f"{command}{before}Q{u} {v} {u + dx * corner} {v + dy * corner}"
            command = "L"
        path += "z"
    return path


def _windows(squares: list[Square]) -> str:
    """A car's windscreen and roof, seen from above. It faces right or down."""
    is_upright = squares[-1][1] > squares[-1][0]
    front = 100 * max(squares[-1]) - 2

    def at(along: int, aside: int) -> str:
        return f"{aside} {along}" if is_upright else f"{along} {aside}"

    windscreen = f"M{at(front - 22, -24)}L{at(front, -29)}Q{at(front + 12, 0)} {at(front, 29)}L{at(front - 22, 24)}z"
    roof = f"M{at(front - 22, -24)}L{at(-14, -24)}L{at(-14, 24)}L{at(front - 22, 24)}"
    return windscreen + (roof if len(squares) > 1 else "")


def _tone(piece: DrawnPiece) -> Tone:
    return piece.tone or _USUAL_TONES[piece.owner]


def _kind(piece: DrawnPiece, name: str, text: str, *, joins: bool) -> Kind:
    squares = block_shape(piece)
    if piece.shape == "car":
        path, detail = outline(squares, 2 * _CORNER), _windows(squares)
    elif len(squares) > 1 or piece.shape == "square":
        path, detail = outline(squares), ""
    else:
        path, detail = _PATHS[piece.shape]
    return Kind(piece.letter, name, _tone(piece), path, text, detail, tuple(squares[1:]), joins)


def _kinds(definition: DrawnDefinition, players: Sequence[str], joining: Collection[str]) -> tuple[Kind, ...]:
    """Kinds that would look alike carry their letters, and kinds of one name say whose they are."""

    def look(piece: DrawnPiece) -> object:
        return piece.shape, _tone(piece), tuple(block_shape(piece))

    looks = Counter(map(look, definition.pieces))
    names = Counter(piece.name for piece in definition.pieces)
    kinds = []
    for piece in definition.pieces:
        owner = f"{players[_SIDES.index(piece.owner)]}'s " if piece.owner and definition.players else ""
        name = owner + piece.name if names[piece.name] > 1 else piece.name
        text = piece.letter if looks[look(piece)] > 1 else ""
        kinds.append(_kind(piece, name, text, joins=piece.letter in joining))
    return tuple(kinds)


def _are_plain(definition: DrawnDefinition) -> bool:
    """Whether each of two players has one kind, which can be drawn as in any other game file."""
    pieces = definition.pieces
    shapes = {_PLAIN_SHAPES.get((piece.shape, _tone(piece))) for piece in pieces if not piece.covers} - {None}
    return len(pieces) == len(shapes) == 2 and {piece.owner for piece in pieces} == set(_SIDES)


def _player(definition: DrawnDefinition, side: int, name: str) -> Piece:
    own = next((piece for piece in definition.pieces if piece.owner == _SIDES[side]), None)
    usual: Shape = "light-disc" if side else "dark-disc"
    if own is None:
        return Piece(name, definition.player_letters[side], usual)
    return Piece(name, own.letter, _PLAIN_SHAPES.get((own.shape, _tone(own)), usual))


def _style(definition: DrawnDefinition) -> Style:
    board = definition.board
    if board.grid == "triangular" or all(piece.shape == "peg" for piece in definition.pieces):
        return "holes"
    if board.grid == "square":
        return "chequered" if board.chequered else "squares"
    return "hexagons" if board.grid == "hexagonal" else "links"


def _goal(definition: DrawnDefinition, ending: DrawnEnding, areas: Areas) -> GoalArea | None:
    """The area that a win asks pieces to be in, or asks that none be outside."""
    area = ending.within if ending.at_most is None else ending.outside
    if ending.result != "win" or area is None:
        return None
    own = [piece.letter for piece in definition.pieces if piece.owner and ending.player in (None, piece.owner)]
    named = "".join(ending.picture or ending.pieces or MINE).replace(MINE, "".join(own))
    return GoalArea("".join(piece.letter for piece in definition.pieces if piece.letter in named), tuple(areas[area]))


def drawing_of(
    definition: DrawnDefinition,
    points: Sequence[Point],
    links: Sequence[tuple[int, int]],
    areas: Areas,
    walls: Sequence[tuple[float, float]],
    joining: Collection[str],
) -> Drawing:
    """`areas` holds every area that an ending names, and `walls` are places on the scale of the `points`.

    `joining` has the letters of the kinds whose neighbouring squares are drawn as one shape.
    """
    players = definition.players or PLAYERS
    goals = (_goal(definition, ending, areas) for ending in definition.endings)
    return Drawing(
        style=_style(definition),
        points=list(points),
        links=list(links),
        pieces=[_player(definition, side, name) for side, name in enumerate(players)],
        asks_mover=definition.players is not None,
        kinds=() if _are_plain(definition) else _kinds(definition, players, joining),
        players=2 if definition.players else 1,
        borders=tuple(
            (_SIDES.index(ending.player), tuple(areas[area]))
            for ending in definition.endings
            if ending.joins and ending.player
            for area in ending.joins
        ),
        walls=tuple(walls),
        goals=tuple(dict.fromkeys(goal for goal in goals if goal)),
    )
