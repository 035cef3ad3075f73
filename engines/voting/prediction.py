"""The input and output of a vote."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engines.layers.resolver import Analysis
from engines.layers.scores import Known
from engines.layers.vote import Ballots
from engines.protocol import AffixEvidence, Distributions
from engines.voting.vote import Indices

NOT_ASKED = -2  # as a ballot, beside vote.ABSTAINED


class Query(NamedTuple):
    """A sentence to vote on."""

    forms: Sequence[str]
    tags: Sequence[str | None]  # that it came with
    known: Sequence[Known] = ()  # the values that stay, and around which the others are filled
    tokens: Sequence[tuple[int, int, str]] = ()  # multiword: first and last word's ID, and form


class Task(NamedTuple):
    """What is wanted of a vote, besides tags."""

    layers: tuple[str, ...] = ()  # other than UPOS
    method: str = "fitted"  # of choosing the tags, which the other layers follow
    keeps_scores: bool = False  # so that sentences can be ranked again later


class LayerPrediction(NamedTuple):
    """The vote on one sentence, in the layers of the task."""

    analysis: Analysis
    engines: tuple[str, ...]  # that cast the ballots
    ballots: Ballots
    scores: bytes  # its encoded `SentenceScores`, if they are kept


@dataclass(frozen=True)
class BatchPrediction:
    """A row per word in each. Tags are indices into the predictor's tags."""

    engines: tuple[str, ...]
    ballots: Indices  # a column per engine
    combined: Distributions  # calibrated
    majority: Indices
    affixes: Sequence[AffixEvidence | None] = ()  # if an engine that weighs them ran
    layers: Sequence[LayerPrediction] = ()  # one for each sentence, if the task has layers

    def choice(self, method: str) -> Indices:
        return self.majority if method == "majority" else self.combined.argmax(1)


class Predictor(Protocol):
    """Anything that votes on batches of sentences."""

    @property
    def label(self) -> str: ...

    @property
    def tags(self) -> tuple[str, ...]: ...

    @property
    def engines(self) -> tuple[str, ...]: ...

    @property
    def encoders(self) -> Mapping[str, str]:
        """Return the name of the encoder of each engine that has one."""

    @property
    def device(self) -> str: ...

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        """Yield a prediction for each batch, in order. It may read some batches ahead."""
