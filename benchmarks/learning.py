"""The tags that learning fixes and breaks, with the gold tags as the reviewer of the queue."""

import time
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.review.review import Review
from annotator.workflow.tagging import learning
from benchmarks.common import parser, scratch, show, stored_cells, voted_project, write

_REPORTS = (25, 50, 100, 300, 1_000)
_UPDATES = (*_REPORTS, 75, 150, 200, 450, 600, 800)


def measure(name: str, source: Path, folder: Path) -> None:
    sentences = list(read_file(source))
    gold = [tag for sentence in sentences for tag in sentence.tags]
    opened = voted_project(write(folder / name / "text.conllu", sentences, blank=True))
    review = Review(opened.project, opened.documents)
    voted = [cell.value for cell in stored_cells(review.project, opened.documents[0])]
    for decision in range(1, max(_REPORTS) + 1):
        word = review.project.words.get(review.word_id or 0)
        review.choose(sentences[(word.number or 0) - 1].tags[word.position - 1] or "X")
        if decision not in _UPDATES:
            continue
        start = time.perf_counter()
        learning.learn(opened.project, Monitor())
        seconds = time.perf_counter() - start
        review.refresh()
        if decision in _REPORTS:
            rows = zip(stored_cells(review.project, opened.documents[0]), voted, gold, strict=True)
            right = [(was == tag, c.value == tag) for c, was, tag in rows if not c.verdict]
            fixed, broken = right.count((False, True)), right.count((True, False))
            show(f"{name}, {decision} decisions: tags broken", broken)
            show(f"{name}, {decision} decisions: tags fixed", fixed, 3 * broken)
    show(f"{name}: last update, seconds", seconds, at_most=15)
    review.close()


def main() -> None:
    data = parser(__doc__).parse_args().data
    with scratch() as folder:
        measure("theses", data / "petrogold/dev.conllu", folder)
        measure("tweets", data / "dantestocks/dev.conllu", folder)


if __name__ == "__main__":
    main()
