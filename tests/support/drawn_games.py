"""Games whose moves are drawn: a few written ones, and random ones."""

from pydantic import ValidationError

from statefold.documents import parse_document
from statefold.rules.drawn.definition import DrawnDefinition
from statefold.rules.drawn.game import DrawnGame

REVERSI = """\
name: reversi
title: Reversi, one row at a time
players: [Black, White]
pieces:
  - {letter: B, name: disc, owner: first}
  - {letter: W, name: disc, owner: second}
board:
  rows: ..../.BW./.WB./....
moves:
  - name: flip
    before: .tt*m
    after: mmm*m
    directions: [right, down-right, down, down-left, left, up-left, up, up-right]
endings:
  - {when: count, at_least: 10, kind: majority}
"""

WAREHOUSE = f"""\
name: warehouse
title: A warehouse of 80 squares
pieces:
  - {{letter: K, name: keeper, owner: first}}
  - {{letter: B, name: box}}
board:
  rows: "KB......./..#B...../{"/".join(["........."] * 7)}"
  areas: {{goal: [a1, b1]}}
moves:
  - {{before: K., after: .K}}
  - {{before: KB., after: .KB}}
endings:
  - {{when: count, pieces: [B], outside: goal, at_most: 0}}
"""

DIRECTIONS = {
    "square": ["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"],
    "hexagonal": ["right", "down-right", "down-left", "left", "up-left", "up-right"],
    "triangular": ["right", "down-right", "down-left", "left", "up-left", "up-right"],
    "drawn": ["right", "left"],
}
_USUAL_MOVES = [
    *[(".", "m"), ("m.", ".m"), ("mt.", "..m"), ("mt", ".m"), ("m.*.", "..*m"), ("m.*.#", "..*m#"), ("C", ".")],
    *[("mCC*.", ".mC*C"), (".tt*m", "mmm*m"), ("m?/?.", ".?/?m"), ("../.?", "CC/C?"), ("m??/??.", ".??/??m")],
]


def drawn_game(text):
    return DrawnGame(parse_document(text.encode(), DrawnDefinition, "The game"))


def _board(random, grid, *, has_block):
    width = random.randint(3, 4)
    if grid == "drawn":
        names = list("abcdefg")
        lines = [random.sample(names, random.randint(2, 4)) for _ in range(5)]
        points = [[name, i % 3, i // 3] for i, name in enumerate(names)]
        rows = ["".join(random.choices("ABC...", k=7))]
        return {
            "grid": grid,
            "points": points,
            "lines": lines,
            "rows": rows,
            "areas": {"top": names[:2], "left": ["g"]},
        }
    signs = random.choice(["ABC....", "ABC.......#-", "AB.."])
    rows = ["".join(random.choices(signs, k=width)) for _ in range(random.randint(2, 3))]
    if has_block:
        rows += random.choice([["LL..", "L..."], ["LLLL", "L.L."]])
    return {"grid": grid, "rows": rows}


def _some(random, chance, **fields):
    return {name: value for name, value in fields.items() if random.random() < chance}


def _turns(random, grid):
    return _some(random, 0.3, directions=random.sample(DIRECTIONS[grid], 2), mirrored=True)


def _move(random, grid, *, has_block):
    if has_block and random.random() < 0.5:
        before, after = random.choice([("L.", ".L"), ("L.*.", "..*L"), ("L", "."), (".", "L"), ("L.*.#", "..*L#")])
    elif random.random() < 0.7:
        before, after = random.choice(_USUAL_MOVES)
    else:
        before = "".join(random.choices("ABCmt...#?", k=random.randint(1, 3)))
        after = "".join(sign if sign in "#?" else random.choice("ABCm...?") for sign in before)
    options = {"from": "top", "to": "left", "clears": random.sample(DIRECTIONS[grid], 2), "kinds": ["A", "C"]}
    move = _some(random, 0.07, **options) | _some(random, 0.15, compulsory=True, again=True)
    move |= _some(random, 0.2, by=random.choice(["first", "second"]))
    return {"before": before, "after": after} | move | _turns(random, grid)


def _ending(random, grid, *, has_block):
    areas = _some(random, 0.3, within="top", outside="left")
    pieces = _some(random, 0.4, pieces=random.sample("ABC" + "L" * has_block, 2))
    pictures = ["mmm", "mtm", "CC*CC#", "mm/m?", *(["L", "L?A"] if has_block else [])]
    ending = random.choice(
        [
            {"when": "no-move"},
            {"when": "pattern", "picture": random.choice(pictures)} | areas | _turns(random, grid),
            {"when": "count"} | random.choice([{"at_most": 0}, {"at_least": 4}]) | areas | pieces,
            {"when": "chain", "joins": ["top", "left" if grid == "drawn" else "bottom"]} | pieces,
        ]
    )
    ending |= _some(random, 0.3, player=random.choice(["first", "second"]))
    return ending | {"result": random.choice(["win", "win", "loss", "draw"])}


def random_file(random):
    """The data of a game file that has no fault."""
    grid = random.choice(["square", "square", "hexagonal", "triangular", "drawn"])
    has_block = grid == "square" and random.random() < 0.5
    is_puzzle = random.random() < 0.2
    pieces = [
        {"letter": "A", "name": "ant", "owner": "first"},
        {"letter": "B", "name": "bee", "owner": "first" if is_puzzle else "second"},
        {"letter": "C", "name": "crumb"} | _some(random, 0.2, owner="first"),
        *([{"letter": "L", "name": "log", "covers": "LL/L."}] if has_block else []),
    ]
    while True:
        data = {
            "name": "random",
            "title": "Random",
            "players": None if is_puzzle else ["Left", "Right"],
            "pieces": pieces,
            "board": _board(random, grid, has_block=has_block),
            "moves": [_move(random, grid, has_block=has_block) for _ in range(random.randint(2, 3))],
            "endings": [_ending(random, grid, has_block=has_block) for _ in range(random.randint(0, 2))],
        }
        try:
            return DrawnDefinition.model_validate(data).model_dump(by_alias=True)
        except ValidationError:
            continue
