"""The paper's results as its scan gives them, misprints and all. They are only ever compared with."""

from typing import NamedTuple

SUMMARY: dict[str, tuple[int, ...]] = {
    "games": (2, 2, 1, 1, 1, 1, 6, 6, 2, 2, 6, 6, 1, 1),
    "wins": (2, 2, 0, 0, 0, 0, 2, 2, 0, 0, 2, 2, 0, 0),
    "losses": (0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0),
    "draws": (0, 0, 0, 0, 0, 0, 4, 4, 2, 2, 4, 4, 1, 1),
    "new_strategies": (1, 1, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0),
    "constraints": (0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0),
}
"""The first pass against the highly structured opponent, for GACs 1 to 14."""

EXAMPLES = (("193", "1597326"), ("193", "1593726"), ("153", "1597326"), ("153", "1593748"))
"""The plans and games that the text quotes for that opponent."""

# The rest is for the structured opponent.
KINSHIPS = ("central",) * 6 + ("feeder",) * 2 + ("teaser",) * 4 + ("mule",) * 2
PASSES = 2
FIRST_GAMES = 10
FINAL_GAMES = 156
"""Of each central strategy alone, and of the six together."""
TYPICAL = "139"
GENERATING_GAMES = 5
"""A strategy, and how many games give the other central ones."""

UNLEARNABLE = ("125", "145")
"""Even against the unstructured opponent."""


class PrintedRow(NamedTuple):
    """Of table 1. A dash is a cell that the scan lacks or that cannot be read."""

    root: str
    run: str
    game: str
    intended: str
    reason: str
    goal: str
    plan: str
    constraint: str
    mechanism: str
    altered: str
    actual: str = "-"
    basis: str = "-"


# Ditto marks are written out, and cells that slid into a neighbouring row are put back.
_TABLE = """
 1 1.1 1974325  1 -     137 137 -      -    5
 1 1.2 1974325  1 -     137 -   -      GCD  6
 1 1.3 1593748  1 -     179 197 -      -    2
 1 2.1 1732956  5 O1xL3 139 139 -      -    3
 1 2.2 1374958  6 O1xL3 179 179 -      PTM  4
 2 1.1 1974325  2 -     137 137 -      GCD  5
 2 1.2 1974325  2 -     137 -   -      GCD  6
 2 1.3 1795326  2 -     179 197 -      -    1
 2 2.1 1732596  5 O1xL3 139 139 -      -    3
 2 2.2 1374958  6 -     179 179 -      PTM  4
 3 1.1 1932745  3 -     137 137 -      -    5
 3 1.2 153298   3 -     -   -   9{258} PCA  3
 3 1.3 1395748  3 -     179 197 -      -    2
 3 1.4 1395748  3 -     137 179 -      GCD  -
 3 2.1 1974325  4 O1xL3 137 173 -      -    6
 3 2.2 1795326  2 O1xL3 139 193 -      -    1
 4 1.1 1974325  4 -     137 173 -      PTM  6
 4 1.2 1795326  4 -     139 193 -      -    1
 4 1.3 1795326  4 -     139 139 -      GCD  3
 4 1.4 157496   4 -     -   -   9{456} PCA  4
 4 2.1 1932745  3 O1xL3 137 137 -      PTM  5
 4 2.2 1593748  1 O2xL3 179 197 -      PTM  2
 5 1.1 1732956  5 -     139 139 -      PTM  3
 5 1.2 153278   5 -     -   -   7{258} PCA  5
 5 1.3 1395748  5 -     179 179 -      GCD  4
 5 1.4 1395748  5 -     179 197 -      GCD  2
 5 2.1 1974325  4 O1xL3 137 173 -      PTM  6
 5 2.2 1795326  2 O1xL3 139 193 -      PTM  1
 6 1.1 1795326  6 -     139 139 -      GCD  3
 6 1.2 1795326  6 -     139 -   -      GCD  1
 6 1.3 157436   6 -     -   -   3{456} PCA  6
 6 1.4 1374958  6 -     179 170 -      -    4
 6 2.1 1932745  3 O1xL3 137 137 -      -    5
 6 2.2 1593748  1 O2xL3 179 197 -      PTM  2
 7 1.1 195738   7 -     -   -   -      -    7
 7 1.2 1597326  7 -     -   -   -      -    3
 7 1.3 1597326  7 -     -   -   -      GCD  1
 7 1.4 1593748  7 -     179 -   -      PGF  -
 7 2.1 1974325  1 O1xL2 -   -   -      GCD  5
 7 2.2 1974325  1 O1xL2 137 173 -      GCD  6
 7 2.3 1593748  1 O2xL3 179 197 -      PTM  2
 7 2.4 1374958  3 O1xL2 179 197 -      GCD  2
 7 2.5 1374958  3 O1xL2 179 179 -      -    -
 8 1.1 195376   8 -     -   -   7{369} PCA  8
 8 1.2 1597326  8 -     -   -   -      -    - 193 157
 8 1.3 1593748  8 -     179 179 -      -    4 193 157
 8 1.4 1593748  8 -     179 197 -      GCD  2 193 157
 8 2.1 1974325  4 O1xL3 137 173 -      PTM  6 173 193
 8 2.2 1932745  2 O1xL2 137 173 -      GCD  6 173 157
 8 2.3 1932745  2 -     -   -   -      -    5 137 157
 8 2.4 1795326  2 O1xL3 139 193 -      -    1 193 197
 8 2.5 1732926  4 O1xL3 139 193 -      -    1 193 179
 8 2.6 -        4 -     -   -   -      -    3 139 179
 9 1.1 1395748  9 -     179 -   -      PGF  -
 9 1.2 1374958  9 -     179 -   -      PGF  -
10 1.1 1795326 10 -     139 -   -      PGF  -
10 1.2 1732956 10 -     -   -   -      PGF  -
11 1.1 195748  11 -     -   -   2{789} PCA 11
11 1.2 195326  11 -     -   -   2{369} PCA 11
11 1.3 1597348 11 -     139 -   -      PGF  -
11 1.4 1593748 11 -     179 -   -      PGF  -
11 2.1 1597326 11 -     139 -   -      PGF  -
11 2.2 1593748 11 -     179 -   -      -    -
12 1.1 195748  12 -     -   -   4{789} PCA 12
12 1.2 195346  12 -     -   -   4{369} PCA 12
12 1.3 1597326 12 -     139 -   -      PGF  -
12 1.4 1593748 12 -     179 -   -      PGF  -
13 1.1 192356  13 -     -   -   5{369} PCA 13
14 1.1 194758  14 -     -   -   5{789} PCA 14
"""
TABLE = tuple(PrintedRow(*line.split()) for line in _TABLE.strip().splitlines())
