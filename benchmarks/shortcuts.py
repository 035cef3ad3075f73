"""What speed costs in accuracy on Porttinari, against `annotate --exact`."""

import json
from functools import cache
from pathlib import Path

from annotator.corpus.reader import read_file
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging import annotate, engine_pool
from benchmarks.common import parser, scratch, show, write
from engines.registry import LIGHT


def run(
    source: Path, gold: list[list[str | None]], choice: EngineChoice, ambiguous_only: bool = False
) -> dict[tuple[int, int], tuple[bool, float, bool]]:
    """Return for each word whether it is wrong, its risk, and if every engine was asked."""
    votes = source.with_name("votes")
    request = annotate.Request(
        [source], source.with_name("out"), None, choice, ambiguous_only, votes=votes
    )
    annotate.annotate(request, Monitor())
    records = map(json.loads, votes.read_bytes().splitlines())
    return {
        (r["sentence"], r["word"]): (
            r["tag"] != gold[r["sentence"] - 1][r["word"] - 1],
            r["risk"],
            "not_asked" not in r,
        )
        for r in records
    }


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--split", default="test", choices=("dev", "test"))
    arguments = options.parse_args()
    sentences = list(read_file(arguments.data / "porttinari" / f"{arguments.split}.conllu"))
    gold = [sentence.tags for sentence in sentences]
    engine_pool.CASCADE_MIN_WORDS = (
        0  # the split is smaller than a job that would take the shortcut
    )
    with scratch() as folder:
        source = write(folder / "blank.conllu", sentences, blank=True)
        exactly = cache(lambda engines: run(source, gold, EngineChoice(engines, exact=True)))
        for name, choice, ambiguous_only in (
            ("default", EngineChoice(), False),
            ("--scope ambiguous", EngineChoice(), True),
            ("--int8", EngineChoice(precision="int8"), False),
            ("light engines", EngineChoice(LIGHT), False),
        ):
            fast = run(source, gold, choice, ambiguous_only)
            exact = exactly(choice.engines)
            errors, risk, asked = map(sum, zip(*fast.values(), strict=True))
            lost = errors - sum(exact[word][0] for word in fast)
            show(f"{name}: points of accuracy lost", 100 * lost / len(fast), at_most=0.05)
            show(f"{name}: % of those words that every engine voted on", 100 * asked / len(fast))
            show(
                f"{name}: sum of risks against errors, % apart",
                100 * abs(risk / errors - 1),
                at_most=20,
            )


if __name__ == "__main__":
    main()
