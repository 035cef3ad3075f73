"""A small model on top of the vote, which learns a project's conventions from its decisions.

It adds to the logarithm of the vote's probabilities a weight for each feature of a word: its
spelling, its neighbours, and what the vote made of them. It needs no engine and no encoder, so it
trains and re-ranks in seconds, and it leaves alone words that are like none that were decided.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engines.text.forms import key, shape
from engines.text.lexicon import Lexicon
from engines.voting.vote import Array, Indices, softmax

Features = tuple[str, ...]

_STEPS = 200
_BOLD = 0.03
_CAUTIOUS = 3.0  # penalties on the weights
_TRIAL_WORDS = 2_000
_USUAL_FROM = 2e-4  # the share of a treebank's words that makes a kind of spelling usual


class Seen(NamedTuple):
    key: str
    kind: str
    tag: str  # the vote's


_EDGE = Seen("", "", "")


class FeatureExtractor:
    """Gives words their features.

    Sentences with a kind of word that the pack's treebank hardly has, such as hashtags, links or
    tickers, get features of their own. So what is learned on tweets is not applied to news.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        kinds: Counter[str] = Counter()
        for form, tags in lexicon.items():
            kinds[_kind(form)] += sum(tags.values())
        least = _USUAL_FROM * kinds.total()
        self._usual = {kind for kind, count in kinds.items() if count >= least}

    def __call__(self, forms: Sequence[str], voted: Sequence[str]) -> list[Features]:
        """Return the features of each word of a sentence."""
        words = [Seen(key(form), _kind(form), tag) for form, tag in zip(forms, voted, strict=True)]
        genre = " " if all(_kind(word.key) in self._usual for word in words) else "#"
        prose = [i for i, form in enumerate(forms) if form[0].isalpha() and "/" not in form] or [0]
        padded = [_EDGE, _EDGE, *words, _EDGE, _EDGE]
        return [
            tuple(
                genre + f
                for f in _features(form, f"{i <= prose[0]} {i >= prose[-1]}", *padded[i : i + 5])
            )
            for i, form in enumerate(forms)
        ]


def _features(
    form: str, place: str, earlier: Seen, before: Seen, word: Seen, after: Seen, later: Seen
) -> Features:
    own, kind, tag = word
    return (
        own,
        form,
        f"{own} {tag}",
        f"{own} {before.tag}",
        f"{own} {after.tag}",
        f"{own} {before.key}",
        f"{own} {after.key}",
        f"{own} {before.kind} {after.kind}",
        own[:4] if own[0].isalpha() else own[0],
        f"{own[-3:]} {tag}",
        kind,
        f"{kind} {tag}",
        f"{kind} {place}",
        f"{kind} {before.kind}",
        f"{kind} {after.kind}",
        f"{kind} {before.tag}",
        f"{kind} {after.tag}",
        f"{kind} {before.key}",
        f"{kind} {after.key}",
        f"{kind} {before.kind} {after.kind}",
        f"{kind} {earlier.kind} {before.kind}",
        f"{kind} {after.kind} {later.kind}",
        f"{kind} {before.tag} {tag} {after.tag}",
    )


@lru_cache(100_000)
def _kind(form: str) -> str:
    """Return a short shape: `Xx` for *Lula*, `#Xd` for *#PETR4*, `x:/x` for any link."""
    return re.sub(r"(.)\1+", r"\1", shape(form[:60]))[:4]


def train(words: Sequence[Features], base: Array, chosen: Indices) -> "Corrector":
    """Learn from words' features, the vote's distributions for them, and their right tags.

    On text like the pack's, the vote's errors are one-offs and fitting them does harm. So it learns
    boldly only if each half of the words then puts right a good part of the other half's errors.
    """
    trial = np.random.default_rng(0).permutation(len(words))[:_TRIAL_WORDS]
    halves = (trial[::2], trial[1::2])
    before = 0
    after = 0
    for taught, tested in (halves, halves[::-1]) if len(trial) > 1 else ():
        bold = Corrector([words[i] for i in taught], base[taught], chosen[taught], _BOLD)
        corrected = bold.correct([words[i] for i in tested], base[tested])
        before += (base[tested].argmax(1) != chosen[tested]).sum()
        after += (corrected.argmax(1) != chosen[tested]).sum()
    return Corrector(words, base, chosen, _BOLD if after < 0.8 * before - 3 else _CAUTIOUS)


class Corrector:
    def __init__(
        self, words: Sequence[Features], base: Array, chosen: Indices, shrinkage: float
    ) -> None:
        self._shrinkage = shrinkage
        self._rows: dict[tuple[int, str], int] = {}
        for word in words:
            for feature in enumerate(word):
                self._rows.setdefault(feature, len(self._rows) + 1)
        self._weights = np.zeros((len(self._rows) + 1, base.shape[1]))  # row 0 is for the unseen
        if len(words):
            self._fit(self._look_up(words), np.log(base), chosen)

    def correct(self, words: Sequence[Features], base: Array) -> Array:
        return softmax(np.log(base) + self._weights[self._look_up(words)].sum(1))

    def _look_up(self, words: Sequence[Features]) -> Indices:
        row = self._rows.get
        return np.array([[row(feature, 0) for feature in enumerate(word)] for word in words])

    def _fit(self, rows: Indices, scores: Array, chosen: Indices) -> None:
        """Fit by penalised maximum likelihood."""
        weights = self._weights
        tags = scores.shape[1]
        cells = (rows[..., None] * tags + np.arange(tags)).ravel()
        uses = np.bincount(rows.ravel(), minlength=len(weights))[:, None]
        rate = 1 / (0.25 * rows.shape[1] * uses + self._shrinkage)  # within each row's curvature
        target = np.eye(tags)[chosen]
        velocity = np.zeros_like(weights)
        for _ in range(_STEPS):
            ahead = weights + 0.9 * velocity
            excess = softmax(scores + ahead[rows].sum(1)) - target
            spread = np.broadcast_to(excess[:, None], (*rows.shape, tags)).ravel()
            gradient = np.bincount(cells, spread, weights.size).reshape(weights.shape)
            velocity = 0.9 * velocity - rate * (gradient + self._shrinkage * ahead)
            weights += velocity
