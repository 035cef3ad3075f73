"""Layers that turn a word's spelling into a vector."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.text.spelling import is_caseless, without_accents

_CACHED_TYPES = 100_000


class Vocabularies:
    """A network's symbols with their counts: counted while training, read back when loading."""

    def __init__(self, counts: dict[str, dict[str, int]], forms: Mapping[str, int]) -> None:
        self.counts = counts
        self._forms = forms

    def get(
        self,
        name: str,
        symbols: Callable[[str], Iterable[str]],
        min_count: int,
        max_size: int = 40_000,
    ) -> dict[str, int]:
        """Return ids from 1 for the symbols seen `min_count` times; 0 stands for any other."""
        if name not in self.counts:
            counter: Counter[str] = Counter()
            for form, count in self._forms.items():
                for symbol in symbols(form):
                    counter[symbol] += count
            self.counts[name] = {s: n for s, n in counter.most_common(max_size) if n >= min_count}
        return {symbol: number for number, symbol in enumerate(self.counts[name], 1)}


class Lookup(nn.Module):
    """An embedding of one property of a word, which training sometimes hides."""

    def __init__(
        self,
        vocabularies: Vocabularies,
        name: str,
        describe: Callable[[str], str],
        width: int,
        min_count: int = 2,
        hidden_share: float = 0.1,
    ) -> None:
        super().__init__()
        ids = vocabularies.get(name, lambda form: [describe(form)], min_count)
        self._id = lru_cache(_CACHED_TYPES)(lambda form: ids.get(describe(form), 0))
        self.width = width
        self._hidden_share = hidden_share
        self.embedding = embedding(len(ids) + 1, width)

    def forward(self, batch: Batch) -> Tensor:
        ids = batch.spread(batch.tensor([self._id(form) for form in batch.types]))
        if self.training:
            ids = ids * (torch.rand(ids.shape, device=ids.device) >= self._hidden_share)
        vectors: Tensor = self.embedding(ids)
        return vectors


class Casing(nn.Module):
    """Whether a word has a capital, and whether its sentence has any: if not, names have none."""

    width = 16

    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Embedding(3, self.width)

    def forward(self, batch: Batch) -> Tensor:
        capital = batch.spread(batch.tensor([form[:1].isupper() for form in batch.types]))
        caseless = batch.tensor([is_caseless(forms) for forms in batch.sentences])
        vectors: Tensor = self.embedding(torch.maximum(capital, 2 * caseless[:, None])) / 2
        return vectors


class Subwords(nn.Module):
    """The mean embedding of a word's frequent character n-grams, without accents or case."""

    _MAX_LENGTH = 20
    _MAX_NGRAMS = 30_000

    def __init__(self, vocabularies: Vocabularies, width: int) -> None:
        super().__init__()
        ids = vocabularies.get("subwords", self._ngrams, 5, self._MAX_NGRAMS)
        self._ids = lru_cache(_CACHED_TYPES)(
            lambda form: [ids[ngram] for ngram in self._ngrams(form) if ngram in ids] or [0]
        )
        self.width = width
        self.embedding = embedding(len(ids) + 1, width)

    def _ngrams(self, form: str) -> list[str]:
        word = f"<{without_accents(form.lower())[-self._MAX_LENGTH :]}>"
        inner = (word[start : start + 4] for start in range(len(word) - 3))
        return [word[:2], word[:3], word[:5], word[:6], word[:7], word[-6:], word[-7:], *inner]

    def forward(self, batch: Batch) -> Tensor:
        bags = [self._ids(form) for form in batch.types]
        sizes = batch.tensor([len(bag) for bag in bags])
        ids = batch.tensor([ngram for bag in bags for ngram in bag])
        sums = nn.functional.embedding_bag(
            ids, self.embedding.weight, sizes.cumsum(0) - sizes, mode="sum"
        )
        return batch.spread(sums / sizes[:, None].sqrt())


class CharacterCnn(nn.Module):
    """A convolution over a word's characters, max-pooled and squashed by tanh."""

    _MAX_LENGTH = 16

    def __init__(self, vocabularies: Vocabularies, width: int) -> None:
        super().__init__()
        self._ids = vocabularies.get("characters", list, 2)
        self._spell = lru_cache(_CACHED_TYPES)(self._spelling)
        self.width = width
        self.embedding = embedding(len(self._ids) + 3, 30)  # with the word's edge and padding
        self.filters = nn.Linear(3 * 30, width)

    def _spelling(self, form: str) -> list[int]:
        if len(form) > self._MAX_LENGTH:
            form = form[: self._MAX_LENGTH // 2] + form[-self._MAX_LENGTH // 2 :]
        edge = len(self._ids) + 1
        padding = len(self._ids) + 2
        ids = [edge, *(self._ids.get(char, 0) for char in form or " "), edge]
        return ids + [padding] * (self._MAX_LENGTH + 2 - len(ids))

    def forward(self, batch: Batch) -> Tensor:
        ids = batch.tensor([self._spell(form) for form in batch.types])
        trigrams = self.embedding(ids).unfold(1, 3, 1).flatten(2)
        past_end = ids[:, 2:, None] == len(self._ids) + 2
        return batch.spread(self.filters(trigrams).masked_fill(past_end, -1e4).amax(1).tanh())


def embedding(size: int, width: int) -> nn.Embedding:
    layer = nn.Embedding(size, width)
    nn.init.normal_(layer.weight, std=0.2)
    return layer
