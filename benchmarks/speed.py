"""`veredito annotate`, file to file, beside the peers on the same text.

The peers are timed in this process once they are loaded, on words already in memory. Veredito is
timed as a whole command, less the time that the same command takes on one sentence.
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import resources
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.workflow import packs
from annotator.workflow.crew import engines_for
from annotator.workflow.monitor import Monitor
from benchmarks.common import MAIN, parser, scratch, show, unseen, write
from engines.poll import NOT_ASKED, Query
from engines.registry import LIGHT, MULTILINGUAL_ENCODER
from engines.runtime import Runtime


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments: object) -> float:
    line = [sys.executable, str(MAIN), *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, capture_output=True))


def words(sentences: list[Sentence]) -> int:
    return sum(len(sentence.rows) for sentence in sentences)


def pipeline_pace(sentences: list[Sentence]) -> float:
    """At its best batch size, on every fifteenth sentence. Its head's weights are random."""
    import transformers

    transformers.logging.set_verbosity_error()
    tagger = transformers.pipeline("token-classification", MULTILINGUAL_ENCODER, device="cpu")
    sample = sentences[::15]
    texts = [sentence.text() for sentence in sample]
    tagger(texts[:4])
    return max(
        words(sample) / seconds(partial(tagger, texts, batch_size=size)) for size in (1, 4, 8, 16)
    )


def udpipe_pace(sentences: list[Sentence]) -> float:
    engine = packs.built_in().load_engine("udpipe", Runtime())
    forms = [tuple(sentence.forms) for sentence in sentences]
    return words(sentences) / seconds(lambda: engine.predict(forms))


def reached(sentences: list[Sentence], ambiguous_only: bool) -> float:
    """UDPipe is spared the same sentences, and is much quicker to ask."""
    pack, choice = packs.built_in(), packs.EngineChoice(LIGHT)
    queries = [Query(sentence.forms, [None] * len(sentence.rows)) for sentence in sentences]
    with engines_for(pack, choice, words(sentences), Monitor(), ambiguous_only) as engines:
        [poll] = engines.polls([queries])
    return float(100 * (poll.ballots != NOT_ASKED).all(1).mean())


def main() -> None:
    data = parser(__doc__).parse_args().data
    sentences = unseen(data)
    print(f"{words(sentences):,} words; {os.cpu_count()} cores; {MULTILINGUAL_ENCODER}")
    with scratch() as folder:
        text = write(folder / "text.conllu", sentences, blank=True)
        one = write(folder / "one.conllu", sentences[:1], blank=True)
        ten = write(folder / "ten.conllu", list(read_file(resources.SAMPLE))[:10])

        def pace(name: str, *options: str) -> float:
            start, whole = (
                command("annotate", f, "-o", folder / "out", *options) for f in (one, text)
            )
            show(f"{name}: start-up, seconds", start)
            show(f"{name}: words a second", words(sentences) / (whole - start))
            return words(sentences) / (whole - start)

        light = ("--engines", ",".join(LIGHT))
        show("--help, seconds", command("--help"), at_most=0.3)
        show(
            "ten sentences with the light engines, seconds",
            command("annotate", ten, "-o", folder / "out", *light),
            at_most=3,
        )
        ours = [
            pace("default pack"),
            pace("--scope ambiguous", "--scope", "ambiguous"),
            pace("light engines", *light),
        ]
        for name, narrow in (("default pack", False), ("--scope ambiguous", True)):
            show(f"{name}: % of words that reached the transformer", reached(sentences, narrow))
        pipeline, udpipe = pipeline_pace(sentences), udpipe_pace(sentences)
    show("transformers pipeline: words a second", pipeline)
    show("UDPipe 1 alone: words a second", udpipe)
    show("default pack against the pipeline", ours[0] / pipeline, 5)
    show("--scope ambiguous against the pipeline", ours[1] / pipeline, 8)
    show("light engines against UDPipe 1", ours[2] / udpipe, 1)


if __name__ == "__main__":
    main()
