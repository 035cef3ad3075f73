"""The built-in pack in every layer: on news, on tweets, and on news in other letter cases."""

from collections.abc import Callable
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.training import report
from annotator.workflow.training.evaluate import Request, evaluate
from annotator.workflow.training.metrics import Report
from benchmarks.common import parser, scratch, show
from engines.registry import LIGHT
from engines.text.spelling import without_accents

_NEWS = {"ambiguous": 98.9, "UPOS": 99.25, "Lemmas": 99.4, "UFeats": 98.8, "LAS": 95.3}
_RESPELLINGS: dict[str, Callable[[str], str]] = {
    "capitals": str.upper,
    "Title Case": str.capitalize,
    "lower case": str.lower,
    "no accents": without_accents,
}


def respelled(source: Path, target: Path, change: Callable[[str], str]) -> Path:
    """Write a copy with each form changed. A name's lemma changes with it."""
    with target.open("wb") as stream:
        for sentence in read_file(source):
            cells = {}
            for word, (form, lemma) in enumerate(zip(sentence.forms, sentence.lemmas, strict=True)):
                cells[word, "FORM"] = change(form)
                if lemma == form != form.lower():
                    cells[word, "LEMMA"] = change(form)
            stream.write(sentence.patched(cells))
    return target


def accuracies(figures: Report, voter: str = "vote") -> dict[str, float]:
    tags = figures["accuracy"][voter]
    found = {"ambiguous": tags["ambiguous"], "UPOS": tags["all"]}
    for layer in figures["layers"].values():
        found |= layer["accuracy"].get(voter, {})
    return {name: 100 * value for name, value in found.items()}


def show_vote(text: str, figures: Report, targets: dict[str, float]) -> None:
    for name, value in accuracies(figures).items():
        show(f"{text}: {name}", value, targets.get(name))
    layers = {name: layer["calibration"] for name, layer in figures["layers"].items()}
    for name, sums in ({"upos": figures["calibration"]["all"]} | layers).items():
        expected = sums["expected"]
        errors = sums["errors"]
        title = f"{text}: {name}, risks ({expected:.0f}) against errors ({errors}), % apart"
        show(title, 100 * abs(expected / errors - 1), at_most=25)


def after_review(curve: list[Report], share: float) -> float:
    return next(100 * float(point["accuracy"]) for point in curve if point["share"] == share)


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--split", default="test", choices=("dev", "test"))
    options.add_argument("--pack", type=Path, help="default: the built-in one")
    arguments = options.parse_args()
    news = arguments.data / "porttinari" / f"{arguments.split}.conllu"

    def run(gold: Path, engines: tuple[str, ...] | None = None) -> Report:
        words = news.with_name("ambiguous-words.txt")
        return evaluate(Request([gold], arguments.pack, EngineChoice(engines), words), Monitor())

    with scratch() as folder:
        full = run(news)
        print(*report.heading(full), sep="\n")
        for voter in (*full["engines"], "majority"):
            scores = accuracies(full, voter).items()
            print(report.voter_title(full, voter), *(f"{name} {x:.2f}" for name, x in scores))
        show_vote("news", full, _NEWS)
        for share in (0.02, 0.05):
            value = after_review(full["review"]["ambiguous"], share)
            show(f"news: ambiguous words after reviewing the riskiest {share:.0%}", value)
        for share, target in ((0.05, None), (0.1, 98.8), (0.2, None)):
            value = after_review(full["layers"]["tree"]["review"], share)
            show(f"news: LAS after reviewing the riskiest {share:.0%}", value, target)
        show_vote("light engines", run(news, LIGHT), {"UPOS": 98.8, "LAS": 93.6})
        show_vote("tweets", run(arguments.data / "dantestocks" / "dev.conllu"), {"UPOS": 97.3})
        for name, change in _RESPELLINGS.items():
            show_vote(name, run(respelled(news, folder / "respelled.conllu", change)), {"UPOS": 97})


if __name__ == "__main__":
    main()
