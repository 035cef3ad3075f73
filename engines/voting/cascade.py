"""Which words the quick engines can settle without the slow ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engines.protocol import Distributions, Forms
from engines.voting.prediction import Query
from engines.voting.vote import Indices, Mask


class Reach(NamedTuple):
    """Which words are in doubt, and how many on each side of one go to the slow engines."""

    risk: float
    read: int
    asked: int  # fewer, since a tag near the cut lacks context


BRIEF_FLOOR = 0.004  # with no queue to fill, less likely lemmas, features and arcs are dropped
_ON_ENCODER = frozenset(("bertimbau", "bert-bilstm", "affixtag"))
_STRONG = "distilled"  # as good alone as the other light engines together
# By whether the votes are for a queue, and whether a slow engine has an encoder. A queue lists
# risks from 2% on. The others were chosen on Porttinari's dev set.
_REACH = {
    (True, True): Reach(0.019, 20, 15),
    (True, False): Reach(0.019, 3, 1),
    (False, True): Reach(0.2, 30, 30),
    (False, False): Reach(0.3, 8, 3),
}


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
    for_queue: bool = True  # every word that a queue would list is to have all engines' votes

    def slow_engines(self, engines: Collection[str]) -> list[str]:
        slow = {*_ON_ENCODER, "udpipe"}
        if self._is_brief(engines):
            slow |= {"crf", "lff"}
        return [name for name in engines if name in slow]

    def _is_brief(self, engines: Collection[str]) -> bool:
        return not self.for_queue and _STRONG in engines

    def select_words(
        self,
        queries: Sequence[Query],
        quick: Collection[str],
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
        is_brief = self._is_brief(quick)
        reach = _REACH[not is_brief, not _ON_ENCODER.isdisjoint(slow)]
        in_doubt = (risk > reach.risk) | doubted
        if not is_brief:
            in_doubt |= ((ballots >= 0) & (ballots != best[:, None])).any(1)
        if self.ambiguous_only:
            in_doubt &= ambiguous
        sentence = np.repeat(np.arange(len(queries)), [len(query.forms) for query in queries])
        return CascadeMask(*(_near(in_doubt, sentence, words) for words in reach[1:]))


def _near(marked: Mask, sentence: Indices, reach: int) -> Mask:
    """Return the words within `reach` of a marked word of their sentence."""
    near = marked.copy()
    for step in range(1, reach + 1):
        together = sentence[step:] == sentence[:-step]
        near[step:] |= marked[:-step] & together
        near[:-step] |= marked[step:] & together
    return near
