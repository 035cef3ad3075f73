"""Guessing the lemma and features of an unknown word, from known words with its tag and ending."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache
from os.path import commonprefix

from engines.text.forms import key, normalize
from engines.text.lexicon import Morphology

Analyses = list[tuple[str, str, int]]

_MAX_ENDING = 6
_MIN_WORDS = 2  # that share an ending, for it to count
_MAX_WORDS = 200
_INFLECTED_ALIKE = {"AUX": "VERB", "VERB": "AUX", "DET": "PRON", "PRON": "DET"}
_IRREGULAR = ("DET", "PRON")  # their endings do not tell their features


class Guesser:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._index = cache(self._index_tag)

    def analyses(self, form: str, tag: str) -> Analyses:
        """Return lemmas and features for a word under a tag, each with a count of its support.

        They are the word's own, else those of the longest ending that gives a known lemma, else
        those of the longest ending.
        """
        own = self._morphology.get(key(form), {})
        if known := own.get(tag) or own.get(_INFLECTED_ALIKE.get(tag, tag)):
            return known
        if tag in _IRREGULAR:
            return []
        tag = "VERB" if tag == "AUX" else tag
        _, lemmas = self._index(tag)
        longest: Analyses = []
        for found in self._by_ending(form, tag):
            if attested := [analysis for analysis in found if analysis[0] in lemmas]:
                return attested
            if not longest and sum(count for _, _, count in found) >= _MIN_WORDS:
                longest = found
        return longest

    def _by_ending(self, form: str, tag: str) -> Iterator[Analyses]:
        """Yield what the words with each of its endings suggest, the longest ending first."""
        word = key(form)
        for length in range(min(_MAX_ENDING, len(word) - 1), -1, -1):
            found: Counter[tuple[str, str]] = Counter()
            for other in self._ending_in(word[len(word) - length :], tag):
                for lemma, feats, _ in self._morphology[other][tag]:
                    stem = len(commonprefix([other, lemma.lower()]))  # noqa: RUF071
                    if lemma == "_":
                        found[lemma, feats] += 1
                    elif (cut := len(other) - stem) <= length:
                        spelled = word if lemma == lemma.lower() else normalize(form)
                        found[spelled[: len(spelled) - cut] + lemma[stem:], feats] += 1
            yield [(lemma, feats, count) for (lemma, feats), count in found.items()]

    def _ending_in(self, ending: str, tag: str) -> list[str]:
        keys, _ = self._index(tag)
        start, stop = (bisect_left(keys, ending[::-1] + last) for last in ("", "\U0010ffff"))
        return [other[::-1] for other in keys[start : stop : 1 + (stop - start) // _MAX_WORDS]]

    def _index_tag(self, tag: str) -> tuple[list[str], set[str]]:
        """Return a tag's words, reversed and sorted, and their lemmas."""
        words = {word: tags[tag] for word, tags in self._morphology.items() if tag in tags}
        lemmas = {lemma for analyses in words.values() for lemma, _, _ in analyses}
        return sorted(word[::-1] for word in words), lemmas
