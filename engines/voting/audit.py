"""A pack's vote, joined by that of engines trained on the corpus itself."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import batched, tee

import numpy as np

from engines.protocol import Distributions
from engines.voting.prediction import BatchPrediction, Predictor, Query

_DOUBT = 0.025  # times the risk by the corpus's engines, is the least risk that a tag has
_FLOOR = 1e-7


class AuditVote:
    """The corpus's engines weigh in where they predict its tags much better than the pack does.

    A small lead is no reason, since they learn the corpus's repeated errors too. Without one, the
    pack's ranking stands, and the tags that only they doubt come after it.
    """

    label = "Audit"

    def __init__(self, pack: Predictor, own: Predictor, sample: Sequence[Query]) -> None:
        """`sample` holds fully tagged sentences, on which the two are compared."""
        self._pack = pack
        self._own = own
        self.tags = tuple(dict.fromkeys([*pack.tags, *own.tags]))
        self.device = pack.device
        misses = _misses(own, sample) / max(1, _misses(pack, sample))
        self.weight = float(np.clip(2 - 3 * misses, 0, 1))
        """From 0, where they miss two thirds as many tags as the pack, to 1, at one third."""

    @property
    def engines(self) -> tuple[str, ...]:
        return self._shown.engines

    @property
    def encoders(self) -> Mapping[str, str]:
        return self._shown.encoders

    @property
    def _shown(self) -> Predictor:
        return self._own if self.weight > 0.5 else self._pack

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        asked, for_pack, for_own = tee(batches, 3)
        predictions = self._pack.predict_batches(for_pack), self._own.predict_batches(for_own)
        for queries, by_pack, by_own in zip(asked, *predictions, strict=True):
            pack = self._widened(by_pack.combined, self._pack)
            own = self._widened(by_own.combined, self._own)
            combined = pack ** (1 - self.weight) * own**self.weight
            combined /= combined.sum(1, keepdims=True)
            self._add_doubts(combined, own, [tag for query in queries for tag in query.tags])
            shown = by_own if self._shown is self._own else by_pack
            # Negative ballots mean "no tag", and stay as they are.
            columns = np.array([*map(self.tags.index, self._shown.tags), -2, -1])
            yield replace(
                shown,
                ballots=columns[shown.ballots],
                combined=combined,
                majority=columns[shown.majority],
            )

    def _widened(self, probabilities: Distributions, predictor: Predictor) -> Distributions:
        """Return the rows with a column for each tag of either predictor."""
        wide = np.full((len(probabilities), len(self.tags)), _FLOOR, np.float32)
        wide[:, list(map(self.tags.index, predictor.tags))] += probabilities
        return wide

    def _add_doubts(
        self, combined: Distributions, own: Distributions, tags: Sequence[str | None]
    ) -> None:
        """Raise each tag's risk to a small share of its risk by the corpus's engines."""
        index: dict[str | None, int] = {tag: number for number, tag in enumerate(self.tags)}
        rows = np.flatnonzero([tag in index for tag in tags])
        columns = np.array([index[tag] for tag in tags if tag in index], np.intp)
        doubted = 1 - combined[rows, columns] < _DOUBT * (1 - own[rows, columns])
        rows, columns = rows[doubted], columns[doubted]
        combined[rows] = _DOUBT * own[rows]
        combined[rows, columns] += 1 - _DOUBT


def _misses(predictor: Predictor, sample: Sequence[Query]) -> int:
    batches = batched(sample, 100)
    voted = np.concatenate([p.combined.argmax(1) for p in predictor.predict_batches(batches)])
    tags = [tag for query in sample for tag in query.tags]
    return sum(predictor.tags[vote] != tag for vote, tag in zip(voted, tags, strict=True))
