"""`veredito annotate` on the CPU, file to file, beside the peers on the same text.

Veredito is timed as a whole command, less the time that the same command takes on one sentence.
All take turns, and each one's best round counts, so that a machine's slow spells favour none.
"""

import os
from collections import defaultdict
from functools import partial

import resources
from annotator.corpus.reader import read_file
from benchmarks import peers
from benchmarks.common import parser, scratch, show, unseen, words, write
from engines.registry import MULTILINGUAL_ENCODER

_LIGHT = ("--engines", "light")
_ALL = ("--layers", "all")
_PIPELINE = "transformers pipeline"
_SORTED = "sorted XLM-R tagger"
_PARSER = "UDPipe 1 with its parser"
_OURS: dict[
    str, tuple[tuple[str, ...], dict[str, float]]
] = {  # each with its switches, and its target against each peer
    "default pack": ((), {_PIPELINE: 10, _SORTED: 1}),
    "--scope ambiguous": (("--scope", "ambiguous"), {_PIPELINE: 16, _SORTED: 1}),
    "all layers": (_ALL, {_PIPELINE: 6}),
    "light engines": (_LIGHT, {"UDPipe 1": 1.3}),
    "light engines, all layers": ((*_LIGHT, *_ALL), {_PARSER: 1.3}),
}


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--rounds", type=int, default=3)
    arguments = options.parse_args()
    sentences = unseen(arguments.data)
    print(f"{words(sentences):,} words; {os.cpu_count()} cores; {MULTILINGUAL_ENCODER}")
    with scratch() as folder:
        text = write(folder / "text.conllu", sentences, blank=True)
        one = write(folder / "one.conllu", sentences[:1], blank=True)
        ten = write(folder / "ten.conllu", list(read_file(resources.SAMPLE))[:10])
        annotate = partial(peers.command, "annotate", "-o", folder / "out", "--device", "cpu")
        gold = list(read_file(arguments.data / "porttinari/train.conllu"))[:1500]
        udpipe = partial(peers.udpipe, text, folder / "out", words(sentences))
        theirs = {
            _PIPELINE: peers.pipeline(MULTILINGUAL_ENCODER, "cpu", sentences[::20], (1, 4, 16)),
            _SORTED: peers.sorted_tagger(MULTILINGUAL_ENCODER, sentences[::8]),
            "UDPipe 1": udpipe(),
            _PARSER: udpipe(peers.udpipe_with_parser(gold, folder / "model.udpipe")),
        }
        taken: defaultdict[object, list[float]] = defaultdict(list)
        for _ in range(arguments.rounds):
            taken["help"].append(peers.command("--help"))
            taken["ten"].append(annotate(ten, *_LIGHT))
            for name, (switches, _targets) in _OURS.items():
                for source in (one, text):
                    taken[name, source].append(annotate(source, *switches))
            for peer, pace_of in theirs.items():
                taken[peer].append(pace_of())
        show("--help, seconds", min(taken["help"]), at_most=0.3)
        show("ten sentences with the light engines, seconds", min(taken["ten"]), at_most=3)
        for peer in theirs:
            show(f"{peer}: words a second", max(taken[peer]))
            show(f"{peer}: in its slowest round", min(taken[peer]))
        for name, (_, targets) in _OURS.items():
            start = min(taken[name, one])
            pace = words(sentences) / (min(taken[name, text]) - start)
            show(f"{name}: start-up, seconds", start)
            show(f"{name}: words a second", pace)
            for peer, target in targets.items():
                show(f"{name}: against {peer}", pace / max(taken[peer]), target)
        for name, narrow in (("default pack", False), ("--scope ambiguous", True)):
            share = peers.reached(sentences, narrow)
            show(f"{name}: % of words that reached the transformer", share)


if __name__ == "__main__":
    main()
