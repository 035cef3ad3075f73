"""The input and output of a vote."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from engines.protocol import AffixEvidence, Distributions
from engines.voting.vote import Indices

NOT_ASKED = -2  # as a ballot, beside vote.ABSTAINED


class Query(NamedTuple):
    """A sentence to vote on."""

    forms: Sequence[str]
    tags: Sequence[str | None]  # that it came with


@dataclass(frozen=True)
class BatchPrediction:
    """A row per word in each. Tags are indices into the predictor's tags."""

    engines: tuple[str, ...]
    ballots: Indices  # a column per engine
    combined: Distributions  # calibrated
    majority: Indices
    affixes: Sequence[AffixEvidence | None] = ()  # if an engine that weighs them ran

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
    def device(self) -> str: ...

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        """Yield a prediction for each batch, in order. It may read some batches ahead."""
