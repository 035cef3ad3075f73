"""Veredito is killed at random moments. `--kills 200` makes a long run of it."""

import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil

from annotator.store.repositories.queue import QueueFilter
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.export import export
from annotator.workflow.tagging.preannotate import preannotate
from annotator.workflow.team import packets
from tests import toy
from tests.survival.victims import BULK, TAGS

ACTIVITIES = ("deciding", "bulk_editing", "opening_files", "voting", "merging", "exporting")


def pytest_generate_tests(metafunc):
    if "kill" in metafunc.fixturenames:
        kills = [(ACTIVITIES[n % 6], n) for n in range(metafunc.config.getoption("kills"))]
        metafunc.parametrize(("activity", "kill"), kills)


def start(activity, folder):
    line = [sys.executable, "-m", "tests.survival.victims", activity, str(folder)]
    process = psutil.Popen(line, cwd=toy.ROOT, stdout=subprocess.PIPE, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def test_a_kill_loses_nothing(activity, kill, worked, review_of, source, monitor):
    folder = source.parent
    path = worked.project.path
    original = source.read_bytes()
    if activity == "merging":
        for word in BULK[:40]:
            worked.pick(word)
            worked.flag("")
        request = packets.HandOut(["one"], folder, QueueFilter(states=["flagged"]))
        packets.hand_out(path, request, monitor)
    with start(activity, folder) as victim:
        time.sleep(random.Random(kill).uniform(0.02, 0.7))
        assert victim.poll() is None
        victim.kill()
        saved = len(victim.stdout.readlines())

    exported = folder / "a.reviewed.conllu"
    assert exported.exists() or not (activity == "exporting" and saved)
    if exported.exists():
        assert toy.cells(exported) == ["PART"] * 10 + toy.cells(source)[10:]
    review = review_of(folder)
    tags = [word.upos.chosen for word in toy.stored_words(review, 1)]
    assert tags[:10] == ["PART"] * 10 and source.read_bytes() == original
    # The step that was under way is there whole, or not at all.
    either = ({TAGS[(saved - 1) % 3] if saved else None}, {TAGS[saved % 3]})
    if activity == "deciding":
        assert tags[100 : 100 + saved] == [TAGS[turn % 3] for turn in range(saved)]
    elif activity == "bulk_editing":
        assert set(tags[100:600]) in either
    elif activity == "merging":
        assert set(tags[100:140]) in either
    sources = [file for file in folder.glob("*.conllu") if file != exported]
    assert review.totals().words == sum(len(toy.cells(file)) for file in sources)
    assert len(review.documents) == len(sources)

    preannotate(path, [1], EngineChoice(), monitor)
    export(path, [1], exported, monitor)
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        counted = connection.execute(
            "SELECT count(*), count(run_id), count(chosen) FROM words "
            "LEFT JOIN cells ON word_id = id AND layer = 'upos'"
        )
        totals = review.totals()
        assert (totals.words, totals.voted, totals.confirmed + totals.corrected) == next(counted)
    left = {file.suffix for file in folder.iterdir()}
    assert left <= {".conllu", ".veredito", ".veredito-packet", ".veredito-packet-journal"}


def test_a_job_ends_when_the_window_is_killed(worked, source, all_gone):
    with start("waiting_for_a_job", source.parent) as window:
        window.stdout.readline()
        jobs = window.children()
        window.kill()
    assert all_gone(jobs)
