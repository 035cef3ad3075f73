"""Layers that read a whole sentence."""

from contextlib import nullcontext

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.context import Context


class SentenceDropout(nn.Module):
    """Drops the same features from every word of a sentence."""

    def __init__(self, share: float) -> None:
        super().__init__()
        self._share = min(share, 0.95)

    def forward(self, vectors: Tensor) -> Tensor:
        if not self.training:
            return vectors
        kept = torch.rand(len(vectors), 1, vectors.shape[2], device=vectors.device) >= self._share
        return vectors * (kept.to(vectors.dtype) / (1 - self._share))


class Recurrent(nn.Module):
    """Stacked `lstm`, `gru`, `bilstm` or `bigru` layers, with residuals after the first.

    The backward direction reads each sentence reversed in place. That gives what packed sequences
    give, and lets the CPU use its fused kernels, which packing does not.
    """

    def __init__(self, cell: str, inputs: int, size: int, depth: int, dropout: float) -> None:
        super().__init__()
        kind = nn.LSTM if cell.endswith("lstm") else nn.GRU
        self.width = size * (2 if cell.startswith("bi") else 1)
        widths = [inputs] + [self.width] * (depth - 1)
        self.onward = nn.ModuleList(kind(width, size, batch_first=True) for width in widths)
        self.backward = nn.ModuleList(
            kind(width, size, batch_first=True) for width in widths if cell.startswith("bi")
        )
        self.dropout = SentenceDropout(dropout)

    def forward(self, vectors: Tensor, batch: Batch) -> Tensor:
        places = torch.arange(batch.mask.numel(), device=batch.device).view_as(batch.mask)
        mirrored = 2 * places[:, :1] + batch.lengths[:, None] - 1 - places
        order = torch.where(batch.mask, mirrored, places).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, order).view_as(values)

        for level, onward in enumerate(self.onward):
            inputs = self.dropout(vectors)
            states = _states(onward, inputs)
            if self.backward:
                states = torch.cat(
                    [states, reverse(_states(self.backward[level], reverse(inputs)))], 2
                )
            vectors = vectors + states if level else states
        return vectors


def _states(layer: nn.Module, inputs: Tensor) -> Tensor:
    """Run a recurrent layer. Under autocast, cuDNN's would use float16, whose gradients vanish."""
    with torch.autocast("cuda", enabled=False) if inputs.is_cuda else nullcontext():
        states: Tensor = layer(inputs.float() if inputs.is_cuda else inputs)[0]
    return states


class SelfAttention(nn.Module):
    """One head of scaled dot-product attention, added to its input."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * size, bias=False)
        self.out = nn.Linear(size, width, bias=False)

    def forward(self, vectors: Tensor, batch: Batch) -> Tensor:
        query, keys, values = self.project(vectors).chunk(3, 2)
        scores = query @ keys.mT / query.shape[2] ** 0.5
        weights = scores.masked_fill(~batch.mask[:, None], -1e4).softmax(2)
        attended: Tensor = self.out(weights.to(values.dtype) @ values)
        return vectors + attended


class Projection(nn.Module):
    """A frozen encoder's vectors, narrowed.

    They are the same in every pass, so much of them is hidden in training, lest they be memorised.
    """

    def __init__(self, context: Context, width: int) -> None:
        super().__init__()
        self.context = context
        self.width = width
        self.layers = nn.Sequential(
            SentenceDropout(0.5), nn.Linear(context.width, width), nn.GELU()
        )

    def forward(self, batch: Batch) -> Tensor:
        vectors: Tensor = self.layers(self.context(batch))
        if self.training:
            vectors = vectors * (torch.rand(*batch.mask.shape, 1, device=batch.device) >= 0.15)
        return vectors
