"""What a file's own tags say about each other, as a factor on the odds that each is right.

A careful file differs from the vote about as often as the vote expects to be wrong, so most of its
disagreements are the vote's errors. A file that differs much less often was tagged by similar
engines, and is no evidence. One that differs much more often is evidence only where it agrees.

The constants were chosen on the revision of Porttinari (`benchmarks/audit.py`).
"""

import math
from collections import Counter, defaultdict
from functools import cached_property
from statistics import NormalDist

MIN_RISK = 0.001  # a smaller risk is left as it is

_CAREFUL = (0.9, 1.8)  # the range of disagreements over the vote's expected errors
_TRUST = 8  # the factor for a tag of a careful file
_PAIR_PRIOR = 5  # disagreements in each direction between two tags
_RARE = 2  # uses of a word, up to which it has no habit in the file
_RARE_FACTOR = math.e  # the engines know rare words least


def adjusted(risk: float, odds: float) -> float:
    """Return a tag's risk, once its odds of being right are multiplied by `odds`."""
    return risk / (risk + (1 - risk) * odds)


class Consistency:
    """Add each tagged word of one file, and then ask for the odds."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()
        self._votes: Counter[tuple[str, str]] = Counter()  # these three by word and vote
        self._differing: Counter[tuple[str, str]] = Counter()
        self._expected: defaultdict[tuple[str, str], float] = defaultdict(float)
        self._pairs: Counter[tuple[str, str]] = Counter()  # by vote and the file's other tag

    def add(self, key: str, vote: str, vote_risk: float, tag: str) -> None:
        self._uses[key] += 1
        self._votes[key, vote] += 1
        self._expected[key, vote] += vote_risk
        if tag != vote:
            self._differing[key, vote] += 1
            self._pairs[vote, tag] += 1

    def update(self, other: "Consistency") -> None:
        """Add the words of another part of the file."""
        self._uses.update(other._uses)
        self._votes.update(other._votes)
        self._differing.update(other._differing)
        self._pairs.update(other._pairs)
        for word, risk in other._expected.items():
            self._expected[word] += risk

    def odds(self, key: str, vote: str, tag: str) -> float:
        """Return the factor for one of the words that were added. Its own tag is left out."""
        independent, careful = self._kind
        differs = tag != vote
        expected = self._expected[key, vote] * (1 - 1 / self._votes[key, vote])
        # Slips gather in some words, and in one direction between two tags.
        factor = _TRUST * (expected + 1) / (self._differing[key, vote] - differs + 1)
        if not differs:
            return float(factor**careful * _TRUST ** (independent - careful))
        pairs = self._pairs
        factor *= math.sqrt((pairs[tag, vote] + _PAIR_PRIOR) / (pairs[vote, tag] - 1 + _PAIR_PRIOR))
        if self._uses[key] <= _RARE:
            factor *= _RARE_FACTOR
        return float(factor**careful)

    def weighed(self, key: str, vote: str, tag: str, risk: float) -> float:
        """Return the risk of one of the tags that were added, given the others."""
        return risk if risk < MIN_RISK else adjusted(risk, self.odds(key, vote, tag))

    @cached_property
    def _kind(self) -> tuple[float, float]:
        """Return the probabilities that the file is independent of the engines, and careful."""
        differing = self._pairs.total() + 0.5
        expected = sum(self._expected.values()) + MIN_RISK
        log_ratio = NormalDist(math.log(differing / expected), differing**-0.5)
        low, high = (log_ratio.cdf(math.log(bound)) for bound in _CAREFUL)
        seen = 1 - 0.5 / differing  # with no disagreement at all, it may be the engines' output
        return seen * (1 - low), seen * (high - low)
