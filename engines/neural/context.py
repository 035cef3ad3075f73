"""The layer through which a network reads an encoder, whether frozen and shared or its own."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from engines.errors import EngineError
from engines.neural import device as devices
from engines.neural.batch import Batch
from engines.neural.encoder import Encoder
from engines.neural.frozen import FrozenEncoder
from engines.neural.network import NetworkSetup
from engines.protocol import Forms
from resources.text import tr

_CALIBRATION_SENTENCES = 512


class Context(nn.Module):
    """Joins those of the encoder's `Vectors` that it `reads`, each dimension standardised.

    A few of an encoder's dimensions are far larger than the rest, and would drown them.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, parts: NetworkSetup, reads: tuple[str, ...], tuned: bool = False) -> None:
        super().__init__()
        source = parts.encoder
        runtime = parts.runtime
        if source is None:
            raise EngineError(tr("this engine needs an encoder"))
        self._runtime = runtime
        self._reads = reads
        self._device = devices.choose(runtime)
        self.owns_encoder = tuned
        if tuned:
            self.encoder = encoder = Encoder(source, parts.contractions)
        else:
            name = (source, frozenset(parts.contractions.items()))
            if name not in runtime.cache.encoders:
                runtime.cache.encoders[name] = FrozenEncoder(source, parts.contractions, runtime)
            self._frozen: FrozenEncoder = runtime.cache.encoders[name]
            encoder = self._frozen.encoder
        self.width = encoder.width * len(reads)
        self.longest = encoder.pieces.longest
        self.register_buffer("centre", torch.zeros(self.width))
        self.register_buffer("spread", torch.ones(self.width))

    def prepare(
        self, sentences: Sequence[Forms], report: Callable[[float], None] = lambda done: None
    ) -> None:
        """Call this with all the sentences that batches are about to be drawn from."""
        if not self.owns_encoder:
            self._frozen.prepare(sentences, self._runtime.cache.max_words, report)

    def estimate_time_share(self, sentences: Sequence[Forms]) -> float:
        """Estimate the share of the training time that `prepare` will take."""
        return 0.6 if not self.owns_encoder and self._frozen.lacks(sentences) else 0

    @torch.no_grad()
    def calibrate(self, sentences: Sequence[Forms], report: Callable[[float], None]) -> None:
        self.prepare(sentences, report)
        sample = sentences[:: max(1, len(sentences) // _CALIBRATION_SENTENCES)]
        batches = (Batch(sample[at : at + 16], self._device) for at in range(0, len(sample), 16))
        vectors = torch.cat([self(batch)[batch.mask] for batch in batches])
        # A sentence vector may hardly vary, and its noise must not be blown up.
        spread = vectors.std(0)
        self.centre = vectors.mean(0)
        self.spread = spread.clamp(min=float(spread.mean()) / 2 + 1e-3)

    def forward(self, batch: Batch) -> Tensor:
        if self.owns_encoder:
            vectors = self.encoder([self.encoder.pieces.of(forms) for forms in batch.sentences])
            parts = [getattr(vectors, part) for part in self._reads]
        else:
            parts = [self._frozen.recall(batch, part) for part in self._reads]
        return (torch.cat(parts, 2) - self.centre) / self.spread
