"""A revision: an edit of words, sentence breaks or text columns, as the sentences before and after.

It is stored in its decision, so it travels with the log.
"""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from annotator.store import arcs


class SentenceState(NamedTuple):
    text: str  # its bytes
    uids: list[int]
    own: Sequence[Sequence[str | None]]  # each word's file values, in the order of `Layer`


class Revision(NamedTuple):
    before: list[SentenceState]
    after: list[SentenceState]

    def encode(self) -> str:
        return json.dumps(self)

    @classmethod
    def decode(cls, text: str | None) -> Self:
        """Raise ValueError or TypeError if it is damaged."""
        return cls(*([SentenceState(*each) for each in side] for side in json.loads(text or "")))

    def translated(self, uids: Mapping[int, int]) -> "Revision":
        """Return it for another copy of its sentences, some of whose words have other uids."""

        def state(own: SentenceState) -> SentenceState:
            values = [[*rest, arc and arcs.translated(arc, uids)] for *rest, arc in own.own]
            return SentenceState(own.text, [uids.get(uid, uid) for uid in own.uids], values)

        return Revision(list(map(state, self.before)), list(map(state, self.after)))
