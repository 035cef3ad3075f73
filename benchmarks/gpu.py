"""`veredito annotate` on a CUDA card: its pace beside the pipeline, its tags beside the CPU's.

There is too little unseen text to time a card on, so more is made of halves of its sentences.
"""

import os
import random
import shutil
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.corpus.writer import from_tokens
from annotator.workflow import packs
from benchmarks import peers
from benchmarks.common import parser, scratch, show, unseen, words, write
from engines.registry import MULTILINGUAL_ENCODER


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
    transformers.set_seed(0)
    config = transformers.AutoConfig.from_pretrained(folder)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return str(folder)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--millions", type=float, nargs=2, default=(0.5, 4))
    options.add_argument(
        "--random-weights",
        metavar="FOLDER",
        type=Path,
        help="for a machine with no download: XLM-R's files, less its weights",
    )
    arguments = options.parse_args()
    sentences = unseen(arguments.data)
    with scratch() as folder:
        encoder = MULTILINGUAL_ENCODER
        out = folder / "out.conllu"
        if arguments.random_weights:
            encoder = stand_in(arguments.random_weights, folder / "hub")
        annotate = partial(peers.command, "annotate", "-o", out, "--device")
        taken = []
        for millions in arguments.millions:
            with (folder / "large.conllu").open("wb") as stream:
                stream.writelines(spliced(sentences, int(millions * 1e6)))
            taken.append(annotate("cuda", folder / "large.conllu"))
            show(f"{millions:g} million words, start-up included, seconds", taken[-1])
        pace = 1e6 * (arguments.millions[1] - arguments.millions[0]) / (taken[1] - taken[0])
        show("words a second, from the difference", pace, 100_000)
        peer = peers.pipeline(encoder, "cuda", sentences, (16, 64, 256))()
        show("transformers pipeline: words a second", peer)
        show("against the pipeline", pace / peer, 10)
        sample = list(islice(read_file(folder / "large.conllu"), 2000))
        show("% of words that reached the transformer", peers.reached(sample, False))

        text = write(folder / "text.conllu", sentences, blank=True)
        tags = []
        for device in ("cuda", "cpu"):
            annotate(device, text)
            tags.append([tag for sentence in read_file(out) for tag in sentence.tags])
        same = sum(a == b for a, b in zip(*tags, strict=True))
        show("% of tags that agree with the CPU's", 100 * same / words(sentences), 99.9)


if __name__ == "__main__":
    main()
