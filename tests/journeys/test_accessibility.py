import pytest

from support.pages import assert_accessible
from support.server import packed

TTT = "/games/tic-tac-toe"
FIVE = "/games/five-mens-morris"
DRAFT = packed(b"""{"name": "a", "label": "A", "root": {"board": {"cells": "t????????"}}, "parents": {"p": {}},
    "moves": {"m": {"to": {"winner": "opponent"}}}, "collapse": {"absorb": ["m"]}}""")
PAGES = [
    "/",
    TTT,
    f"{TTT}?in=.........@9&at=X........&panels=on&compare=lose-tic-tac-toe&step=9",
    pytest.param(f"{TTT}?from=XOXO.....&at=XOXOX...O&step=3", marks=pytest.mark.thorough),
    f"{TTT}?step=99",
    f"{TTT}?recipe=appendix-a&edit=recipe&versus=default&tour=appendix-a&step=3",
    pytest.param(f"{TTT}?edit=library&step=8", marks=pytest.mark.thorough),
    f"{TTT}?edit=pattern&at=X........&step=7#draft={DRAFT}",
    "/games/pong-hau-ki?recipe=motion&at=BB.WW:b~3&step=3",
    pytest.param("/games/pong-hau-ki/gallery?recipe=motion&show=moves&step=4", marks=pytest.mark.thorough),
    f"{TTT}/gallery?scope=made&step=9",
    f"{TTT}/gallery?scope=made&label=draw-tree.1&judged=wrong&step=9",
    f"{TTT}/gallery?scope=made&show=tactics&tactic_rank=2&step=9",
    f"{TTT}?lookahead=1&at=X...O...X&step=5",
    f"{TTT}/guide",
    "/import",
    *(
        pytest.param(f"{TTT}/learners?learner={name}", marks=pytest.mark.thorough)
        for name in ("slim", "hoyle", "human")
    ),
    f"{TTT}/play?second=person&moves=b2,b3",
    pytest.param("/games/river-crossing/gallery?scope=made&pattern=goal&step=3", marks=pytest.mark.thorough),
    f"{FIVE}?stage=5v5&step=12",
    f"{FIVE}?pool=stage:5v5&by=boards&offset=40&step=12",
    f"{FIVE}?find=BBB&step=12",
    pytest.param(f"{FIVE}/gallery?split=depth&show=table&step=34", marks=pytest.mark.thorough),
    f"{FIVE}/gallery?split=depth,winner&show=chart&step=34",
]


@pytest.mark.thorough
@pytest.mark.parametrize("address", PAGES)
def test_no_axe_violations_and_no_sideways_scroll(visit, axe, address):
    assert_accessible(visit(address), axe)
