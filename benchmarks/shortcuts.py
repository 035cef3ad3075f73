"""What speed costs in accuracy on Porttinari, against `annotate --exact`."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging import annotate, engine_pool
from annotator.workflow.tagging.layer_writer import own_values
from benchmarks.common import parser, scratch, show, write
from engines.registry import LIGHT


class Cell(NamedTuple):
    is_wrong: bool
    risk: float


Cells = dict[str, dict[tuple[int, int], Cell]]  # by layer, then sentence and word


def run(
    source: Path,
    gold: list[Sentence],
    choice: EngineChoice,
    all_layers: bool,
    ambiguous_only: bool = False,
) -> Cells:
    votes = source.with_name("votes")
    layers = None if all_layers else ("upos",)
    request = annotate.Request(
        [source], source.with_name("out"), None, choice, ambiguous_only, votes=votes, layers=layers
    )
    annotate.annotate(request, Monitor())
    known = list(map(own_values, gold))
    cells: Cells = defaultdict(dict)
    for record in map(json.loads, votes.read_bytes().splitlines()):
        place = record["sentence"] - 1, record["word"] - 1
        right = known[place[0]][place[1]]
        cells["upos"][place] = Cell(record["tag"] != right.tag, record["risk"])
        for layer, vote in record.get("layers", {}).items():
            if layer == "tree":
                is_wrong = (vote["head"], vote["deprel"]) != (right.head, right.relation)
            else:
                is_wrong = vote["value"] != (getattr(right, layer) or "_")
            cells[layer][place] = Cell(is_wrong, vote["risk"])
    return cells


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--split", default="test", choices=("dev", "test"))
    arguments = options.parse_args()
    gold = list(read_file(arguments.data / "porttinari" / f"{arguments.split}.conllu"))
    engine_pool.CASCADE_MIN_WORDS = 0  # the split is smaller than a job that takes the shortcuts
    with scratch() as folder:
        source = write(folder / "blank.conllu", gold, blank=True)
        exactly = cache(
            lambda engines, every: run(source, gold, EngineChoice(engines, exact=True), every)
        )
        for name, engines, all_layers, ambiguous_only in (
            ("default", None, False, False),
            ("--scope ambiguous", None, False, True),
            ("all layers", None, True, False),
            ("light engines", LIGHT, False, False),
            ("light engines, all layers", LIGHT, True, False),
        ):
            voted = run(source, gold, EngineChoice(engines), all_layers, ambiguous_only)
            for layer, fast in voted.items():
                exact = exactly(engines, all_layers)[layer]
                errors, risk = map(sum, zip(*fast.values(), strict=True))
                lost = errors - sum(exact[word].is_wrong for word in fast)
                show(f"{name}, {layer}: points lost", 100 * lost / len(fast), at_most=0.05)
                apart = 100 * abs(risk / errors - 1)
                show(f"{name}, {layer}: risks against errors, % apart", apart, at_most=25)


if __name__ == "__main__":
    main()
