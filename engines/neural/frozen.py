"""An encoder that is not trained, run as fast as the machine allows and shared by its engines."""

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor, nn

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
        in_8_bits = device.type == "cpu" and runtime.precision != "full" and not halved
        if in_8_bits and runtime.cache and folder:
            try:
                from engines.neural.quantized import Quantized

                encoder.stack = Quantized(
                    encoder.stack, encoder.embedding_width, folder, runtime.cache
                )
            except Exception as error:  # not every architecture can be exported
                cause = f"{type(error).__name__}: {str(error)[:200]}"
                runtime.notices.append(
                    f"{source.name} runs slowly, for it has no 8-bit form ({cause})."
                )
        encoder.to(device, torch.bfloat16 if halved else torch.float32)
        self._device = device
        self._batcher = devices.Batcher(_BATCH_PIECES[device.type])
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
        total, done = sum(sizes), 0

        def encode(group: list[int]) -> None:
            nonlocal done
            report(done / total)
            self._encode([new[index] for index in group])
            done += sum(sizes[index] for index in group)

        self._batcher.run(sizes, encode)

    def _encode(self, sentences: list[Forms]) -> None:
        mean, first, sentence = (part.half().cpu() for part in self.encoder(sentences))
        for row, forms in enumerate(sentences):
            words = slice(len(forms))
            self._known[forms] = torch.cat([mean[row, words], first[row, words], sentence[row, :1]])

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
