"""The layer through which a network reads an encoder, whether frozen and shared or its own."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from engines.errors import EngineError
from engines.neural import device as devices
from engines.neural.batch import Batch
from engines.neural.encoder import Encoder
from engines.neural.frozen import FrozenEncoder
from engines.neural.network import Parts
from engines.protocol import Forms
from resources.text import tr

_CALIBRATION_SENTENCES = 512


class Context(nn.Module):
    """Joins those of the encoder's `Vectors` that it `reads`, each dimension standardised.

    A few of an encoder's dimensions are far larger than the rest, and would drown them.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, parts: Parts, reads: tuple[str, ...], tuned: bool = False) -> None:
        super().__init__()
        source, runtime = parts.encoder, parts.runtime
        if source is None:
            raise EngineError(tr("this engine needs an encoder"))
        self._runtime = runtime
        self._reads, self._device, self.owns_encoder = reads, devices.choose(runtime), tuned
        if tuned:
            self.encoder = encoder = Encoder(source, parts.contractions)
        else:
            name = (source, frozenset(parts.contractions.items()))
            if name not in runtime.encoders:
                runtime.encoders[name] = FrozenEncoder(source, parts.contractions, runtime)
            self._frozen: FrozenEncoder = runtime.encoders[name]
            encoder = self._frozen.encoder
        self.width, self.longest = encoder.width * len(reads), encoder.pieces.longest
        self.register_buffer("centre", torch.zeros(self.width))
        self.register_buffer("spread", torch.ones(self.width))

    def prepare(
        self, sentences: Sequence[Forms], report: Callable[[float], None] = lambda done: None
    ) -> None:
        """Call this with all the sentences that batches are about to be drawn from."""
        if not self.owns_encoder:
            self._frozen.prepare(sentences, self._runtime.remembered_words, report)

    def share_of_training(self, sentences: Sequence[Forms]) -> float:
        """Roughly how much of the time of training on them `prepare` will take."""
        return 0.6 if not self.owns_encoder and self._frozen.lacks(sentences) else 0

    @torch.no_grad()
    def calibrate(self, sentences: Sequence[Forms], report: Callable[[float], None]) -> None:
        self.prepare(sentences, report)
        sample = sentences[:: max(1, len(sentences) // _CALIBRATION_SENTENCES)]
        batches = (Batch(sample[at : at + 16], self._device) for at in range(0, len(sample), 16))
        vectors = torch.cat([self(batch)[batch.mask] for batch in batches])
        # A sentence vector may hardly vary, and its noise must not be blown up.
        spread = vectors.std(0)
        self.centre, self.spread = (
            vectors.mean(0),
            spread.clamp(min=float(spread.mean()) / 2 + 1e-3),
        )

    def forward(self, batch: Batch) -> Tensor:
        if self.owns_encoder:
            vectors = self.encoder([self.encoder.pieces.of(forms) for forms in batch.sentences])
            parts = [getattr(vectors, part) for part in self._reads]
        else:
            parts = [self._frozen.recall(batch, part) for part in self._reads]
        return (torch.cat(parts, 2) - self.centre) / self.spread
