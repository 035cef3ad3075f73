"""The most frequent tag of each word: the first baseline of Lopes and colleagues (2023)."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, Self

import numpy as np

from engines.packs.storage import read_json, write_json
from engines.protocol import Distributions, Forms, NoOptions, TrainingData
from engines.runtime import Runtime
from engines.text.forms import key
from engines.text.lexicon import Lexicon, count_tags


class Frequency:
    """Abstains unless the top tag was seen three times, and over twice as often as the next."""

    Config: ClassVar[type[NoOptions]] = NoOptions

    def __init__(self, tags: tuple[str, ...], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._row = {form: row for row, form in enumerate(lexicon)}
        rows = [[counts.get(tag, 0) for tag in tags] for counts in lexicon.values()]
        table = np.array([*rows, [1] * len(tags)], np.float32)
        self._table: Distributions = table / table.sum(1, keepdims=True)

    @classmethod
    def train(cls, data: TrainingData, config: NoOptions) -> Self:
        lexicon = count_tags(data.examples)
        return cls(data.tags, {w: counts for w, counts in lexicon.items() if _is_clear(counts)})

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, read_json(folder / "counts.json"))

    def save(self, folder: Path) -> None:
        write_json(folder / "counts.json", self._lexicon)

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        return self._table[[self._row.get(key(f), -1) for forms in sentences for f in forms]]


def _is_clear(counts: dict[str, int]) -> bool:
    first, second, *_ = [*sorted(counts.values(), reverse=True), 0]
    return first >= 3 and second < first / 2
