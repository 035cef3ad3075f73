"""A word's possible lemmas and features under a tag, with what a dictionary says for each."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.layers.labels import Labels
from engines.text.forms import key
from engines.text.lexicon import Morphology
from engines.text.spelling import without_accents

LEMMA_CANDIDATES = 12
NO_SCRIPT = -1
NO_CANDIDATE = -2
LEMMA_PRIOR = (0.3, 3.0, 1.0, 1.0)  # weights for the evidence of `LemmaCandidates`
BUNDLE_PRIOR = (0.3, 1.0)


class LemmaCandidates(NamedTuple):
    lemmas: list[str]
    scripts: NDArray[np.intp]  # padded to LEMMA_CANDIDATES, as is the evidence
    evidence: NDArray[np.float32]
    """How often the word has the lemma; whether it is listed with it; whether that is a known
    lemma of the tag; and whether it is a known word."""


class Dictionary:
    def __init__(self, morphology: Morphology, words: Collection[str], labels: Labels) -> None:
        """`words` are more forms that are known to exist, in lower case."""
        self._morphology = morphology
        self._words = words
        self._labels = labels
        self._bundle_ids = {bundle: number for number, bundle in enumerate(labels.bundles)}
        self.lemmas = lru_cache(50_000)(self._lemma_candidates)
        self.bundles = lru_cache(50_000)(self._bundle_counts)

    def _lemma_candidates(self, form: str, tag: str) -> LemmaCandidates:
        word = key(form)
        listed: dict[str, int] = {}
        for lemma, _, count in self._analyses(word, tag):
            if lemma != "_":  # a name is its own lemma, however it is cased
                lemma = form if lemma != word == lemma.lower() else lemma
                listed[lemma] = listed.get(lemma, 0) + count
        scripts = self._labels.scripts
        own = self._labels.scripts_for(form, tag)
        made = [(lemma, number) for number in own if (lemma := scripts[number].apply(form).strip())]
        made += [(lemma, NO_SCRIPT) for lemma in listed.keys() - {lemma for lemma, _ in made}]
        known = self._lemmas_by_tag.get(tag, ())
        rows = [
            (
                -math.log1p(listed[lemma]) if lemma in listed else 0,
                -(lemma in listed),
                -(lemma in known),
                -((lower := lemma.lower()) in self._morphology or lower in self._words),
                number,
                lemma,
            )
            for lemma, number in made or [(form, NO_SCRIPT)]
        ]
        *evidence, ids, lemmas = zip(*sorted(rows)[:LEMMA_CANDIDATES], strict=True)
        padded = np.zeros((LEMMA_CANDIDATES, len(LEMMA_PRIOR)), np.float32)
        padded.T[:, : len(ids)] = evidence
        ids += (NO_CANDIDATE,) * (LEMMA_CANDIDATES - len(ids))
        return LemmaCandidates(list(lemmas), np.array(ids), -padded)

    def _bundle_counts(self, form: str, tag: str) -> dict[int, int]:
        """Return the bundles that the word is listed with, and how often it was seen with each."""
        counts: Counter[int] = Counter()
        for _, feats, count in self._analyses(key(form), tag):
            if (tag, feats) in self._bundle_ids:
                counts[self._bundle_ids[tag, feats]] += count
        return counts

    def _analyses(self, word: str, tag: str) -> list[tuple[str, str, int]]:
        """Return the word's own analyses, or else those of the words that add accents to it."""
        if own := self._morphology.get(word, {}).get(tag):
            return own
        accented = self._accented.get(word, ())
        return [analysis for other in accented for analysis in self._morphology[other].get(tag, ())]

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._morphology:
            if not word.isascii():
                found[without_accents(word)].append(word)
        return found

    @cached_property
    def _lemmas_by_tag(self) -> dict[str, set[str]]:
        found: defaultdict[str, set[str]] = defaultdict(set)
        for by_tag in self._morphology.values():
            for tag, analyses in by_tag.items():
                found[tag].update(lemma for lemma, _, _ in analyses)
        return found
