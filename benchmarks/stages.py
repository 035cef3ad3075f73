"""What each stage of `annotate` costs on one core, and the pace that this allows on 16.

The serial stages run in the one process that reads and writes. The others run in every process.
"""

import pickle
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

from annotator import tune_process
from annotator.corpus.reader import read_file
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.file_writer import Numbered, Outcome, Scope, tag_batch, write_file
from annotator.workflow.tagging.input_checks import check_input
from annotator.workflow.tagging.voting import batches_of
from benchmarks.common import parser, scratch, show, unseen, words, write
from engines.registry import LIGHT
from engines.voting.cascade import Cascade
from engines.voting.ensemble import Ensemble

_CORES = 16


class Costs(dict[str, float]):
    """Microseconds a word, by stage."""

    def __init__(self, count: int) -> None:
        self._count = count

    def measure[T](self, name: str, work: Callable[[], T]) -> T:
        start = time.perf_counter()
        result = work()
        self[name] = 1e6 * (time.perf_counter() - start) / self._count
        show(f"{name}: µs a word", self[name])
        return result


def measure(source: Path, text: Path, count: int) -> None:
    pack = packs.built_in()
    serial, shared, plain = Costs(count), Costs(count), Costs(count)
    choice = packs.EngineChoice(LIGHT, "cpu")
    runtime = packs.runtime_for(choice, threads=1)
    fetch = partial(packs.fetch, choice=choice, monitor=Monitor())
    ensemble = Ensemble(pack, LIGHT, runtime, print, fetch, Cascade(for_queue=False))
    scope = Scope(frozenset(pack.manifest.ambiguous), False, False, False, "fitted", ("upos",), {})

    def read() -> list[bytes]:
        numbered = (Numbered("a", *pair) for pair in enumerate(read_file(source), 1))
        return [*map(pickle.dumps, batches_of(numbered, lambda each: len(each.sentence.rows)))]

    def written() -> object:
        parts = (part for result in results for part in pickle.loads(result))
        return [*write_file(parts, scope, Outcome(), BytesIO(), BytesIO())]

    checked = partial(check_input, source, read_file(source), pack)
    serial.measure("checking the input, before any engine starts", checked)
    sent = serial.measure("reading and sending", read)
    batches = shared.measure("receiving and parsing", lambda: [*map(pickle.loads, sent)])
    tag_batch(scope, ensemble, batches[0])  # fits the vote
    results = shared.measure(
        "light engines, vote and patching",
        lambda: [pickle.dumps(tag_batch(scope, ensemble, batch)) for batch in batches],
    )
    serial.measure("receiving and writing", written)
    pieces = word_pieces()
    forms = [tuple(each.sentence.forms) for batch in batches for each in batch]
    shared.measure("the encoder's tokenizer", lambda: [*map(pieces, forms)])
    options = raw_text.SplitOptions()
    pack.tokenizer()  # reads the vocabulary
    laying_out = partial(raw_text.paragraphs_of, raw_text.read(text), pack, options)
    plain.measure("plain text: finding paragraphs, which is serial", laying_out)
    splitting = partial(raw_text.tokenize, text, text.with_suffix(".out"), pack, options, Monitor())
    plain.measure("plain text: all of splitting", splitting)
    alone, whole = plain.values()
    check, *streamed = serial.values()
    cost = check + max(sum(streamed), sum(shared.values()) / (_CORES - 1))
    total = sum(serial.values()) + sum(shared.values())
    show("serial share, %", 100 * sum(serial.values()) / total)
    show(f"CoNLL-U on {_CORES} cores, by these costs: words a second", 1e6 / cost, 100_000)
    show("plain text, likewise", 1e6 / (cost + alone + (whole - alone) / (_CORES - 1)), 100_000)


def word_pieces() -> Callable[[tuple[str, ...]], object]:
    from engines.neural.encoder import Encoder

    source = packs.built_in().manifest.engines["bertimbau"].encoder
    assert source
    return Encoder(source, {}).pieces.of


def main() -> None:
    sentences = unseen(parser(__doc__).parse_args().data)
    tune_process()
    with scratch() as folder:
        text = folder / "text.txt"
        text.write_text("\n\n".join(sentence.text() for sentence in sentences), "utf-8")
        measure(write(folder / "text.conllu", sentences, blank=True), text, words(sentences))


if __name__ == "__main__":
    main()
