"""Estimating how many words are wrong, from a sample that was drawn by risk.

The words are stratified in bands of risk, and each answer stands for the words of its band. The
bands' error rates lie near one curve, which recalibrates the risks, so that they share their
evidence. The priors are wide, and expect the risks to be somewhat too low.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engines.voting.vote import Array, Indices

_EDGES = (0.0003, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75)
BANDS = len(_EDGES) + 1
_UNKNOWN_RISK = 0.03  # of a word that was not voted on
_MIN_RISK = 1e-4
_PIVOT = np.log(0.1 / 0.9)  # the log-odds about which the curve turns
_SHIFT = 0.5, 1.2  # the prior's mean and standard deviation, in log-odds
_SLOPE = 0.8, 0.35
_CONCENTRATION = 6  # of a band's rate around the curve: the shape of a gamma distribution
_DRAWS = 2_000


class Bands(NamedTuple):
    """A count for each band."""

    words: Array  # when the sample was drawn
    risk: Array  # their sum
    answered: Array
    wrong: Array  # of the answered
    decided: Array  # since then, outside the check
    corrected: Array  # of the decided


def usable_risks(risks: Sequence[float | None]) -> Array:
    known = np.nan_to_num(np.array(risks, float), nan=_UNKNOWN_RISK)
    result: Array = known.clip(_MIN_RISK, 1)
    return result


def band_of(risks: Array) -> Indices:
    return np.digitize(risks, _EDGES)


def sampling_keys(risks: Array, chance: np.random.Generator) -> Array:
    """Return keys whose smallest are a sample, with chances as the square roots of the risks."""
    keys: Array = chance.exponential(size=len(risks)) / np.sqrt(risks)
    return keys


def errors_left(bands: Bands) -> tuple[int, int, int]:
    """Return the median and the 95% interval of the errors among the words that are left."""
    chance = np.random.default_rng(0)
    unanswered = (bands.words - bands.answered).astype(int)
    at_first = chance.binomial(unanswered, _error_rates(bands, chance))
    words = np.maximum(0, unanswered - bands.decided)
    left = np.minimum(at_first - bands.corrected, words) * (words > 0)
    median, high = np.percentile(left.clip(0).sum(1), [50, 97.5])
    # More corrections than expected in one band may be made up for by fewer errors in another.
    low = max(0, np.percentile(left.sum(1), 2.5))
    return round(median), round(low), round(high)


def _error_rates(bands: Bands, chance: np.random.Generator) -> Array:
    """Draw each band's error rate from its posterior, a row for each draw."""
    mean_risk = (bands.risk / np.maximum(1, bands.words)).clip(_MIN_RISK, 0.95)
    log_odds = np.log(mean_risk / (1 - mean_risk))
    shift, slope = (a.ravel() for a in np.meshgrid(np.linspace(-5, 5, 51), np.linspace(0, 1.6, 25)))
    curve = 1 / (1 + np.exp(-_PIVOT - shift[:, None] - slope[:, None] * (log_odds - _PIVOT)))
    rate = _CONCENTRATION / curve
    shape = _CONCENTRATION + bands.wrong
    log_posterior = (_CONCENTRATION * np.log(rate) - shape * np.log(rate + bands.answered)).sum(1)
    for values, (mean, deviation) in ((shift, _SHIFT), (slope, _SLOPE)):
        log_posterior -= ((values - mean) / deviation) ** 2 / 2
    weights = np.exp(log_posterior - log_posterior.max())
    curves = chance.choice(len(weights), _DRAWS, p=weights / weights.sum())
    rates: Array = np.minimum(1, chance.gamma(shape, 1 / (rate[curves] + bands.answered)))
    return rates
