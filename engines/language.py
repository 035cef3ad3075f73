"""Whether a text is in a treebank's language, judged by how many of its words the treebank has."""

from collections.abc import Mapping

from engines.forms import key
from engines.lexicon import Lexicon

LEAST_WORDS = 500  # less says too little
_THRESHOLD = 0.62  # of the share of words that the treebank knows in its own kind of text


def familiarity(sample: Mapping[str, int], lexicon: Lexicon) -> float | None:
    """About 1 for text like the treebank's; None if the sample has too few plain words.

    Names, numbers, symbols and single letters look alike in all languages, and are left out. No
    one word counts for more than 3% of the sample, since related languages share their commonest.
    """
    plain = {form: n for form, n in sample.items() if _is_plain(form)}
    total = sum(plain.values())
    if total < 30:
        return None
    weights = {form: min(n, 0.03 * total) for form, n in plain.items()}
    known = sum(weight for form, weight in weights.items() if _is_known(key(form), lexicon))
    counts = [sum(tags.values()) for form, tags in lexicon.items() if _is_plain(form)]
    expected = 1 - counts.count(1) / (sum(counts) + 1)  # Good-Turing
    return known / sum(weights.values()) / expected


def is_foreign(sample: Mapping[str, int], lexicon: Lexicon) -> bool:
    if sum(sample.values()) < LEAST_WORDS:
        return False
    score = familiarity(sample, lexicon)
    return score is not None and score < _THRESHOLD


def _is_plain(form: str) -> bool:
    return len(form) > 1 and form[:2].isalpha() and not form.istitle() and not form[-1].isdigit()


def _is_known(word: str, lexicon: Lexicon) -> bool:
    return bool(lexicon.get(word, {}).keys() - {"PROPN", "X"})
