"""Results, the queue and saved work, on both kinds of database."""

import filecmp
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import statefold
from statefold.engine.folding.language import Recipe
from statefold.errors import BusyError
from statefold.progress import silent
from statefold.storage.foldings import FoldingSpec
from statefold.storage.jobs.claims import JobClaims
from statefold.storage.jobs.lanes import Lanes
from statefold.storage.jobs.queue import Queue, Request, resolve_request
from statefold.storage.saved.documents import ConflictError, SavedDocuments
from statefold.storage.saved.kinds import SavedConcept
from statefold.storage.studies import Studies
from support.databases import Store
from support.release import RELEASES

TTT = resolve_request(Request("tic-tac-toe"))
SIZES = [765, 591, 292, 255, 156, 112, 72, 39, 25, 1]


def rewritten(change):
    def damage(store):
        which = "draft = (SELECT id FROM drafts WHERE result = :key) AND number = 1"
        ((data,),) = store.sql(f"SELECT data FROM chunks WHERE {which}", key=TTT.key)
        store.sql(f"UPDATE chunks SET data = :data WHERE {which}", data=change(data), key=TTT.key)

    return damage


def flipped(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        rewritten(flipped),
        rewritten(lambda data: data[:-9]),
        rewritten(lambda data: b""),
        lambda store: store.sql("DELETE FROM chunks WHERE number = 2"),
        lambda store: store.sql("UPDATE chunks SET number = 999 WHERE number = 1"),
        lambda store: store.sql("UPDATE chunks SET bits = bits - 1"),
        lambda store: store.sql("DELETE FROM labels WHERE number = 3"),
        lambda store: store.sql("UPDATE results SET outline = '{}'"),
    ],
    ids=["flipped", "cut short", "emptied", "missing", "out of order", "width", "a label missing", "outline"],
)
def test_a_damaged_result_is_never_served_and_is_computed_again(store, damage):
    with store.library() as library:
        library.fold(TTT)
        for copy in (store.home / "copies").iterdir():
            copy.unlink()
        damage(store)
        assert library.open(TTT) is None
        library.fold(TTT)
        assert [step.positions for step in library.open(TTT).steps()] == SIZES


@pytest.mark.parametrize("change", [flipped, lambda data: data[:100], lambda data: b""])
def test_a_damaged_copy_is_restored_from_the_database(store, change):
    with store.library() as library:
        library.fold(TTT)
        copy = store.home / "copies" / TTT.key
        whole = copy.read_bytes()
        copy.write_bytes(change(whole))
        assert [step.positions for step in library.open(TTT).steps()] == SIZES
        assert copy.read_bytes() == whole


def test_the_cache_drops_what_was_used_longest_ago_and_never_work(store):
    lose, pong = resolve_request(Request("lose-tic-tac-toe")), resolve_request(Request("pong-hau-ki"))
    with store.library() as library:
        SavedDocuments(library.database).save("recipe", Recipe(name="mine"))
        for subject in (TTT, lose):
            library.fold(subject)
        both = sum(each.bytes for each in library.results.listing())
    (stray := store.home / "copies/left.part").write_bytes(b"by a process that was killed")
    os.utime(stray, (0, 0))
    with store.library(max_cache=both) as library:
        library.open(TTT)
        library.fold(pong)
        assert list(map(library.has, (TTT, lose, pong))) == [True, False, True]
        assert {path.name for path in stray.parent.iterdir()} == {each.key for each in library.results.listing()}
    with store.library(max_cache=0) as library:
        library.fold(lose)
        assert list(map(library.has, (TTT, lose, pong))) == [False, True, False]
        assert list(SavedDocuments(library.database).listing("recipe")) == ["mine"]


def test_what_people_are_reading_outlasts_recipes_that_were_tried_once(store):
    def tried(number):
        return FoldingSpec(TTT.classes, Recipe(name="r", patterns={"p": {"collapse": "mark", "label": f"P{number}"}}))

    with store.library() as library:
        Studies(library, TTT, library.fold(TTT), silent).offence(0)
        library.fold(tried(0))
    with store.library() as server:
        server.open(TTT)
        size = sum(each.bytes for each in server.results.listing())
    with store.library(max_cache=size + 1_000) as worker:
        worker.fold(tried(1))
        assert list(map(worker.has, (TTT, tried(0), tried(1)))) == [True, False, True]
        assert Studies(worker, TTT, worker.open(TTT), None).offence(0).chances.any()


def test_a_space_that_is_pushed_out_while_it_is_folded_is_stored_again(store):
    pushed_out, deadline = [], time.monotonic() + 60
    with store.library() as library, store.library() as other:

        def push_out(stage, *_):
            while stage == "storing" and not pushed_out and time.monotonic() < deadline:
                pushed_out.extend(each.key for each in other.results.trim(0))
                time.sleep(0.01)

        library.fold(TTT, push_out)
        assert pushed_out == [TTT.space_key]
        assert [step.positions for step in other.open(TTT).steps()] == SIZES


def test_a_job_is_claimed_once_and_the_queue_has_an_end(store):
    with store.library(max_jobs=2) as library, ThreadPoolExecutor(8) as threads:
        queue = Queue(library)
        (shared,) = {job.id for job in threads.map(queue.ask, [Request("tic-tac-toe")] * 8)}
        alone = queue.ask(Request("pong-hau-ki")).id
        with pytest.raises(BusyError):
            queue.ask(Request("lose-tic-tac-toe"))
        workers = JobClaims(library.database)
        claims = list(filter(None, threads.map(lambda _: workers.take(Lanes()), range(8))))
        assert sorted(claim.job for claim in claims) == sorted([shared, alone])
        assert workers.report(claims[0], detail="A step's name may hold \0 or \ud800.")
        assert queue.stop(claims[0].job).state == "cancelled"
        assert not workers.report(claims[0])


def test_of_several_saves_over_one_revision_one_is_made(store):
    with store.library() as library, ThreadPoolExecutor(8) as threads:
        shelf = SavedDocuments(library.database)
        first = shelf.save("recipe", Recipe(name="shared"))
        saves = [
            threads.submit(shelf.save, "recipe", Recipe(name=f"v{i}"), replacing=("shared", first.revision))
            for i in range(8)
        ]
        assert sorted(isinstance(save.exception(), ConflictError) for save in saves) == [False] + [True] * 7
        assert len(shelf.listing("recipe")) == 1


def works(store):
    return sorted(store.sql("SELECT * FROM works"))


def test_a_backup_carries_all_work_to_postgresql_and_back(tmp_path, postgres):
    first, second, third = Store(tmp_path / "a"), Store(tmp_path / "b", postgres.new_database()), Store(tmp_path / "c")
    with first.library() as library:
        SavedDocuments(library.database).save("recipe", Recipe(name="mühle"))
        SavedDocuments(library.database).save(
            "concept", SavedConcept(name="二 / 😀", note="'; --\n", signs=[{"lines": ["mm."]}])
        )
    for source, target in ((first, second), (second, third)):
        assert source.run("backup", tmp_path / "backup.json").returncode == 0
        assert target.run("restore", tmp_path / "backup.json").stdout.startswith("Added 2,")
    assert works(third) == works(second) == works(first)


def test_restoring_is_all_or_nothing(store, tmp_path):
    def restore(*entries, options=()):
        listed = [{"kind": "recipe", "name": each["name"], "document": each} for each in entries]
        (tmp_path / "b.json").write_text(json.dumps({"statefold": "backup", "works": listed}), "utf-16")
        return store.run("restore", tmp_path / "b.json", *options)

    restore({"name": "old"})
    before, other = works(store), {"name": "old", "patterns": {"p": {"collapse": "mark", "label": "P"}}}
    for entry, words in ((other, "the recipe 'old'"), ({"name": "bad", "stepz": []}, "stepz")):
        refused = restore({"name": "new"}, entry)
        assert (refused.returncode, words in refused.stderr, works(store)) == (2, True, before)
    assert restore({"name": "new"}, other, options=["--on-conflict", "replace"]).stdout.startswith(
        "Added 1, replaced 1"
    )


def test_a_backup_overwrites_no_other_file_and_half_of_one_is_refused(tmp_path):
    store = Store(tmp_path / "home")
    (tmp_path / "notes.json").write_text('{"statefold": "backup", "works": [')
    for command, words in (("backup", "is not a backup"), ("restore", "line 1: this is not a whole backup")):
        refused = store.run(command, tmp_path / "notes.json")
        assert (refused.returncode, words in refused.stderr) == (2, True)
    assert (tmp_path / "notes.json").read_text().endswith("[")


def test_an_empty_database_does_not_wipe_a_backup(tmp_path):
    backup = shutil.copy(RELEASES / "0.1.0/backup.json", tmp_path)
    assert Store(tmp_path / "mistyped").run("backup", backup).returncode == 2
    assert filecmp.cmp(backup, RELEASES / "0.1.0/backup.json", shallow=False)


def test_a_result_with_no_local_copies_is_not_computed_again(tmp_path, monkeypatch):
    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path))
    statefold.fold("tic-tac-toe")
    shutil.rmtree(tmp_path / "copies")
    stages = set()
    folding = statefold.fold("tic-tac-toe", progress=lambda stage, *_: stages.add(stage))
    assert [step.positions for step in folding.steps] == SIZES
    assert not stages & {"folding", "storing"}
