"""Which words the quick engines can settle without the slow ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.protocol import Distributions, Forms
from engines.voting.prediction import Query
from engines.voting.vote import Indices, Mask


class Reach(NamedTuple):
    """In words on each side of one that is in doubt."""

    read: int
    asked: int  # less, since a tag near the cut lacks context


_REACH = {
    "udpipe": Reach(3, 1),
    **dict.fromkeys(("bertimbau", "bert-bilstm", "affixtag"), Reach(20, 15)),
}
SLOW = frozenset(_REACH)
_MAX_RISK = 0.019  # below what is queued


class CascadeMask(NamedTuple):
    """For each word: whether the slow engines read it, and whether their vote on it counts."""

    read: Mask
    asked: Mask

    def passages(self, sentences: Sequence[Forms]) -> list[Forms]:
        """Return the unbroken runs of words that are read."""
        ends = np.cumsum([len(forms) for forms in sentences], dtype=int)
        cuts = np.union1d(ends, np.flatnonzero(np.diff(self.read)) + 1).tolist()
        words = [form for forms in sentences for form in forms]
        runs = zip([0, *cuts], cuts, strict=False)
        return [tuple(words[start:stop]) for start, stop in runs if self.read[start]]


@dataclass(frozen=True)
class Cascade:
    ambiguous_only: bool = False  # no other word matters

    def select_words(
        self,
        queries: Sequence[Query],
        slow: Collection[str],
        tags: tuple[str, ...],
        ballots: Indices,
        combined: Distributions,
        ambiguous: Mask,
    ) -> CascadeMask:
        """Select the words near one that is disputed, risky, or differs from its own tag."""
        best = combined.argmax(1)
        risk = 1 - combined.max(1)
        own = (tag for query in queries for tag in query.tags)
        doubted = [
            tag not in (None, tags[top]) for tag, top in zip(own, best.tolist(), strict=True)
        ]
        disputed = ((ballots >= 0) & (ballots != best[:, None])).any(1)
        in_doubt = disputed | doubted | (risk > _MAX_RISK)
        if self.ambiguous_only:
            in_doubt &= ambiguous
        sentence = np.repeat(np.arange(len(queries)), [len(query.forms) for query in queries])
        reach = max(_REACH[engine] for engine in slow)
        return CascadeMask(*(_near(in_doubt, sentence, words) for words in reach))


def _near(marked: Mask, sentence: Indices, reach: int) -> Mask:
    """Return the words within `reach` of a marked word of their sentence."""
    near = marked.copy()
    for step in range(1, reach + 1):
        together = sentence[step:] == sentence[:-step]
        near[step:] |= marked[:-step] & together
        near[:-step] |= marked[step:] & together
    return near
