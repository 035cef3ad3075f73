"""How often a spot check's interval holds the truth, with the gold tags as the reviewer."""

from pathlib import Path

import numpy as np
from scipy.stats import beta

from annotator.corpus.reader import read_file
from annotator.workflow.project import access
from annotator.workflow.review import error_model
from annotator.workflow.review.error_model import BANDS, Bands
from annotator.workflow.review.spot_check import SAMPLE_SIZE
from benchmarks.common import parser, scratch, show, stored_cells, voted_project, write
from engines.voting.vote import Array

_REVIEWS = 200


def review(risks: Array, wrong: Array, later: Array, seed: int) -> tuple[bool, int]:
    """Draw and answer a sample, and then decide the words marked in `later`.

    Return whether the interval holds the number of errors left, and its width.
    """
    keys = error_model.sampling_keys(risks, np.random.default_rng(seed))
    drawn = np.zeros(len(risks))
    drawn[np.argsort(keys)[:SAMPLE_SIZE]] = 1
    decided = later * (1 - drawn)
    columns = np.ones(len(risks)), risks, drawn, drawn * wrong, decided, decided * wrong
    bands = error_model.band_of(risks)
    counts = Bands(*(np.bincount(bands, column, BANDS).astype(float) for column in columns))
    _, low, high = error_model.errors_left(counts)
    return bool(low <= (wrong * (1 - drawn - decided)).sum() <= high), high - low


def uniform_width(wrong: Array) -> float:
    """Return the median width of Clopper and Pearson's interval, from a uniform sample."""
    found = np.random.default_rng(0).binomial(SAMPLE_SIZE, wrong.mean(), _REVIEWS)
    low = np.nan_to_num(beta.ppf(0.025, found, SAMPLE_SIZE - found + 1))
    return float(np.median(beta.ppf(0.975, found + 1, SAMPLE_SIZE - found) - low) * len(wrong))


def measure(name: str, source: Path, folder: Path) -> None:
    sentences = list(read_file(source))
    opened = voted_project(write(folder / name / "text.conllu", sentences, blank=True))
    with access.connect(opened.project) as project:
        cells = stored_cells(project, opened.documents[0])
    gold = (tag for sentence in sentences for tag in sentence.tags)
    wrong = np.array([cell.value != tag for cell, tag in zip(cells, gold, strict=True)], float)
    risks = error_model.usable_risks([cell.risk for cell in cells])
    queued = np.array([cell.is_listed(False) for cell in cells])
    show(f"{name}: errors", wrong.sum())
    show(f"{name}: % of words in the queue", 100 * queued.mean())
    show(f"{name}: % of errors in the queue", 100 * wrong[queued].sum() / wrong.sum())
    nothing = np.zeros(len(cells))
    stages = {
        "before the queue": (risks, wrong, nothing),
        "drawn before, read after": (risks, wrong, queued.astype(float)),
        "after the queue": (risks[~queued], wrong[~queued], nothing[~queued]),
    }
    for stage, arrays in stages.items():
        held, widths = zip(*(review(*arrays, seed) for seed in range(_REVIEWS)), strict=True)
        show(f"{name}, {stage}: intervals that hold, of {_REVIEWS}", sum(held), 180)
        show(f"{name}, {stage}: median width", float(np.median(widths)))
        show(f"{name}, {stage}: width if uniform", uniform_width(arrays[1]))


def main() -> None:
    data = parser(__doc__).parse_args().data
    with scratch() as folder:
        measure("news", data / "porttinari/dev.conllu", folder)
        measure("tweets", data / "dantestocks/dev.conllu", folder)
        measure("theses", data / "petrogold/dev.conllu", folder)


if __name__ == "__main__":
    main()
