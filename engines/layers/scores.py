"""What the engines make of a sentence: enough to rank its values again without them."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from engines.protocol import Arc

Probabilities = dict[str, float]
"""The likeliest first. Negligible values are left out, so the sum may be under 1."""


class Known(NamedTuple):
    """The values of a word that its file has, or a person chose."""

    tag: str | None = None
    lemma: str | None = None
    feats: str | None = None
    head: int | None = None
    relation: str | None = None


class WordScores(NamedTuple):
    tags: Probabilities
    lemmas: dict[str, Probabilities]  # given each likely tag
    feats: dict[str, Probabilities]
    arcs: dict[Arc, float]  # whatever the other words' arcs


class SentenceScores(NamedTuple):
    words: Sequence[WordScores]
    calibration: Mapping[str, tuple[float, Sequence[float]]]
    """For each layer but UPOS: a factor on the log-odds of a risk, and each word's offset."""
    language: str | None

    def encode(self) -> bytes:
        words = [(*word[:3], [(*arc, p) for arc, p in word.arcs.items()]) for word in self.words]
        return zlib.compress(json.dumps([words, *self[1:]], separators=(",", ":")).encode(), 1)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        words, *rest = json.loads(zlib.decompress(data))
        scores = [
            WordScores(tags, lemmas, feats, {(head, relation): p for head, relation, p in arcs})
            for tags, lemmas, feats, arcs in words
        ]
        return cls(scores, *rest)
