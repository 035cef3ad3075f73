"""The peers, and Veredito's command, each as a function that does the job once and is timed."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import resources
from annotator.corpus.sentence import Sentence
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging.engine_pool import engines_for
from benchmarks.common import MAIN, words
from engines.text.lexicon import listed
from engines.voting.cascade import Cascade
from engines.voting.prediction import Query

Pace = Callable[[], float]
"""Measures words a second."""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(*arguments: object) -> float:
    """Return the seconds that `veredito` takes. Each engine must have run."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, MAIN, *map(str, arguments)], capture_output=True)
    if done.returncode or b"cannot run" in done.stderr:
        raise SystemExit(done.stderr.decode())
    return time.perf_counter() - start


def pipeline(encoder: str, device: str, sample: list[Sentence], sizes: Sequence[int]) -> Pace:
    """Time the loaded pipeline on text in memory, at its best batch size, with a random head."""
    import transformers

    transformers.logging.set_verbosity_error()
    tagger = transformers.pipeline("token-classification", encoder, device=device)
    texts = [sentence.text() for sentence in sample]
    tagger(texts[: max(sizes)])
    best = min(sizes, key=lambda size: seconds(partial(tagger, texts, batch_size=size)))
    return lambda: words(sample) / seconds(partial(tagger, texts, batch_size=best))


def sorted_tagger(encoder: str, sample: list[Sentence]) -> Pace:
    """Time one loaded tagger in the CPU's best precision, on batches sorted by length."""
    import torch
    import transformers

    from engines.neural.device import has_fast_bfloat16

    kind = torch.bfloat16 if has_fast_bfloat16(torch.device("cpu")) else torch.float32
    tokenizer = transformers.AutoTokenizer.from_pretrained(encoder)
    model = transformers.AutoModelForTokenClassification.from_pretrained(encoder, dtype=kind).eval()

    @torch.inference_mode()
    def tag(size: int) -> None:
        texts = [sentence.text() for sentence in sample]
        pieces = sorted(tokenizer(texts, truncation=True)["input_ids"], key=len)
        for start in range(0, len(pieces), size):
            batch = tokenizer.pad({"input_ids": pieces[start : start + size]}, return_tensors="pt")
            model(**batch).logits.argmax(2).tolist()

    best = min((8, 16, 32), key=lambda size: seconds(partial(tag, size)))
    return lambda: words(sample) / seconds(partial(tag, best))


def udpipe_with_parser(gold: list[Sentence], target: Path) -> Path:
    """Train UDPipe 1's default tagger and parser for one pass, which is enough to time them."""
    from ufal import udpipe

    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText(b"".join(sentence.raw for sentence in gold).decode())
    sentences = udpipe.Sentences()
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.push_back(sentence)
    parts = "none", "iterations=1", "iterations=1"
    target.write_bytes(
        udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), *parts)
    )
    return target


def udpipe(source: Path, target: Path, count: int, parser: Path | None = None) -> Pace:
    """Time UDPipe's reader and writer, around the built-in pack's tagger or a whole model."""
    from ufal.udpipe import Model, Pipeline

    model = Model.load(str(parser or resources.PORTUGUESE_PACK / "udpipe" / "model.udpipe"))
    parsing = Pipeline.DEFAULT if parser else Pipeline.NONE

    def tag() -> None:
        steps = Pipeline(model, "conllu", Pipeline.DEFAULT, parsing, "conllu")
        if not target.write_text(steps.process(source.read_text("utf-8")), "utf-8"):
            raise SystemExit("UDPipe wrote nothing")

    return lambda: count / seconds(tag)


def reached(sentences: list[Sentence], ambiguous_only: bool) -> float:
    """Return the % of words that the transformer reads, which the quick engines alone decide."""
    pack = packs.built_in()
    queries = [Query(sentence.forms, [None] * len(sentence.rows)) for sentence in sentences]
    cascade = Cascade(ambiguous_only, for_queue=False)
    slow = cascade.slow_engines(pack.manifest.engines)
    quick = tuple(pack.manifest.engines.keys() - slow)
    with engines_for(pack, packs.EngineChoice(quick, "cpu"), 0, Monitor()) as engines:
        [prediction] = engines.predict_batches([queries])
    ambiguous = listed(set(pack.manifest.ambiguous), (query.forms for query in queries))
    mask = cascade.select_words(
        queries, quick, slow, engines.tags, prediction.ballots, prediction.combined, ambiguous
    )
    return float(100 * mask.read.mean())
