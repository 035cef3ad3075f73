"""The features of a word from which a project learns: spelling, neighbours and their tags."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engines.text.forms import key, shape
from engines.text.lexicon import Lexicon

Features = tuple[str, ...]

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
