"""What a pack knows of single words, for splitting text."""

from collections.abc import Iterable
from functools import lru_cache

from engines.text.forms import key
from engines.text.lexicon import CLOSED_CLASSES, Lexicon, Morphology

_ANY_WORD_CAN_BE = frozenset({"PROPN", "X", "SYM", "PUNCT"})


class Vocabulary:
    def __init__(
        self, lexicon: Lexicon, morphology: Morphology, contractions: Iterable[str] = ()
    ) -> None:
        """`contractions` count as the prepositions that they start with."""
        self._lexicon = lexicon | {form: {"ADP": 1} for form in contractions}
        self._morphology = morphology
        self.tags = lru_cache(100_000)(self._tags)

    def usual_tag(self, form: str) -> str | None:
        """Return the word's most frequent tag in the treebank."""
        counts = self._lexicon.get(key(form), {})
        return max(counts, key=counts.__getitem__, default=None)

    def is_known(self, form: str) -> bool:
        return key(form) in self._morphology or key(form) in self._lexicon

    def is_common_word(self, form: str) -> bool:
        """Tell whether it is known as something other than a name, symbol or abbreviation."""
        return self.is_function_word(form) or (len(form) > 1 and bool(self.tags(form)))

    def is_function_word(self, form: str) -> bool:
        return self.usual_tag(form) in CLOSED_CLASSES - {"NUM"}

    def leads_a_phrase(self, form: str) -> bool:
        return form.islower() and self.usual_tag(form) in ("ADP", "DET", "CCONJ", "SCONJ")

    def opens_sentence(self, form: str) -> bool:
        """Tell whether it has a capital that only the start of a sentence explains."""
        is_capitalised = form[:1].isupper() and not form[1:2].isupper()
        return is_capitalised and (self.is_function_word(form) or self.usual_tag(form) == "VERB")

    def noun_features(self, form: str) -> list[str]:
        return [feats for _, feats, _ in self._morphology.get(key(form), {}).get("NOUN", [])]

    def _tags(self, form: str) -> frozenset[str]:
        analyses = self._morphology.get(key(form), {})
        full = (tag for tag, some in analyses.items() if any("Abbr=" not in a[1] for a in some))
        return frozenset(full) - _ANY_WORD_CAN_BE
