"""Concepts, tactics and the guide on a space that does not fit in memory, beside those of the whole space."""

import pytest

import statefold
from support.commands import run
from support.server import serving

GAME = "connect-four-4x4"
API = f"/api/games/{GAME}"
LAST_STEP = 21
LITTLE = "4MB"


@pytest.fixture(scope="module")
def cut_home(tmp_path_factory):
    return tmp_path_factory.mktemp("cut") / "home"


@pytest.fixture(scope="module")
def cut(cut_home):
    with serving(cut_home, STATEFOLD_MAX_MEMORY=LITTLE) as running:
        assert running.compute(game=GAME, study={"kind": "guide"})["state"] == "done"
        yield running.client


@pytest.fixture(scope="module")
def guide(cut):
    return cut.get(f"{API}/guide").raise_for_status().json()


@pytest.fixture(scope="module")
def whole(server):
    assert server.compute(game=GAME, study={"kind": "tactics", "scope": "made"})["state"] == "done"
    return server.client


@pytest.mark.thorough
def test_the_guides_estimates_are_near_the_exact_scores(guide, whole):
    estimated = [each for each in guide["labels"] if each["report"]["estimated"] and each["report"]["concepts"]]
    assert len(estimated) >= 4
    for chapter in estimated:
        report = chapter["report"]
        body = {"concepts": [each["concept"] for each in report["concepts"]]}
        gallery = {"step": LAST_STEP, "scope": "made", "where": chapter["gallery"]["where"]}
        exact = whole.post(f"{API}/concepts/scores", params=gallery, json=body).json()
        assert not exact["estimated"]
        assert report["roots"] == pytest.approx(exact["roots"], rel=0.02)
        assert report["others"] == pytest.approx(exact["others"], rel=0.15)
        assert report["recall"] == pytest.approx(exact["recall"], abs=0.06)
        assert report["precision"] == pytest.approx(exact["precision"], abs=0.2)


def test_a_sample_never_calls_a_concept_exact(guide):
    report = guide["labels"][0]["report"]
    assert (report["precision"], report["recall"], report["verdict"]) == (1, 1, "close")
    assert "estimates" in report["summary"]
    assert all(each["estimated"] for each in report["concepts"])


def test_the_guide_has_tactics_and_openings_but_no_offence(cut, guide, whole):
    exact = whole.get(f"{API}/tactics", params={"step": LAST_STEP, "scope": "made"}).json()
    assert (guide["tactics"]["estimated"], exact["estimated"]) == (True, False)
    assert guide["tactics"]["groups"] == pytest.approx(exact["groups"], rel=0.02)
    assert guide["tactics"]["tactics"][0]["estimated"]
    assert [opening["action"]["value"] for opening in guide["openings"]] == ["draw", "draw"]
    assert guide["lookaheads"] == guide["traps"] == []
    refusal = cut.get(f"{API}/offence", params={"at": guide["start"]["notation"]}).json()
    assert refusal["error"]["code"] == "needs-smaller-space"


@pytest.mark.thorough
@pytest.mark.usefixtures("cut")
def test_the_commands_mark_estimates_and_more_memory_gives_exact_scores(cut_home):
    def printed(memory, *arguments):
        done = run(*arguments, STATEFOLD_HOME=str(cut_home), STATEFOLD_MAX_MEMORY=memory)
        assert done.returncode == 0, done.stderr
        return done.stdout

    concepts = ("concepts", GAME, "--where", "label=avoidance.forced.first.1")
    assert "estimated from a sample" in printed(LITTLE, *concepts)
    assert "estimated from a sample" in printed(LITTLE, "tactics", GAME, "--made")
    assert "estimated" not in printed("1GB", *concepts)


@pytest.mark.thorough
def test_a_cut_space_that_is_smaller_than_a_sample_is_scored_exactly(tmp_path, monkeypatch):
    expected = statefold.fold("tic-tac-toe").concepts()
    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path))
    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", "60KB")
    assert statefold.fold("tic-tac-toe").concepts() == expected


def test_the_guide_says_that_it_estimates_and_plays_a_game_without_a_strategy(cut, guide):
    assert guide["estimated"]
    assert all(rule["estimated"] for rule in guide["who_wins"])
    assert guide["best_game"]["ending"] == "The game ends in a draw."
    tutorials = cut.get(f"{API}/guide/tutorials").raise_for_status().json()
    assert (tutorials["tutorials"], tutorials["absences"]) == ([], [guide["why_no_strategy"]])
    assert "does not fit in memory" in guide["why_no_strategy"]
