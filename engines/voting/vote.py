"""Combining the engines' distributions into one tag and one calibrated distribution per word."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from engines.protocol import Distributions
from engines.voting.calibration import RiskModel

Indices = NDArray[np.intp]
Array = NDArray[np.float64]
Mask = NDArray[np.bool_]

ABSTAINED = -1

_FLOOR = 1e-6  # no engine can rule a tag out alone
_ENOUGH_WORDS = 2_000  # of each kind, to fit weights for it
_RIDGE = 4.0  # pulls the weights towards a plain geometric mean where evidence is scarce
_EASY_SAMPLE = 20  # one in this many of the words that all engines find easy stands for the rest


def ballot(distributions: Distributions) -> Indices:
    """Return each word's likeliest tag, or ABSTAINED where an engine has no preference."""
    undecided = distributions.max(1) == distributions.min(1)
    one_tag = distributions.shape[1] == 1
    return np.where(undecided & (not one_tag), ABSTAINED, distributions.argmax(1))


def majority(ballots: Indices, dev_accuracy: Sequence[float], tag_count: int) -> Indices:
    """Return the tag with most ballots (a column per engine). The best on dev breaks ties."""
    bonus = np.empty(len(dev_accuracy))
    bonus[np.argsort(dev_accuracy, kind="stable")[::-1]] = 0.5 ** np.arange(
        1, len(dev_accuracy) + 1
    )
    tally = np.zeros((len(ballots), tag_count + 2))  # negative ballots fall past the tags
    for engine, cast in enumerate(ballots.T):
        tally[np.arange(len(ballots)), cast] += 1 + bonus[engine]
    winners: Indices = tally[:, :tag_count].argmax(1)
    return winners


@dataclass(frozen=True)
class FittedVote:
    """A product of the engines' distributions, each raised to a weight of zero or more.

    Engines that know spelling are strong on other words than engines that know context, so the
    ambiguous words have weights of their own.
    """

    weights: Array  # a row for the other words, and one for the ambiguous
    risks: RiskModel | None = None

    @classmethod
    def fit(
        cls,
        held_out: Sequence[Distributions],
        gold: Indices,
        ambiguous: Mask,
        signs: Array | None = None,
    ) -> Self:
        """Fit on the engines' predictions for words that none of them was trained on.

        With those words' `signs` of unfamiliarity, risks are corrected by such signs.
        """
        apart = min(ambiguous.sum(), (~ambiguous).sum()) >= _ENOUGH_WORDS
        groups = (~ambiguous, ambiguous) if apart else (np.ones_like(ambiguous),)
        rows = [_fit([p[group] for p in held_out], gold[group]) for group in groups]
        vote = cls(np.array([rows[0], rows[-1]]))
        if signs is None:
            return vote
        combined = vote.combine(held_out, ambiguous).astype(float)
        wrong = combined.argmax(1) != gold
        return cls(vote.weights, RiskModel.fit(1 - combined.max(1), signs, wrong))

    def combine(
        self, distributions: Sequence[Distributions], ambiguous: Mask, signs: Array | None = None
    ) -> Distributions:
        weights = self.weights[ambiguous.astype(int)].astype(np.float32)
        logs = (np.log(p + _FLOOR) * weights[:, [n]] for n, p in enumerate(distributions))
        combined = softmax(sum(logs, np.zeros((1, 1)))).astype(np.float32)
        return self.risks.adjust(combined, signs) if self.risks and signs is not None else combined


def _fit(held_out: Sequence[Distributions], gold: Indices) -> Array:
    easy = np.min([p[np.arange(len(gold)), gold] for p in held_out], axis=0) > 0.99
    sample = ~easy | (np.cumsum(easy) % _EASY_SAMPLE == 1)
    stands_for = np.where(easy, easy.sum() / max(1, (easy & sample).sum()), 1)[sample]
    evidence = _log_probabilities([p[sample] for p in held_out])
    plain = np.full(len(held_out), 1 / len(held_out))
    weights = fit_weights(evidence, gold[sample], stands_for, plain)
    return weights * _inverse_temperature(evidence @ weights, gold[sample], stands_for)


def _log_probabilities(distributions: Sequence[Distributions]) -> Array:
    """Return log-probabilities by word, tag and engine."""
    evidence: Array = np.log(np.stack(distributions, axis=-1).astype(float) + _FLOOR)
    return evidence


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(1, keepdims=True))
    probabilities: Array = raised / raised.sum(1, keepdims=True)
    return probabilities


def fit_weights(evidence: Array, gold: Indices, counts: Array, plain: Array) -> Array:
    """Fit by Newton's method, from the `plain` weights, holding those that reach zero there."""
    words = np.arange(len(gold))
    engines = evidence.shape[2]

    def loss(weights: Array) -> float:
        surprise = -np.log(softmax(evidence @ weights)[words, gold] + 1e-300)
        return float(counts @ surprise + _RIDGE / 2 * ((weights - plain) ** 2).sum())

    weights = plain
    best = loss(plain)
    for _ in range(30):
        p = softmax(evidence @ weights)
        mean = np.einsum("wt,wte->we", p, evidence)
        gradient = counts @ (mean - evidence[words, gold]) + _RIDGE * (weights - plain)
        spread = (evidence - mean[:, None]) * np.sqrt(p * counts[:, None])[..., None]
        hessian = np.tensordot(spread, spread, ((0, 1), (0, 1))) + _RIDGE * np.eye(engines)
        free = (weights > 0) | (gradient < 0)
        step = np.zeros(engines)
        step[free] = np.linalg.solve(hessian[np.ix_(free, free)], gradient[free])
        trials = (np.maximum(weights - step / 2**halving, 0) for halving in range(12))
        improved = next(((w, value) for w in trials if (value := loss(w)) < best - 1e-4), None)
        if improved is None:
            break
        weights, best = improved
    return weights


def _inverse_temperature(scores: Array, gold: Indices, counts: Array) -> float:
    """Return the factor on the scores at which the vote expects as many errors as it makes.

    Half an error is added, so that a small, perfectly tagged sample does not promise perfection.
    """
    errors = counts @ (scores.argmax(1) != gold) + 0.5
    low = 0.25
    high = 4.0
    for _ in range(14):
        middle = (low * high) ** 0.5
        expected = counts @ (1 - softmax(scores * middle).max(1))
        low, high = (middle, high) if expected > errors else (low, middle)
    return float((low * high) ** 0.5)
