"""Packs trained with the defaults in other languages, beside UDPipe 2's published figures."""

import time
from pathlib import Path

from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.training import evaluate, report, train
from benchmarks.accuracy import accuracies
from benchmarks.common import parser, scratch, show
from engines.registry import DEFAULT

_UDPIPE_2 = {"uyghur": 90.26, "kyrgyz": 91.66, "turkish": 95.22}  # UPOS, on gold words
_LFF_FEATURES = ("orthography", "affixes", "characters")


def compare(language: str, data: Path, folder: Path) -> None:
    treebank = data / language
    dev = treebank / "dev.conllu"
    engines = (*DEFAULT, "affixtag")
    request = train.Request(
        [treebank / "train.conllu"], folder / language, dev if dev.exists() else None, engines
    )
    start = time.perf_counter()
    pack = train.train(request, Monitor())
    show(f"{language}: minutes to train", (time.perf_counter() - start) / 60)
    figures = evaluate.evaluate(
        evaluate.Request([treebank / "test.conllu"], pack.folder), Monitor()
    )
    print(*report.heading(figures), sep="\n")
    for engine in figures["engines"]:
        scores = accuracies(figures, engine).items()
        print(report.voter_title(figures, engine), *(f"{name} {x:.2f}" for name, x in scores))
    for name, value in accuracies(figures).items():
        show(f"{language}: {name}", value, _UDPIPE_2[language] if name == "UPOS" else None)


def ablate(data: Path, folder: Path) -> None:
    """Train LFF-POS on tags alone, as its paper does, without each kind of feature in turn."""
    treebank = data / "indonesian"
    for without in ((), *((feature,) for feature in _LFF_FEATURES), _LFF_FEATURES):
        options = {"lff": {"side_weight": "0", **dict.fromkeys(without, "false")}}
        request = train.Request(
            [treebank / "train.conllu"],
            folder / "lff",
            engines=("lff",),
            options=options,
            replace=True,
        )
        pack = train.train(request, Monitor())
        test = evaluate.Request([treebank / "test.conllu"], pack.folder)
        scores = evaluate.evaluate(test, Monitor())["accuracy"]["lff"]
        for words in ("unseen", "all"):
            show(
                f"lff without {', '.join(without) or 'nothing'}: {words} words", 100 * scores[words]
            )


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--only", choices=(*_UDPIPE_2, "indonesian"), action="append")
    arguments = options.parse_args()
    with scratch() as folder:
        for language in arguments.only or (*_UDPIPE_2, "indonesian"):
            if language == "indonesian":
                ablate(arguments.data, folder)
            else:
                compare(language, arguments.data, folder)


if __name__ == "__main__":
    main()
