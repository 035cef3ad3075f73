"""Whether a text is in a treebank's language, judged by the words that the two share."""

from collections.abc import Mapping

from engines.text.forms import key, normalize
from engines.text.lexicon import Lexicon
from engines.text.portuguese.words import CONTRACTIONS

_MIN_PLAIN_WORDS = 40  # to tell anything
_CLEAR_FROM = 100
_CERTAIN_FROM = 350  # plain words; with fewer, only a clear case is decided
_MIN_DISTINCT = 20
_COMMONEST = 15
_RELATIVES_OF_PORTUGUESE = frozenset(
    """el los las del al un una unos unas y en con es su sus lo le les muy más pero cuando también
    hay sin ya yo él ella fue sus mi hasta donde según unha unhas non coa cos coas polo pola polos
    cando tamén moi xa nun nunha dun dunha sen máis súa súas ata onte hoxe mentres despois
    """.split()  # noqa: SIM905
)
"""Common words of Spanish and Galician that Portuguese lacks."""


class LanguageDetector:
    def __init__(self, lexicon: Lexicon, code: str | None) -> None:
        self._is_portuguese = code == "pt"
        self._known = {form for form, tags in lexicon.items() if tags.keys() - {"PROPN", "X"}}
        self._known |= CONTRACTIONS.keys() if self._is_portuguese else set()
        counts = {form: sum(tags.values()) for form, tags in lexicon.items()}
        plain = [count for form, count in counts.items() if _is_plain(form)]
        self._expected = 1 - plain.count(1) / (sum(plain) + 1)  # known, by Good-Turing
        self._commonest = sorted(filter(str.isalpha, counts), key=counts.__getitem__)[-_COMMONEST:]

    def is_foreign(self, sample: Mapping[str, int]) -> bool | None:
        """Judge a text by the counts of its forms. None if there are too few to tell.

        A close relative, such as Spanish to Portuguese, can look as familiar as tweets do; but it
        lacks many of the words that no long text in the language does without.
        """
        plain = {form: n for form, n in sample.items() if _is_plain(normalize(form))}
        total = sum(plain.values())
        if total < _MIN_PLAIN_WORDS or len(plain) < _MIN_DISTINCT:
            return None
        if self._is_portuguese and _is_relative_of_portuguese(plain):
            return True
        familiarity = self._familiarity(plain)
        if total >= _CERTAIN_FROM:
            return familiarity < (0.5 if self._has_the_commonest(sample) else 0.78)
        if familiarity >= 0.78:
            return False
        return True if familiarity < (0.45 if total >= _CLEAR_FROM else 0.1) else None

    def _familiarity(self, plain: Mapping[str, int]) -> float:
        """Return the share of known words, relative to that in text like the treebank's.

        No one word counts for more than 3%, since related languages share their commonest.
        """
        limit = 0.03 * sum(plain.values())
        weights = {form: min(n, limit) for form, n in plain.items()}
        known = sum(n for form, n in weights.items() if key(form) in self._known)
        return known / sum(weights.values()) / self._expected

    def _has_the_commonest(self, sample: Mapping[str, int]) -> bool:
        rare_below = sum(sample.values()) / 2_000  # a long text has a stray use of anything
        present = {key(form) for form, count in sample.items() if count >= rare_below}
        return len(present.intersection(self._commonest)) >= 0.6 * _COMMONEST


def _is_relative_of_portuguese(plain: Mapping[str, int]) -> bool:
    found = [n for form, n in plain.items() if key(form) in _RELATIVES_OF_PORTUGUESE]
    return len(found) >= 5 and sum(found) >= 0.07 * sum(plain.values())


def _is_plain(form: str) -> bool:
    """Leave out names, numbers, symbols and single letters, which look alike in all languages."""
    is_link = "/" in form
    return (
        len(form) > 1
        and form[:2].isalpha()
        and not (form.istitle() or form[-1].isdigit() or is_link)
    )
