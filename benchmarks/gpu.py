"""The whole check of a CUDA card: tests, fine-tuning, agreement with the CPU, and timings.

It is sized for ten minutes on a large card. There is too little unseen text to time a card on, so
more is made of halves of its sentences.
"""

import os
import random
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.corpus.writer import from_tokens
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from benchmarks import peers
from benchmarks.common import MAIN, UNSEEN, parser, scratch, show, unseen, words, write
from engines.packs.pack import Pack
from engines.registry import MULTILINGUAL_ENCODER

_SHAPE = "encoder"  # in a prepared folder: XLM-R's files, less its weights
_BRIEFLY = {
    "cuda": [],
    "cpu": [
        f"--set={engine}.{option}"
        for engine in ("distilled", "bertimbau")
        for option in ("epochs=1", "least_updates=1")
    ],
}


def spliced(sentences: list[Sentence], count: int) -> Iterator[bytes]:
    """Return about `count` words, with no sentence twice."""
    chance = random.Random(0)
    seen = set()
    tokens = [list(sentence.tokens()) for sentence in sentences]
    while count > 0:
        first, second = chance.sample(tokens, 2)
        joined = first[: len(first) // 2 + 1] + second[len(second) // 2 + 1 :]
        forms = tuple(word for _, parts, _ in joined for word in parts)
        if forms not in seen:
            seen.add(forms)
            count -= len(forms)
            yield from_tokens(joined).encode()


def stand_in(shape: Path, cache: Path) -> str:
    """Put an encoder with random weights where the built-in pack looks for its own."""
    os.environ |= {"HF_HUB_CACHE": str(cache), "HF_HUB_OFFLINE": "1"}
    import transformers

    source = packs.built_in().manifest.engines["bertimbau"].encoder
    assert source and source.revision
    folder = cache / f"models--{source.name.replace('/', '--')}" / "snapshots" / source.revision
    shutil.copytree(shape, folder)
    for name in {*source.files} - {path.name for path in shape.iterdir()}:
        (folder / name).touch()
    transformers.set_seed(0)
    config = transformers.AutoConfig.from_pretrained(folder)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def prepare(data: Path, folder: Path) -> None:
    """Copy all that the check reads to one small folder, but for the encoder's weights."""
    for name in (*UNSEEN, "porttinari/dev"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(data / f"{name}.conllu", folder / f"{name}.conllu")
    source = packs.built_in().manifest.engines["bertimbau"].encoder
    assert source
    packs.download(source, Monitor())
    (folder / _SHAPE).mkdir(exist_ok=True)
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        shutil.copyfile((source.folder() or Path()) / name, folder / _SHAPE / name)


def run_tests() -> None:
    options = "--noconftest", "-o", "addopts=", "-q", "-p", "no:cacheprovider"
    command = [sys.executable, "-m", "pytest", *options, "tests/engines/neural/test_gpu.py"]
    show("pytest's exit status", subprocess.call(command, cwd=MAIN.parent), at_most=0)


def compare(name: str, text: Path, device: str, *switches: object) -> None:
    """Fill every layer on the device, and in full precision on the CPU."""
    filled = []
    for choice in ((device,), ("cpu", "--exact")):
        out = text.with_name("out.conllu")
        peers.command(
            "annotate", text, "-o", out, "--layers", "all", *switches, "--device", *choice
        )
        filled.append(list(read_file(out)))
    for column in ("UPOS", "LEMMA", "FEATS", "HEAD", "DEPREL"):
        cells = ([cell for sentence in own for cell in sentence.column(column)] for own in filled)
        same = sum(a == b for a, b in zip(*cells, strict=True))
        show(
            f"{name}: % of {column} that agree with the CPU's", 100 * same / words(filled[0]), 99.5
        )


def fine_tune(gold: Path, encoder: str, device: str, folder: Path) -> Path:
    options = "--engines", "markov,distilled,bertimbau", "--set", "bertimbau.encoder=tuned"
    places = gold, "-o", folder / "tuned", "--encoder", encoder, "--device", device
    show("fine-tuning, seconds", peers.command("train", *places, *options, *_BRIEFLY[device]))
    scores = Pack.open(folder / "tuned").manifest.engines["bertimbau"].scores
    show("fine-tuned: % of held-out tags right", 100 * scores.all, 70)
    return folder / "tuned"


def time_annotate(
    sentences: list[Sentence], sizes: Sequence[int], folder: Path, *switches: str
) -> float:
    """Return words a second, from the difference between a small job and a large one."""
    taken = []
    for size in sizes:
        with (folder / "large.conllu").open("wb") as stream:
            stream.writelines(spliced(sentences, size))
        paths = folder / "large.conllu", "-o", folder / "out.conllu"
        taken.append(peers.command("annotate", *paths, *switches))
        show(f"{size:,} words, {' '.join(switches)}, start-up included: seconds", taken[-1])
    return (sizes[1] - sizes[0]) / (taken[1] - taken[0])


def main() -> None:
    options = parser(__doc__)
    options.add_argument(
        "--prepare",
        metavar="FOLDER",
        type=Path,
        help="only write a DATA folder for a machine with no downloads, where XLM-R's shape gets "
        "random weights",
    )
    options.add_argument(
        "--device", choices=("cuda", "cpu"), default="cuda", help="cpu rehearses it, on little text"
    )
    arguments = options.parse_args()
    data, device = arguments.data, arguments.device
    if arguments.prepare:
        return prepare(data, arguments.prepare)
    sentences = unseen(data)
    share = 1 if device == "cuda" else 500
    run_tests()
    with scratch() as folder:
        encoder = MULTILINGUAL_ENCODER
        if (data / _SHAPE).is_dir():
            print("The encoder has XLM-R's shape, and random weights.")
            encoder = stand_in(data / _SHAPE, folder / "hub")
        sizes = [size // share for size in (400_000, 3_000_000)]
        pace = time_annotate(sentences, sizes, folder, "--device", device)
        show("tags: words a second", pace, 100_000)
        peer = peers.pipeline(encoder, device, sentences[:: 2 * share], (16, 64, 256))()
        show("transformers pipeline: words a second", peer)
        show("against the pipeline", pace / peer, 10)
        switches = "--device", device, "--layers", "all"
        pace = time_annotate(sentences, [size // 2 for size in sizes], folder, *switches)
        show("all layers: words a second", pace)
        text = write(folder / "text.conllu", sentences[:: 10 if share == 1 else 100], blank=True)
        compare("built-in pack", text, device)
        tuned = fine_tune(data / "porttinari/dev.conllu", encoder, device, folder)
        compare("fine-tuned pack", text, device, "--pack", tuned)
    return None


if __name__ == "__main__":
    main()
