"""What learning fixes and breaks on PetroGold, with its gold as the reviewer of the queue."""

import time
from itertools import pairwise
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.store.cell import Word
from annotator.store.project import Project
from annotator.store.records import Layer
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.versions import column_values, is_same
from annotator.workflow.review.choices import Chooser
from annotator.workflow.review.review import Review
from annotator.workflow.tagging import learning
from annotator.workflow.tagging.layer_votes import OTHER_LAYERS
from annotator.workflow.tagging.reranking import rerank_stale
from benchmarks.common import parser, scratch, show, stored_cells, voted_project, write
from engines.layers import LAYERS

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


def measure_layers(source: Path, folder: Path) -> None:
    """Decide the riskiest cells of each other layer, and count what then changes by itself."""
    sentences = list(read_file(source))
    opened = voted_project(write(folder / "layers" / "text.conllu", sentences, blank=True), LAYERS)
    with Project(opened.project) as project:
        chooser = Chooser(project, None)

        def cells() -> dict[Layer, list[tuple[Word, str | None]]]:
            """Return each word with its gold value, by layer."""
            pages = project.sentences.pages(opened.documents[0])
            stored = [words for page in pages for words in project.words.of(page)]
            return {
                layer: [
                    pair
                    for words, gold in zip(stored, sentences, strict=True)
                    for pair in zip(
                        words, column_values(gold, layer, [w.uid for w in words]), strict=True
                    )
                ]
                for layer in OTHER_LAYERS
            }

        def compare(title: str, before: dict[Layer, list[tuple[Word, str | None]]]) -> None:
            for layer, now in cells().items():
                right = [
                    (is_same(was.value(layer), gold), is_same(word.value(layer), gold))
                    for (was, _), (word, gold) in zip(before[layer], now, strict=True)
                    if not word.cell(layer).verdict
                ]
                broken = right.count((True, False))
                show(f"{title}: {layer} cells broken", broken)
                show(f"{title}: {layer} cells fixed", right.count((False, True)), 3 * broken)

        for decided, total in pairwise((0, 100, 300)):
            before = cells()
            for layer, pairs in before.items():
                waiting = [pair for pair in pairs if not pair[0].cell(layer).verdict]
                waiting.sort(key=lambda pair: -(pair[0].cell(layer).risk or 0))
                choices = [(word, layer, gold or "_") for word, gold in waiting[: total - decided]]
                project.log.record("gold", chooser.changes(choices, "gold"))
            rerank_stale(project, Monitor())
            compare(f"{total} decisions a layer, ranking again", before)
            before = cells()
            learning.learn(opened.project, Monitor())
            compare(f"{total} decisions a layer, learning", before)


def main() -> None:
    data = parser(__doc__).parse_args().data
    with scratch() as folder:
        measure("theses", data / "petrogold/dev.conllu", folder)
        measure_layers(data / "petrogold/dev.conllu", folder)


if __name__ == "__main__":
    main()
