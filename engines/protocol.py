"""What every engine is, and what it is given to learn from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from engines.layers.labels import Labels
from engines.packs.hub import EncoderSource
from engines.runtime import Runtime

if TYPE_CHECKING:
    from engines.layers.targets import LabelledSentence

Forms = tuple[str, ...]
Distributions = NDArray[np.float32]
"""A row per word, sentence after sentence, and a column per tag. A uniform row abstains."""

Scores = NDArray[np.float32]
"""A row per word. Its softmax over any set of columns is a distribution."""

Arc = tuple[int, str]
"""A word's HEAD and DEPREL."""

Report = Callable[[float], None]
"""Told the share of the work that is done. It may raise, to cancel."""

IMPOSSIBLE = -1e4  # as a score
MAX_ARC_LENGTH = 100  # in words, of an arc that engines score


@dataclass(frozen=True)
class Example:
    """A tagged sentence. A layer that it lacks is empty, and a cell that it lacks is None."""

    forms: Forms
    tags: tuple[str, ...]
    lemmas: tuple[str | None, ...] = ()
    feats: tuple[str, ...] = ()
    arcs: tuple[Arc | None, ...] = ()


@dataclass(frozen=True)
class TrainingData:
    """Everything that an engine is trained with."""

    examples: Sequence[Example]
    tags: tuple[str, ...]
    runtime: Runtime = field(default_factory=Runtime)
    encoder: EncoderSource | None = None
    silver: Sequence["LabelledSentence"] = ()  # by stronger engines, to be distilled
    contractions: Mapping[str, str] = field(default_factory=dict)  # "de o" is written "do"
    report: Report = lambda done: None
    labels: Labels = field(default_factory=Labels)
    respell: bool = False  # to simplify sentences, and learn from respelled copies too


@dataclass(frozen=True)
class NoOptions:
    """The configuration of an engine that has nothing to set."""


class Engine(Protocol):
    """A tagger. It keeps the words that it is given, and predicting changes nothing in it."""

    Config: ClassVar[type[Any]]  # a dataclass of options, all with defaults

    @classmethod
    def train(cls, data: TrainingData, config: Any) -> Self: ...

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self: ...

    def save(self, folder: Path) -> None: ...

    def predict(self, sentences: Sequence[Forms]) -> Distributions: ...


@dataclass(frozen=True)
class LayerScores:
    """One engine's scores for every layer. Those of a layer that it lacks have no columns."""

    tags: Distributions
    bundles: Scores
    scripts: Scores
    arcs: Scores  # by offset to the head, from -MAX_ARC_LENGTH; an offset of 0 is the root
    relations: Callable[[NDArray[np.intp], NDArray[np.intp]], Scores]  # of words and offsets


@runtime_checkable
class ScoresLayers(Protocol):
    layers: tuple[str, ...]  # that it knows, besides UPOS

    def score_layers(self, sentences: Sequence[Forms]) -> LayerScores: ...


@dataclass(frozen=True)
class AffixEvidence:
    """A word's weightiest affixes, and the share of the gate that went to affixes."""

    affixes: list[tuple[str, float]]
    share: float


@runtime_checkable
class ExplainsAffixes(Protocol):
    def explain(self, sentences: Sequence[Forms]) -> list[AffixEvidence]: ...


def one_hot(predicted: Sequence[str], tags: tuple[str, ...]) -> Distributions:
    """Return one-hot rows for tags that have no probabilities. An unknown tag abstains."""
    rows = np.vstack([np.eye(len(tags)), np.full(len(tags), 1 / len(tags))]).astype(np.float32)
    index = {tag: number for number, tag in enumerate(tags)}
    return rows[[index.get(tag, len(tags)) for tag in predicted]]
