"""The built-in pack on Porttinari's test split."""

from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.training import report
from annotator.workflow.training.evaluate import Request, evaluate
from annotator.workflow.training.metrics import Report
from benchmarks.common import parser, scratch, show
from engines.registry import LIGHT

_ENGINE_TARGETS = {"markov": 92, "udpipe": 96, "lff": 97, "bertimbau": 98.2}


def main() -> None:
    folder = parser(__doc__).parse_args().data / "porttinari"

    def run(engines: tuple[str, ...] | None) -> Report:
        words = folder / "ambiguous-words.txt"
        with scratch():
            return evaluate(
                Request([folder / "test.conllu"], None, EngineChoice(engines), words), Monitor()
            )

    full = run(None)
    light = run(LIGHT)
    print(*report.heading(full), sep="\n")
    scores = {
        name: {part: 100 * v for part, v in s.items()} for name, s in full["accuracy"].items()
    }
    for name in (*full["engines"], "majority"):
        show(f"{name}, ambiguous words", scores[name]["ambiguous"], _ENGINE_TARGETS.get(name))
        show(f"{name}, all words", scores[name]["all"])
    best = max(scores[name]["ambiguous"] for name in full["engines"])
    show("vote, ambiguous words", scores["vote"]["ambiguous"], 99.1)
    show("vote less its best engine, ambiguous words", scores["vote"]["ambiguous"] - best, 0)
    show("vote, all words", scores["vote"]["all"], 99.3)
    after = {point["share"]: 100 * point["accuracy"] for point in full["review"]["ambiguous"]}
    show("ambiguous words after reviewing the riskiest 2%", after[0.02], 99.6)
    show("ambiguous words after reviewing the riskiest 5%", after[0.05], 99.8)
    expected, errors = (full["calibration"]["all"][name] for name in ("expected", "errors"))
    gap = 100 * abs(expected / errors - 1)
    show(f"sum of risks ({expected:.0f}) against errors ({errors}), % apart", gap, at_most=20)
    show("light engines, ambiguous words", 100 * light["accuracy"]["vote"]["ambiguous"], 97.7)
    show("light engines, all words", 100 * light["accuracy"]["vote"]["all"])


if __name__ == "__main__":
    main()
