"""How often each word of a treebank took each tag, and which words that makes ambiguous."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from engines.protocol import Example
from engines.text.forms import key

Lexicon = dict[str, dict[str, int]]
Morphology = dict[str, dict[str, list[tuple[str, str, int]]]]
"""By form and tag: each lemma and features that go with them, and how often they were seen."""

CLOSED_CLASSES = frozenset({"ADP", "ADV", "AUX", "CCONJ", "DET", "NUM", "PART", "PRON", "SCONJ"})
_ANY_WORD_CAN_BE = frozenset({"PROPN", "X"})


def count_tags(examples: Iterable[Example], spelling: Callable[[str], str] = key) -> Lexicon:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        for form, tag in zip(example.forms, example.tags, strict=True):
            counts[spelling(form)][tag] += 1
    return {form: dict(tags.most_common()) for form, tags in sorted(counts.items())}


def listed(words: Collection[str], sentences: Iterable[Sequence[str]]) -> NDArray[np.bool_]:
    """Tell for each word of the sentences whether it is one of `words`."""
    return np.array([key(form) in words for forms in sentences for form in forms], bool)


def ambiguous_words(lexicon: Lexicon, dictionary: Mapping[str, Iterable[str]]) -> list[str]:
    """Return the forms with a closed-class tag and another, in the treebank or a dictionary.

    A tag set that is not UD's says nothing of which classes are closed, so there every form with
    two tags counts.
    """
    known = {form: set(tags) for form, tags in lexicon.items()}
    universal = len(CLOSED_CLASSES & set().union(*known.values())) >= 2
    for form, tags in dictionary.items():
        known.setdefault(form, set()).update(tags)
    return sorted(
        form
        for form, tags in known.items()
        if len(tags - _ANY_WORD_CAN_BE) > 1
        and (tags & CLOSED_CLASSES or not universal)
        and not form.endswith("mente")  # derived adverbs are an open class
    )
