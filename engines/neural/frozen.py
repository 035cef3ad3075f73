"""An encoder that is not trained, run as fast as the machine allows and shared by its engines."""

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor, nn

from engines.errors import EngineError
from engines.forms import by_length
from engines.hub import EncoderSource
from engines.neural import device as devices
from engines.neural.encoder import Encoder
from engines.protocol import Forms
from engines.runtime import Runtime

_BATCH_PIECES = {"cpu": 640, "mps": 4_000, "cuda": 24_000}


class FrozenEncoder:
    """Remembers its latest sentences, so that all the engines on it share one pass."""

    def __init__(
        self, source: EncoderSource, contractions: Mapping[str, str], runtime: Runtime
    ) -> None:
        device, folder = devices.choose(runtime), source.folder()
        self.encoder = encoder = Encoder(source, contractions).eval().requires_grad_(False)
        halved = runtime.precision == "auto" and devices.has_fast_bfloat16(device)
        if (
            device.type == "cpu"
            and runtime.precision != "full"
            and not halved
            and runtime.cache
            and folder
        ):
            from engines.neural.quantized import Quantized

            encoder.stack = Quantized(encoder.stack, encoder.embedding_width, folder, runtime.cache)
        encoder.to(device, torch.bfloat16 if halved else torch.float32)
        self._device = device
        self._batch_pieces = _BATCH_PIECES[device.type]
        self._known: dict[Forms, Tensor] = {}  # means, then first pieces, then the sentence

    def lacks(self, sentences: Sequence[Forms]) -> list[Forms]:
        return [forms for forms in dict.fromkeys(sentences) if forms not in self._known]

    @torch.no_grad()
    def prepare(
        self, sentences: Sequence[Forms], remembered_words: int, report: Callable[[float], None]
    ) -> None:
        new = self.lacks(sentences)
        if new and sum(map(len, self._known)) > remembered_words:
            self._known = {forms: self._known[forms] for forms in sentences if forms in self._known}
        sizes = [self.encoder.pieces.count(forms) for forms in new]
        done = 0
        for group in by_length(sizes, self._batch_pieces):
            report(done / sum(sizes))
            done += sum(sizes[index] for index in group)
            self._encode([new[index] for index in group])

    def _encode(self, sentences: list[Forms]) -> None:
        try:
            mean, first, sentence = (part.half().cpu() for part in self.encoder(sentences))
        except torch.OutOfMemoryError:
            if len(sentences) == 1:
                raise EngineError("the GPU has too little memory; try --device cpu") from None
        else:
            for row, forms in enumerate(sentences):
                words = slice(len(forms))
                self._known[forms] = torch.cat(
                    [mean[row, words], first[row, words], sentence[row, :1]]
                )
            return
        self._batch_pieces = max(64, self._batch_pieces // 2)
        self._encode(sentences[::2])
        self._encode(sentences[1::2])

    def recall(self, sentences: Sequence[Forms], part: str) -> Tensor:
        """One part of `Vectors`, for sentences that were prepared."""
        rows = []
        for forms in sentences:
            known, count = self._known[forms], len(forms)
            start = count * (part == "first")
            rows.append(
                known[-1].expand(count, -1) if part == "sentence" else known[start : start + count]
            )
        return nn.utils.rnn.pad_sequence(rows, batch_first=True).to(self._device).float()
