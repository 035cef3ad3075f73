"""From a sentence's words to an encoder's word pieces, and back."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.protocol import Forms

_MIN_PIECES = 4
_MAX_PIECES = 12  # that a word may keep: the fewer only in crowded windows
_CLOSING_MARKS = frozenset(",.:;?!)%")


class Encoding(NamedTuple):
    """A sentence in pieces."""

    ids: list[int]
    spans: list[tuple[int, int, int]]
    """By word: its first piece, the piece after its last, and a mark.

    The mark is 0, or the word's own last piece if it is half of a contraction: negated for the
    second half, since both halves of `à` are `a`.
    """


def padded(sentences: Sequence[Encoding]) -> tuple[NDArray[np.int64], ...]:
    """Return the sentences' ids, the mask of those, and their spans."""
    shape = len(sentences), max(len(sentence.ids) for sentence in sentences)
    ids = np.zeros(shape, np.int64)
    mask = np.zeros(shape, np.int64)
    spans = np.zeros((len(sentences), max(len(s.spans) for s in sentences), 3), np.int64)
    for number, (row, words) in enumerate(sentences):
        ids[number, : len(row)] = row
        mask[number, : len(row)] = 1
        spans[number, : len(words)] = words
    return ids, mask, spans


class Pieces:
    """An encoder was trained on running text, so it is shown `do` where a treebank has `de o`."""

    def __init__(self, tokenizer: Any, positions: int, contractions: Mapping[str, str]) -> None:
        self._tokenizer = tokenizer
        self._contractions = contractions
        # RoBERTa's positions start at 2, and two more go to the marks around the sentence.
        self._room = min(positions, 514) - 4
        self.longest = max(1, self._room // _MIN_PIECES)  # in words
        self._ids = lru_cache(100_000)(self._split)
        self._opening, *_, self._closing = tokenizer.encode("").ids
        self._unknown = tokenizer.token_to_id("<unk>") or tokenizer.token_to_id("[UNK]") or 0
        tokenizer.encode_special_tokens = True  # so that the word [SEP] is only a word

    def _split(self, form: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(f" {form}", add_special_tokens=False).ids
        if form in _CLOSING_MARKS:  # which follow no space in running text
            ids = ids[-1:]
        return ids or [self._unknown]

    def of(self, forms: Forms) -> Encoding:
        tokens: list[tuple[list[int], list[int]]] = []
        index = 0
        while index < len(forms):
            pair = forms[index : index + 2]
            joined = len(pair) == 2 and self._contractions.get(" ".join(pair).lower())
            if joined:
                surface = joined.capitalize() if pair[0][:1].isupper() else joined
                tokens.append(
                    (self._ids(surface), [self._ids(pair[0])[-1], -self._ids(pair[1])[-1]])
                )
            else:
                tokens.append((self._ids(pair[0]), [0]))
            index += len(tokens[-1][1])
        most = _MAX_PIECES
        while most > 1 and sum(min(most, len(pieces)) for pieces, _ in tokens) > self._room:
            most -= 1
        ids = [self._opening]
        spans = []
        for pieces, marks in tokens:
            start = len(ids)
            ids += pieces if len(pieces) <= most else pieces[: most - 1] + pieces[-1:]
            spans += [(start, len(ids), mark) for mark in marks]
        return Encoding([*ids, self._closing], spans)
