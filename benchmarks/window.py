"""The real window on a large project, made of copies of real text."""

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from annotator import tune_process
from annotator.corpus.sentence import Sentence
from annotator.store.records import Layer
from annotator.ui.window import MainWindow
from annotator.workflow import packs
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project import export
from annotator.workflow.review.precedents import precedents
from annotator.workflow.schedule import JobKind
from annotator.workflow.tagging.reranking import rerank_all
from benchmarks.common import parser, scratch, show, unseen, words, write


class Bench:
    def __init__(self) -> None:
        self.window = MainWindow()
        gc.freeze()
        self.window.show()
        self.stall = 0.0

    def timed(self, work: Callable[[], object]) -> float:
        """Return the seconds until the result is painted."""
        start = time.perf_counter()
        work()
        QApplication.processEvents()
        return time.perf_counter() - start

    def job(
        self,
        start: Callable[[], object],
        meanwhile: Callable[[], object] = lambda: None,
        every: int = 200,
    ) -> float:
        """Return the seconds that a job takes. Call `meanwhile` `every` so many milliseconds."""
        loop = QEventLoop()
        pulse = QTimer(interval=5)
        keys = QTimer(interval=every)
        began = last = time.perf_counter()

        def beat() -> None:
            nonlocal last
            self.stall = max(self.stall, time.perf_counter() - last)
            last = time.perf_counter()
            if not self.window.session.jobs.running.keys() - {
                JobKind.BACKING_UP,
                JobKind.VALIDATING,
            }:
                loop.quit()

        pulse.timeout.connect(beat)
        keys.timeout.connect(meanwhile)
        start()
        pulse.start()
        keys.start()
        loop.exec()
        return time.perf_counter() - began


_PATTERN = "pattern { V [upos=VERB]; N [upos=PRON]; N < V } without { N [form=se] }"
_START = """
from PySide6.QtWidgets import QApplication
from annotator.store.records import Layer
from annotator.ui.window import MainWindow
import os
application, window = QApplication([]), MainWindow()
window.show()
application.processEvents()
os._exit(0)
"""


def measure(source: Path, layers: Sequence[Layer]) -> None:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", _START], check=True, capture_output=True)
    show("start to a painted window, seconds", time.perf_counter() - start, at_most=1.5)
    bench = Bench()
    window = bench.window
    session = bench.window.session
    window.reviewing.set_learning(False)
    show("first import, seconds", bench.job(lambda: window.files.open([source])), at_most=15)
    packs.save_choice(session.review.project, EngineChoice(("markov", "distilled")))
    for layer in layers:
        session.review.add_layer(layer)
    presses: list[float] = []
    every = max(200, session.review.totals().words // 5_000)  # some 400 presses, at any size

    def press() -> None:
        if session.review.items:
            presses.append(1000 * bench.timed(window.reviewing.confirm))

    show(
        "voting with markov and distilled, seconds",
        bench.job(window.engines.preannotate, press, every),
    )
    show(
        f"key press while engines run, ms at the 99th percentile of {len(presses)}",
        np.percentile(presses, 99),
        at_most=50,
    )
    session.open(None)
    show("reopening, seconds", bench.job(lambda: window.files.open([source])), at_most=2)
    review = session.review
    queue = window.tabs.queue
    show("narrowing the queue, ms", 1000 * bench.timed(queue.ambiguous_only.click), at_most=200)
    show(
        "widening the queue to all words, ms",
        1000 * bench.timed(queue.ambiguous_only.click),
        at_most=200,
    )
    queue.order.setCurrentText("By word")
    show(
        "grouping it by word, ms",
        1000 * bench.timed(lambda: queue.order.activated.emit(0)),
        at_most=200,
    )
    for layer in layers:
        switching = bench.timed(partial(window.show_layer, layer))
        show(f"going to the queue of {layer}, ms", 1000 * switching, at_most=200)
        presses.clear()
        for _ in range(200):
            press()
        show(
            f"{layer}: key press, ms at the 99th percentile", np.percentile(presses, 99), at_most=50
        )
    window.show_layer(Layer.UPOS)
    session.jobs.stop(JobKind.VALIDATING)
    for name, target in (("its first time", None), ("again", 1)):
        taken = bench.job(partial(window.tabs.look_up, _PATTERN))
        show(f"a pattern, {name}, seconds", taken, at_most=target)
    show(
        "concordance of que, ms", 1000 * bench.job(partial(window.tabs.look_up, "que")), at_most=300
    )
    ids = window.tabs.concordance.list.word_ids[:10_000]
    show(
        f"bulk edit of {len(ids):,} words, seconds",
        bench.timed(lambda: review.choose_for_all(ids, "PRON")),
        at_most=1,
    )
    show(
        "precedents among them, ms",
        1000
        * bench.timed(lambda: [*precedents(review.project, review.project.words.get(ids[0]), {})]),
        at_most=200,
    )
    show("its undo, seconds", bench.timed(window.reviewing.undo), at_most=1)
    session.jobs.stop(JobKind.LEARNING)
    stale = review.project.scores.count_stale()
    ranking = JobKind.LEARNING, "", rerank_all, review.project.path
    show(
        f"ranking {stale:,} sentences again, in the background, seconds",
        bench.job(lambda: session.jobs.start(*ranking)),
    )
    arguments = export.export, review.project.path, None, source.with_name("out.conllu")
    show(
        "export, seconds",
        bench.job(lambda: session.jobs.start(JobKind.EXPORTING, "", *arguments)),
        at_most=5,
    )
    show("longest stall during a job, ms", 1000 * bench.stall, at_most=100)
    show(
        "memory of the window's process, MB", psutil.Process().memory_info().rss / 1e6, at_most=400
    )
    window.close()


def many(folder: Path, sentences: list[Sentence], count: int) -> None:
    folder.mkdir()
    for number in range(count):
        write(folder / f"{number}.conllu", sentences[number : number + 5], blank=True)
    bench = Bench()
    window = bench.window
    show(
        f"{count:,} small files: first import, seconds",
        bench.job(lambda: window.files.open([folder])),
    )
    show(
        f"{count:,} small files: reopening, seconds", bench.job(lambda: window.files.open([folder]))
    )
    arguments = (
        export.export,
        window.session.review.project.path,
        None,
        folder.with_name("exported"),
    )
    show(
        f"{count:,} small files: export, seconds",
        bench.job(lambda: window.session.jobs.start(JobKind.EXPORTING, "", *arguments)),
    )
    window.close()


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--files", type=int, help="also open and export this many small files")
    options.add_argument("--words", type=int, default=1_000_000)
    options.add_argument("--tags-only", action="store_true", help="vote on no other layer")
    arguments = options.parse_args()
    tune_process()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    sentences = unseen(arguments.data)
    copies = -(-arguments.words // words(sentences))
    print(f"{copies * words(sentences):,} words")
    with scratch() as folder:
        source = write(folder / "large.conllu", sentences, blank=True)
        source.write_bytes(source.read_bytes() * copies)
        if arguments.files:
            many(folder / "many", sentences, arguments.files)
        del sentences
        measure(source, [] if arguments.tags_only else list(Layer)[1:])
    application.quit()


if __name__ == "__main__":
    main()
