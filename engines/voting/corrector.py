"""A small model on top of the vote, which learns a project's conventions from its decisions.

It adds to the logarithm of the vote's probabilities a weight for each feature of a word. It needs
no engine and no encoder, so it trains and re-ranks in seconds, and it leaves alone words that are
like none that were decided.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engines.voting.features import Features
from engines.voting.vote import Array, Indices, softmax

_FOLDS = 4
_PENALTIES = (2.0, 0.1)
_THRESHOLDS = (0.95, 0.9)
_BOLD_THRESHOLDS = (0.7, 0.0)
_BOLD_FROM = 500  # words; fewer are all so risky that they say little about the others
_BOLD_SHARE = 0.5  # unless so many of them are fixed, by one plain convention
_ITERATIONS = 30
_NEVER = 2.0


class _Test(NamedTuple):
    """What the changes to held-out decisions must achieve."""

    fixes_per_break: int
    assumed_breaks: int  # added, so that a few lucky words prove nothing

    def is_passed(self, fixes: int, breaks: int) -> bool:
        return fixes >= self.fixes_per_break * (breaks + self.assumed_breaks)


# The decided words are the riskiest, and the others get several times fewer fixes per break.
_ON_ALL = _Test(15, 1)
# Decided words of which the vote was fairly sure are typical of the others.
_ON_TYPICAL = _Test(6, 4)
_TYPICAL_FROM = 0.9


class _Setting(NamedTuple):
    gain: int  # held-out fixes, less breaks
    log_likelihood: float
    penalty: float
    threshold: float


class Corrector:
    """Changes a word's tag only if it gives the new one a probability of `threshold` or more."""

    def __init__(
        self,
        words: Sequence[Features],
        base: Array,
        chosen: Indices,
        penalty: float,
        threshold: float = 0,
    ) -> None:
        self._threshold = threshold
        self._columns: dict[tuple[int, str], int] = {}
        for word in words:
            for feature in enumerate(word):
                self._columns.setdefault(feature, len(self._columns) + 1)  # 0 is for the unseen
        self._weights = _fit(self._look_up(words), np.log(base), chosen, penalty)

    def correct(self, words: Sequence[Features], base: Array) -> Array:
        """Return new distributions. A tag that is doubted, but not changed, stays just ahead."""
        corrected = softmax(np.log(base) + self._weights[self._look_up(words)].sum(1))
        top = corrected.max(1)
        kept = np.flatnonzero((top < self._threshold) & (corrected.argmax(1) != base.argmax(1)))
        corrected[kept, base[kept].argmax(1)] = 1.01 * top[kept]
        result: Array = corrected / corrected.sum(1, keepdims=True)
        return result

    def _look_up(self, words: Sequence[Features]) -> Indices:
        column = self._columns.get
        return np.array([[column(feature, 0) for feature in enumerate(word)] for word in words])


def train(words: Sequence[Features], base: Array, chosen: Indices) -> Corrector | None:
    """Learn from words' features, the vote's distributions for them, and their right tags.

    The penalty and threshold are the boldest that cross-validation supports. Returns None if no
    setting predicts the held-out words better than the vote does.
    """
    if len(words) < 2 * _FOLDS:
        return None
    rows = np.arange(len(words))
    voted = base.argmax(1)
    tests = (rows, _ON_ALL), (base.max(1) > _TYPICAL_FROM, _ON_TYPICAL)
    settings = []
    for penalty in _PENALTIES:
        held_out = _cross_validate(words, base, chosen, penalty)
        log_likelihood = float(np.log(held_out[rows, chosen] / base[rows, chosen]).sum())
        if log_likelihood <= 0:
            continue
        settings.append(_Setting(0, log_likelihood, penalty, _NEVER))
        for threshold in _THRESHOLDS + _BOLD_THRESHOLDS:
            changed = (held_out.argmax(1) != voted) & (held_out.max(1) >= threshold)
            fixed = changed & (held_out.argmax(1) == chosen)
            broken = changed & (voted == chosen)
            is_safe = threshold in _THRESHOLDS or len(words) >= _BOLD_FROM
            if not (is_safe or fixed.mean() >= _BOLD_SHARE):
                continue
            if any(test.is_passed(fixed[some].sum(), broken[some].sum()) for some, test in tests):
                gain = int(fixed.sum() - broken.sum())
                settings.append(_Setting(gain, log_likelihood, penalty, threshold))
    if not settings:
        return None
    best = max(settings)
    return Corrector(words, base, chosen, best.penalty, best.threshold)


def _cross_validate(
    words: Sequence[Features], base: Array, chosen: Indices, penalty: float
) -> Array:
    folds = np.random.default_rng(0).permutation(len(words)) % _FOLDS
    held_out = np.empty_like(base)
    for fold in range(_FOLDS):
        seen = np.flatnonzero(folds != fold).tolist()
        unseen = np.flatnonzero(folds == fold).tolist()
        corrector = Corrector([words[i] for i in seen], base[seen], chosen[seen], penalty)
        held_out[unseen] = corrector.correct([words[i] for i in unseen], base[unseen])
    return held_out


def _fit(columns: Indices, scores: Array, chosen: Indices, penalty: float) -> Array:
    """Return the weights of a logistic regression on top of the scores, with an L2 penalty."""
    from scipy import optimize, sparse  # slow to import, and only a learning job needs it

    starts = np.arange(0, columns.size + 1, columns.shape[1])
    features = sparse.csr_array((np.ones(columns.size), columns.ravel(), starts))
    shape = features.shape[1], scores.shape[1]
    target = np.eye(shape[1])[chosen]

    def loss(flat: Any) -> tuple[float, Any]:
        weights = flat.reshape(shape)
        p = softmax(scores + features @ weights)
        value = penalty / 2 * (flat @ flat) - np.log((p * target).sum(1) + 1e-300).sum()
        return value, (features.T @ (p - target) + penalty * weights).ravel()

    options = {"maxiter": _ITERATIONS, "maxcor": 5}
    found = optimize.minimize(
        loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options=options
    )
    weights: Array = found.x.reshape(shape)
    return weights
