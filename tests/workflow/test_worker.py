import subprocess
import sys
import time
from pathlib import Path

import psutil

from annotator.workflow.review import Review
from tests import toy

DECIDE_FOREVER = """
import sys
from pathlib import Path
from annotator.workflow.review import Review
review = Review(Path(sys.argv[1]), [1])
while True:
    word = review.word_id
    review.choose("X")
    print(word, flush=True)
"""
START_A_JOB = """
import time
from annotator.workflow.worker import Worker
from tests.toy import sleep_deafly
worker = Worker(sleep_deafly)
print(flush=True)
time.sleep(60)
"""


def start(code, *arguments):
    line = [sys.executable, "-c", code, *map(str, arguments)]
    return psutil.Popen(line, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True)


def test_a_kill_loses_no_decision_that_was_shown_as_made(review_of, tmp_path):
    path = review_of(toy.write(tmp_path / "a.conllu", toy.conllu(200))).project.path
    with start(DECIDE_FOREVER, path) as process:
        shown = [int(process.stdout.readline()) for _ in range(30)]
        time.sleep(0.013)
        process.kill()
        shown += map(int, process.stdout)
    review = Review(path, [1])
    assert {word.tag for word in review.project.words.by_id(shown).values()} == {"X"}
    assert review.word_id >= max(shown)  # work resumes where it stopped
    review.close()


def test_a_job_ends_when_the_window_is_killed():
    with start(START_A_JOB) as window:
        window.stdout.readline()
        jobs = window.children()
        window.kill()
    deadline = time.monotonic() + 20
    while any(map(is_alive, jobs)):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert jobs


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
