"""Risks that rise on unfamiliar text: a logistic regression of errors on the vote's own risks."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engines.protocol import Distributions, Forms
from engines.text.forms import key
from engines.text.spelling import is_caseless

Array = NDArray[np.float64]

_MIN_RISK = 1e-5
_RIDGE = 2.0  # pulls towards the vote's own risks where errors are few


def unfamiliarity(sentences: Sequence[Forms], known: Container[str]) -> Array:
    """Return a row for each word, of signs that it is unlike the treebank's.

    They are: the word is unknown; the share of its sentence that is; the sentence has no capitals.
    """
    lengths = np.array([len(forms) for forms in sentences], int)
    unknown = np.array([key(form) not in known for forms in sentences for form in forms], float)
    sentence = np.repeat(np.arange(len(sentences)), lengths)
    share = np.bincount(sentence, unknown) / (lengths + 3)
    caseless = np.array([is_caseless(forms) for forms in sentences], float)
    return np.column_stack([unknown, 4 * share[sentence], caseless[sentence]])


class RiskModel(NamedTuple):
    """A cell's log-odds of being wrong: `factor` times those by the vote, plus its offset."""

    factor: float
    bias: float
    weights: Sequence[float]  # of the signs of unfamiliarity

    @classmethod
    def fit(cls, risks: Array, signs: Array, wrong: NDArray[np.bool_]) -> Self:
        """Fit by Newton's method, so that the risks sum to the errors among words of each kind."""
        features = np.column_stack([_log_odds(risks), np.ones(len(risks)), signs])
        prior = np.eye(features.shape[1])[0]
        ridge = np.diag(_RIDGE * (1 + 10 * prior))
        fitted = prior
        for _ in range(25):
            p = _sigmoid(features @ fitted)
            gradient = features.T @ (p - wrong) + ridge @ (fitted - prior)
            step = np.linalg.solve((features.T * (p * (1 - p))) @ features + ridge, gradient)
            fitted = fitted - step / max(1, 2 * abs(step).max())
            if abs(step).max() < 1e-3:
                break
        factor, bias, *weights = fitted.round(4).tolist()
        return cls(factor, bias, weights)

    def offsets(self, signs: Array) -> Array:
        return np.asarray(self.bias + signs @ np.array(self.weights))

    def adjust(self, probabilities: Distributions, signs: Array) -> Distributions:
        """Correct the risk of each row's likeliest column, which stays the likeliest."""
        rows = np.arange(len(probabilities))
        best = probabilities.argmax(1)
        others = probabilities.astype(float) + 1e-12
        others[rows, best] = 0
        raw = others.sum(1)
        others /= raw[:, None]
        risks = _sigmoid(self.factor * _log_odds(raw) + self.offsets(signs))
        risks = np.minimum(risks, 0.999 / (1 + others.max(1)))
        others *= risks[:, None]
        others[rows, best] = 1 - risks
        return np.asarray(others, np.float32)


def _log_odds(risks: Array) -> Array:
    risks = risks.clip(_MIN_RISK, 1 - _MIN_RISK)
    return np.log(risks / (1 - risks))


def _sigmoid(scores: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-scores)))
