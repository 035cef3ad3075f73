"""AffiXTag: XLM-R and affix n-grams, mixed by a learned gate, under a BiLSTM and a CRF.

Here the encoder is frozen, and the gate is a function of each word instead of one constant.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.context import Context
from engines.neural.engine import NeuralEngine
from engines.neural.inputs import Vocabularies, embedding
from engines.neural.layers import Projection, Recurrent, SentenceDropout
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.protocol import AffixEvidence, Forms

_WIDTH = 256


@dataclass(frozen=True)
class AffixTagConfig(Schedule):
    epochs: int = 16
    dropout: float = 0.33
    short_threshold: int = 50  # occurrences that an n-gram needs, in words of up to 5 letters
    long_threshold: int = 100  # and in words of more than 10; those between take the mean
    size: int = 192


def ngrams(form: str) -> list[str]:
    """Return n-grams of 3 to 5 characters for short words, up to 5 to 7 for long ones."""
    marked = f"<{form.lower()}>"
    shortest = 3 + _length_class(form)
    sizes = range(shortest, shortest + 3)
    return list(dict.fromkeys(marked[i : i + n] for n in sizes for i in range(len(marked) - n + 1)))


def _length_class(form: str) -> int:
    return (len(form) > 5) + (len(form) > 10)


class Affixes(nn.Module):
    """The sum of a word's frequent n-grams, weighted by the logarithm of their frequency."""

    def __init__(self, config: AffixTagConfig, known: Vocabularies) -> None:
        super().__init__()
        short = config.short_threshold
        long = config.long_threshold
        self._thresholds = (short, (short + long) / 2, long)
        self._ids = known.get("ngrams", ngrams, min(short, long))
        self._counts = known.counts["ngrams"]
        self.weighted = lru_cache(100_000)(self._weigh)
        self.embedding = embedding(len(self._ids) + 1, 96)
        self.widen = nn.Linear(96, _WIDTH)

    def _weigh(self, form: str) -> list[tuple[str, float]]:
        min_count = max(1, self._thresholds[_length_class(form)])
        counts = {ngram: self._counts.get(ngram, 0) for ngram in ngrams(form)}
        scores = {ngram: math.log1p(count) for ngram, count in counts.items() if count >= min_count}
        total = sum(scores.values())
        return sorted(((n, score / total) for n, score in scores.items()), key=lambda n: -n[1])

    def forward(self, batch: Batch) -> Tensor:
        bags = [self.weighted(form) or [("", 1.0)] for form in batch.types]
        ids = batch.tensor([self._ids.get(ngram, 0) for bag in bags for ngram, _ in bag])
        weights = torch.tensor([weight for bag in bags for _, weight in bag], device=batch.device)
        owners = batch.tensor([number for number, bag in enumerate(bags) for _ in bag])
        vectors = self.embedding(ids) * weights[:, None]
        sums = vectors.new_zeros(len(bags), vectors.shape[1]).index_add(0, owners, vectors)
        return batch.spread(self.widen(sums))


class AffixTagNetwork(Network):
    def __init__(self, config: AffixTagConfig, parts: NetworkSetup) -> None:
        super().__init__(2 * config.size, config, parts, "crf")
        self.context = Projection(Context(parts, ("mean",)), _WIDTH)
        self.affixes = Affixes(config, parts.vocabularies)
        self.gate = nn.Linear(2 * _WIDTH, 1)
        for parameter in self.gate.parameters():
            nn.init.zeros_(parameter)  # half and half, to begin with
        self.recurrent = Recurrent("bilstm", 2 * _WIDTH, config.size, 1, config.dropout)
        self.dropout = SentenceDropout(config.dropout)

    def fuse(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the gated features, and the affixes' share of the gate."""
        context = self.context(batch)
        affixes = self.affixes(batch)
        share = self.gate(torch.cat([context, affixes], 2)).sigmoid()
        return 2 * torch.cat([(1 - share) * context, share * affixes], 2), share

    def forward(self, batch: Batch) -> Tensor:
        states: Tensor = self.dropout(self.recurrent(self.fuse(batch)[0], batch))
        return states


class AffixTag(NeuralEngine):
    Config = AffixTagConfig
    Network = AffixTagNetwork

    def explain(self, sentences: Sequence[Forms]) -> list[AffixEvidence]:
        network = self.network
        assert isinstance(network, AffixTagNetwork)
        shares = self.per_word(sentences, lambda batch: network.fuse(batch)[1], 1)[:, 0].tolist()
        tops = (network.affixes.weighted(form)[:3] for forms in sentences for form in forms)
        return [
            AffixEvidence([(ngram, round(weight, 2)) for ngram, weight in top], round(share, 2))
            for top, share in zip(tops, shares, strict=True)
        ]
