"""Which sentences the quick engines can settle without the slow ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engines.poll import Query
from engines.protocol import Distributions
from engines.vote import Indices, Mask

SLOW = frozenset({"udpipe", "bertimbau", "bert-bilstm", "affixtag"})

_MOST_RISK = 0.019  # of any word: below what is queued
_MEAN_RISK = 0.006  # over a sentence's words


@dataclass(frozen=True)
class Shortcut:
    ambiguous_only: bool = False  # no other word matters

    def settled(
        self,
        queries: Sequence[Query],
        tags: tuple[str, ...],
        ballots: Indices,
        combined: Distributions,
        ambiguous: Mask,
    ) -> Mask:
        """For each sentence: no word is disputed, risky, or differs from the tag it came with."""
        best, risk = combined.argmax(1), 1 - combined.max(1)
        own = (tag for query in queries for tag in query.tags)
        doubted = [
            tag not in (None, tags[top]) for tag, top in zip(own, best.tolist(), strict=True)
        ]
        disputed = ((ballots >= 0) & (ballots != best[:, None])).any(1)
        matters = ambiguous if self.ambiguous_only else np.ones_like(ambiguous)
        sentence = np.repeat(np.arange(len(queries)), [len(query.forms) for query in queries])

        def total(values: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.bincount(sentence[matters], values[matters], len(queries)).astype(float)

        troubled = total(disputed | doubted | (risk > _MOST_RISK))
        settled: Mask = (troubled == 0) & (total(risk) <= _MEAN_RISK * total(matters))
        return settled
