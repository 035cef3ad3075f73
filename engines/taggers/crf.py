"""A linear-chain CRF on hand-made features, after the Nagamese tagging paper.

To the paper's features it adds a second word on each side, longer suffixes and word pairs.
"""

import locale
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
import pycrfsuite

from engines.packs.storage import native_path
from engines.protocol import Distributions, Forms, Report, TrainingData
from engines.runtime import Runtime
from engines.text.forms import shape
from engines.text.spelling import augmented


@dataclass(frozen=True)
class CrfConfig:
    iterations: int = 100
    l1: float = 0.08
    l2: float = 0.02


class Crf:
    Config: ClassVar[type[CrfConfig]] = CrfConfig

    def __init__(self, tags: tuple[str, ...], model: bytes) -> None:
        self._tags = tags
        self._model = model  # the tagger reads these bytes in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(model)
        self._labels = self._tagger.labels()

    @classmethod
    def train(cls, data: TrainingData, config: CrfConfig) -> Self:
        trainer = _Trainer(data.report, config.iterations)
        label = {tag: str(number) for number, tag in enumerate(data.tags)}
        for example in augmented(data.examples, data.respell):
            trainer.append(_features(example.forms), [label[tag] for tag in example.tags])
        trainer.set_params(
            {"c1": config.l1, "c2": config.l2, "max_iterations": max(1, config.iterations)}
        )
        with tempfile.TemporaryDirectory() as folder, native_path(Path(folder)) as name:
            model = Path(name, "model")
            trainer.train(str(model).encode(locale.getencoding()))  # as C's fopen reads it
            return cls(data.tags, model.read_bytes())

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, (folder / "model.crfsuite").read_bytes())

    def save(self, folder: Path) -> None:
        (folder / "model.crfsuite").write_bytes(self._model)

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        marginal = self._tagger.marginal
        labels = self._labels
        values: list[float] = []
        for forms in sentences:
            self._tagger.set(_features(forms))
            values += [marginal(label, word) for word in range(len(forms)) for label in labels]
        result = np.zeros((len(values) // len(labels), len(self._tags)), np.float32)
        result[:, [int(label) for label in labels]] = np.reshape(values, (-1, len(labels)))
        return result


class _Trainer(pycrfsuite.Trainer):  # type: ignore[misc]
    def __init__(self, report: Report, iterations: int) -> None:
        super().__init__(verbose=False)
        self._report = report
        self._iterations = max(1, iterations)

    def message(self, message: str) -> None:
        if self.logparser.feed(message) == "iteration":
            self._report(self.logparser.last_iteration["num"] / self._iterations)


def _features(forms: Forms) -> list[list[str]]:
    words = ["<s>", "<s>", *(form.lower() for form in forms), "</s>", "</s>"]
    capitals = ["-", *("X" if form[:1].isupper() else "x" for form in forms), "-"]
    rows = []
    for index, form in enumerate(forms):
        before2, before, word, after, after2 = words[index : index + 5]
        rows.append(
            [
                *_own_features(form),
                f"-2={before2}",
                f"-1={before}",
                f"+1={after}",
                f"+2={after2}",
                f"-1s={before[-3:]}",
                f"+1s={after[-3:]}",
                f"-1,0={before} {word}",
                f"0,+1={word} {after}",
                f"-1s,0={before[-2:]} {word}",
                f"0,+1s={word} {after[-2:]}",
                f"capitals={''.join(capitals[index : index + 3])}",
            ]
        )
    return rows


@lru_cache(maxsize=50_000)
def _own_features(form: str) -> tuple[str, ...]:
    word = form.lower()
    flags = {
        "bias": True,
        "lower": form.islower(),
        "upper": form.isupper(),
        "inner-capital": form[1:] != word[1:],
        "hyphen": "-" in form,
        "numeric": form.isnumeric(),
    }
    return (
        f"0={word}",
        f"shape={shape(form)}",
        *(f"prefix={word[:n]}" for n in range(1, min(len(word), 3) + 1)),
        *(f"suffix={word[-n:]}" for n in range(1, min(len(word), 5) + 1)),
        *(name for name, holds in flags.items() if holds),
    )
