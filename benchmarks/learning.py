"""Learning tweets' conventions from 1,000 decisions, with the gold tags as the reviewer."""

import time
from itertools import islice

from annotator.corpus.reader import read_file
from annotator.store.project import Project
from annotator.store.repositories.queue import QueueFilter
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.opening import open_paths
from annotator.workflow.review.review import Review
from annotator.workflow.tagging import learning
from annotator.workflow.tagging.preannotate import preannotate
from benchmarks.common import parser, scratch, show, write

_DECISIONS = 1_000


def accuracy(project: Project, document: int, gold: list[list[str | None]]) -> float:
    tagged = (
        words for page in project.sentences.pages(document) for words in project.words.of(page)
    )
    right = [
        w.tag == tag
        for words, tags in zip(tagged, gold, strict=True)
        for w, tag in zip(words, tags, strict=True)
    ]
    return 100 * sum(right) / len(right)


def main() -> None:
    data = parser(__doc__).parse_args().data
    texts = {
        "reviewed": list(islice(read_file(data / "dantestocks/train.conllu"), 1000)),
        "tweets": list(read_file(data / "dantestocks/dev.conllu")),
        "news": list(read_file(data / "porttinari/test.conllu")),
    }
    with scratch() as folder:
        # All three are in the project, but only the first is ever shown to the reviewer.
        opened = open_paths(
            [write(folder / f"{name}.conllu", s, blank=True) for name, s in texts.items()],
            Monitor(),
        )
        ids = dict(zip(texts, opened.documents, strict=True))
        gold = {
            name: [sentence.tags for sentence in sentences] for name, sentences in texts.items()
        }
        preannotate(opened.project, opened.documents, EngineChoice(), Monitor())
        review = Review(opened.project, [ids["reviewed"]])
        review.set_filter(QueueFilter(review.opened, all_words=True))
        before = {name: accuracy(review.project, ids[name], gold[name]) for name in texts}
        slowest = 0.0
        for decision in range(1, _DECISIONS + 1):
            word = review.project.words.get(review.word_id or 0)
            review.choose(gold["reviewed"][(word.number or 0) - 1][word.position - 1] or "X")
            if decision % learning.INTERVAL == 0:
                start = time.perf_counter()
                learning.learn(opened.project, Monitor())
                slowest = max(slowest, time.perf_counter() - start)
                review.refresh()
        after = {name: accuracy(review.project, ids[name], gold[name]) for name in texts}
        review.close()
    show("other tweets, before", before["tweets"])
    show("other tweets, after", after["tweets"], 96)
    show("the reviewed tweets, after", after["reviewed"])
    show("news, points lost", before["news"] - after["news"], at_most=0.1)
    show("slowest update, seconds", slowest, at_most=15)


if __name__ == "__main__":
    main()
