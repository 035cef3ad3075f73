"""Whether a text is in a treebank's language, judged by the words that the two share."""

from collections.abc import Mapping

from engines.text.forms import key
from engines.text.lexicon import Lexicon

MIN_WORDS = 500  # less is never called foreign
_MIN_DISTINCT = 20
_COMMONEST = 15


def resembles(sample: Mapping[str, int], lexicon: Lexicon) -> bool | None:
    """Tell whether a sample is in the lexicon's language; None if it has too few words.

    A close relative, such as Spanish to Portuguese, can look as familiar as tweets do; but it
    lacks many of the words that no text in the language does without.
    """
    familiarity = _familiarity(sample, lexicon)
    if familiarity is None:
        return None
    return familiarity >= (0.5 if _has_the_commonest(sample, lexicon) else 0.78)


def is_foreign(sample: Mapping[str, int], lexicon: Lexicon) -> bool:
    return sum(sample.values()) >= MIN_WORDS and resembles(sample, lexicon) is False


def _familiarity(sample: Mapping[str, int], lexicon: Lexicon) -> float | None:
    """Return the share of known words, relative to that in text like the treebank's.

    Names, numbers, symbols and single letters look alike in all languages, and are left out. No
    one word counts for more than 3% of the sample, since related languages share their commonest.
    """
    plain = {form: n for form, n in sample.items() if _is_plain(form)}
    total = sum(plain.values())
    if len(plain) < _MIN_DISTINCT:
        return None
    weights = {form: min(n, 0.03 * total) for form, n in plain.items()}
    known = sum(
        n for form, n in weights.items() if lexicon.get(key(form), {}).keys() - {"PROPN", "X"}
    )
    counts = [sum(tags.values()) for form, tags in lexicon.items() if _is_plain(form)]
    expected = 1 - counts.count(1) / (sum(counts) + 1)  # Good-Turing
    return known / sum(weights.values()) / expected


def _has_the_commonest(sample: Mapping[str, int], lexicon: Lexicon) -> bool:
    words = sorted(filter(str.isalpha, lexicon), key=lambda word: -sum(lexicon[word].values()))
    rare_below = sum(sample.values()) / 2_000  # a long text has a stray use of anything
    present = {key(form) for form, count in sample.items() if count >= rare_below}
    return len(present.intersection(words[:_COMMONEST])) >= 0.6 * _COMMONEST


def _is_plain(form: str) -> bool:
    return len(form) > 1 and form[:2].isalpha() and not form.istitle() and not form[-1].isdigit()
