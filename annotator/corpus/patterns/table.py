"""Some sentences' words as columns of numbers, in which patterns are matched quickly."""

import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from annotator.corpus.sentence import Sentence

Indices = NDArray[np.intp]
_COLUMNS = ("form", "lemma", "upos", "feats", "deprel")


class Words(NamedTuple):
    """One sentence's columns. A blank cell is `_`, and a missing head 0."""

    ids: Sequence[int]  # the caller's
    heads: Sequence[int]
    form: Sequence[str]
    lemma: Sequence[str]
    upos: Sequence[str]
    feats: Sequence[str]
    deprel: Sequence[str]

    @classmethod
    def of(cls, sentence: Sentence, first_id: int) -> Self:
        ids = range(first_id, first_id + len(sentence.rows))
        columns = (sentence.column(name.upper()) for name in _COLUMNS)
        return cls(ids, [head or 0 for head in sentence.heads], *columns)


@dataclass(frozen=True)
class WordTable:
    ids: Indices
    starts: Indices  # the row of each sentence's first word, and then the number of rows
    heads: Indices  # rows; -1 for none
    codes: dict[str, Indices]  # by column, into its values
    values: dict[str, list[str]]

    @classmethod
    def of(cls, sentences: Iterable[Words]) -> Self:
        listed = list(sentences)
        starts = np.cumsum([0, *(len(words.ids) for words in listed)])
        heads = np.array([head for words in listed for head in words.heads], np.intp)
        heads = np.where(heads, heads - 1 + np.repeat(starts[:-1], np.diff(starts)), -1)
        codes = {}
        values = {}
        for name in _COLUMNS:
            seen: dict[str, int] = {}
            cells = (cell for words in listed for cell in getattr(words, name))
            codes[name] = np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.intp)
            values[name] = list(seen)
        ids = np.array([id_ for words in listed for id_ in words.ids], np.intp)
        return cls(ids, starts, heads, codes, values)

    def encode(self) -> bytes:
        stream = io.BytesIO()
        arrays: list[Any] = [np.stack([self.ids, self.heads, *self.codes.values()]), self.starts]
        for array in arrays:
            np.save(stream, array.astype(np.int32))
        return stream.getvalue() + json.dumps(self.values).encode()

    @classmethod
    def decode(cls, data: bytes) -> Self:
        stream = io.BytesIO(data)
        ids, heads, *codes = np.load(stream).astype(np.intp)
        starts = np.load(stream).astype(np.intp)
        return cls(ids, starts, heads, dict(zip(_COLUMNS, codes, strict=True)), json.load(stream))
