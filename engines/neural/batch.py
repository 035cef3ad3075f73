"""Sentences laid out for a network."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from engines.protocol import Forms


class Batch:
    """Features of spelling are computed once for each of `types`, then `spread` to the words."""

    def __init__(self, sentences: Sequence[Forms], device: torch.device) -> None:
        self.sentences, self.device = sentences, device
        types: dict[str, int] = {}
        ids = [types.setdefault(form, len(types)) for forms in sentences for form in forms]
        self.types = list(types)
        self.lengths = self.tensor([len(forms) for forms in sentences])
        self.mask = torch.arange(max(map(len, sentences)), device=device) < self.lengths[:, None]
        self._index = self.pad(self.tensor(ids))

    def tensor(self, values: Sequence[object]) -> Tensor:
        return torch.from_numpy(np.array(values, np.int64)).to(self.device)

    def pad(self, per_word: Tensor) -> Tensor:
        """From a row per word to sentence by position, with zeros after each sentence's end."""
        padded = per_word.new_zeros((*self.mask.shape, *per_word.shape[1:]))
        padded[self.mask] = per_word
        return padded

    def spread(self, per_type: Tensor) -> Tensor:
        per_word = per_type.index_select(0, self._index.flatten())
        return per_word.view(*self._index.shape, *per_type.shape[1:])
