"""Spelling that says nothing of grammar: dropping it for engines, and varying it in training."""

import random
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

import regex

from engines.protocol import Example

_LINK = regex.compile(r"(https?://|www\.)\S|[\w.+-]+@\w+\.\w", regex.IGNORECASE)
_EMOJI = regex.compile(r"(?![©®™])(?:[\p{Extended_Pictographic}\p{RI}][\p{EMod}\u200d\ufe0f]*)+")
_LONG_WORD = 4  # letters; a title may leave shorter words in lower case
_MIN_LONG_WORDS = 3
_RESPELLED_EVERY = 6  # sentences


def simplified(forms: tuple[str, ...]) -> tuple[str, ...]:
    """Return a sentence with all links spelled alike, and all emoji, and its case folded."""
    return _fold_case(tuple(form if form.isalpha() else _placeholder(form) for form in forms))


def _placeholder(form: str) -> str:
    return "http://link" if _LINK.match(form) else ":)" if _EMOJI.fullmatch(form) else form


def _fold_case(forms: tuple[str, ...]) -> tuple[str, ...]:
    """Return a sentence in capitals or Title Case in lower case, and any other as it is."""
    words = [form for form in forms if form.isalpha()]
    capitalised = [word for word in words if word[0].isupper()]
    if 2 * len(capitalised) <= len(words):
        return forms
    long = [word for word in words if len(word) >= _LONG_WORD]
    if len(long) < _MIN_LONG_WORDS or not all(word[0].isupper() for word in long):
        return forms
    return tuple(form.lower() if form.replace("-", "").isalpha() else form for form in forms)


@lru_cache(100_000)
def without_accents(form: str) -> str:
    """Return a word in Latin letters without its accents. Other scripts keep their marks."""
    bare = "".join(c for c in unicodedata.normalize("NFD", form) if not unicodedata.combining(c))
    return bare if bare.isascii() and bare else form


def is_caseless(forms: Sequence[str]) -> bool:
    """Tell whether a sentence has no capitals to mark its names."""
    return "".join(forms).islower()


def respelled(forms: Sequence[str]) -> tuple[str, ...]:
    """Return the sentence as it might be typed in haste or in a heading; always the same way."""
    chance = random.Random("\t".join(forms).encode(errors="replace"))
    changes: list[Callable[[str], str]] = [str.lower, str.upper, str.capitalize, str]
    [change] = chance.choices(changes, [4, 2, 2, 2])
    start, stop = 0, len(forms)
    if change in (str.upper, str.capitalize) and chance.random() < 0.25:  # of a few words only
        start = chance.randrange(len(forms))
        stop = start + chance.randint(1, 6)
    words = (*forms[:start], *map(change, forms[start:stop]), *forms[stop:])
    return tuple(map(without_accents, words)) if change is str or chance.random() < 0.2 else words


def respelled_example(example: Example) -> Example:
    """Return the example respelled. A name's lemma is respelled with it."""
    forms = respelled(example.forms)
    lemmas = (
        new if lemma == old != old.lower() else lemma
        for lemma, old, new in zip(example.lemmas, example.forms, forms, strict=False)
    )
    return replace(example, forms=forms, lemmas=tuple(lemmas))


def augmented(examples: Sequence[Example], respell: bool) -> list[Example]:
    """Return the examples as they are, or simplified and with some respelled copies."""
    if not respell:
        return list(examples)
    copies = map(respelled_example, examples[::_RESPELLED_EVERY])
    return [replace(example, forms=simplified(example.forms)) for example in (*examples, *copies)]
