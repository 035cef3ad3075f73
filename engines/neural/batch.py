"""Sentences laid out for a network."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from engines.neural.device import to_device
from engines.protocol import Forms


class Batch:
    """Features of spelling are computed once for each of `types`, then `spread` to the words."""

    def __init__(self, sentences: Sequence[Forms], device: torch.device) -> None:
        self.sentences = sentences
        self.device = device
        types: dict[str, int] = {}
        ids = [types.setdefault(form, len(types)) for forms in sentences for form in forms]
        self.types = list(types)
        lengths = np.array([len(forms) for forms in sentences])
        mask = np.arange(lengths.max()) < lengths[:, None]
        self.lengths = self.tensor(lengths)
        self.mask = to_device(torch.from_numpy(mask), device)
        self._places = self.tensor(np.flatnonzero(mask))
        self._index = self.pad(self.tensor(ids))

    def tensor(self, values: ArrayLike) -> Tensor:
        return to_device(torch.from_numpy(np.asarray(values, np.int64)), self.device)

    def pad(self, per_word: Tensor) -> Tensor:
        """Reshape a row per word to sentence by position, with zeros after each sentence."""
        padded = per_word.new_zeros((self.mask.numel(), *per_word.shape[1:]))
        padded[self._places] = per_word
        return padded.view(*self.mask.shape, *per_word.shape[1:])

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1)[self._places]

    def spread(self, per_type: Tensor) -> Tensor:
        per_word = per_type.index_select(0, self._index.flatten())
        return per_word.view(*self._index.shape, *per_type.shape[1:])
