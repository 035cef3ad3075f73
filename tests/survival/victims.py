"""Work that goes on until it is killed, and jobs that fail.

`python -m tests.survival.victims ACTIVITY FOLDER` prints a line for each thing shown as saved.
"""

import faulthandler
import itertools
import signal
import sys
import time
from pathlib import Path

from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.jobs.worker import Worker
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project import export, importing, opening
from annotator.workflow.review.review import Review
from annotator.workflow.tagging.preannotate import preannotate
from annotator.workflow.team import returning
from tests import toy

TAGS = ("X", "SYM", "INTJ")
BULK = range(101, 601)  # word ids


def deciding(review, folder, turn):
    review.pick(101 + turn)
    review.choose(TAGS[turn % 3])


def bulk_editing(review, folder, turn):
    review.choose_for_all(BULK, TAGS[turn % 3])


def opening_files(review, folder, turn):
    importing._WORDS_PER_TRANSACTION = 200
    draft = toy.write(folder.parent / "draft", toy.conllu(150, seed=turn + 1))
    opening.open_paths([draft.replace(folder / f"{turn}.conllu")], Monitor())


def voting(review, folder, turn):
    choice = EngineChoice(method=("majority", "fitted")[turn % 2])
    preannotate(review.project.path, [1], choice, Monitor())


def merging(review, folder, turn):
    packet = Review(folder / "one.veredito-packet", [1])
    packet.choose_for_all([item.word_id for item in packet.items], TAGS[turn % 3])
    packet.close()
    returning.merge(review.project.path, [packet.project.path], Monitor())


def exporting(review, folder, turn):
    export.export(review.project.path, None, folder / "a.reviewed.conllu", Monitor())


def waiting_for_a_job(review, folder, turn):
    worker = Worker(hang)
    next(worker.messages(timeout=60))
    print(flush=True)
    time.sleep(60)


def hang(monitor):
    """It never reports again, and so never hears that it was cancelled."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # as native code does not hear it
    monitor.progress("Hanging", 0)
    time.sleep(60)


def crash(*_):
    faulthandler._sigsegv()  # ctypes would make an exception of it, on Windows


def blunder(*_):
    return {}["<b>key</b>"]


if __name__ == "__main__":
    activity = globals()[sys.argv[1]]
    folder = Path(sys.argv[2])
    review = Review(folder / "review.veredito", [1])
    print("ready", flush=True)
    for turn in itertools.count():
        activity(review, folder, turn)
        print(turn, flush=True)
