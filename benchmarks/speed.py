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
from engines.registry import LIGHT, MULTILINGUAL_ENCODER

_OURS = {
    "default pack": ((), "transformers pipeline", 5),
    "--scope ambiguous": (("--scope", "ambiguous"), "transformers pipeline", 8),
    "light engines": (("--engines", ",".join(LIGHT)), "UDPipe 1", 1),
}
_TURNS = {"transformers pipeline": 1, "UDPipe 1": 3}  # in a round; short runs vary more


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
        theirs = {
            "transformers pipeline": peers.pipeline(
                MULTILINGUAL_ENCODER, "cpu", sentences[::15], (1, 4, 8, 16)
            ),
            "UDPipe 1": peers.udpipe(text, folder / "out", words(sentences)),
        }
        taken: defaultdict[object, list[float]] = defaultdict(list)
        for _ in range(arguments.rounds):
            taken["help"].append(peers.command("--help"))
            taken["ten"].append(annotate(ten, *_OURS["light engines"][0]))
            for name, (switches, peer, _) in _OURS.items():
                for _ in range(_TURNS[peer]):
                    for source in (one, text):
                        taken[name, source].append(annotate(source, *switches))
                    taken[peer].append(theirs[peer]())
        show("--help, seconds", min(taken["help"]), at_most=0.3)
        show("ten sentences with the light engines, seconds", min(taken["ten"]), at_most=3)
        for peer in theirs:
            show(f"{peer}: words a second", max(taken[peer]))
            show(f"{peer}: in its slowest round", min(taken[peer]))
        for name, (_, peer, target) in _OURS.items():
            start = min(taken[name, one])
            pace = words(sentences) / (min(taken[name, text]) - start)
            show(f"{name}: start-up, seconds", start)
            show(f"{name}: words a second", pace)
            show(f"{name}: against {peer}", pace / max(taken[peer]), target)
        for name, narrow in (("default pack", False), ("--scope ambiguous", True)):
            share = peers.reached(sentences, narrow)
            show(f"{name}: % of words that reached the transformer", share)


if __name__ == "__main__":
    main()
