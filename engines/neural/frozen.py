"""An encoder that is not trained, run as fast as the machine allows and shared by its engines."""

from collections.abc import Callable, Mapping, Sequence

import torch
from torch import Tensor

from engines.errors import cause
from engines.neural import device as devices
from engines.neural.batch import Batch
from engines.neural.encoder import Encoder, Vectors
from engines.packs.hub import EncoderSource
from engines.protocol import Forms
from engines.runtime import Runtime
from resources.text import tr

_BATCH_PIECES = {"cpu": 320, "mps": 4_000, "cuda": 8_000}
_MAX_WORDS_ON_GPU = 20_000  # a round of tagging stays there; a treebank waits in main memory


class FrozenEncoder:
    """Remembers its latest sentences, so that all the engines on it share one pass."""

    def __init__(
        self, source: EncoderSource, contractions: Mapping[str, str], runtime: Runtime
    ) -> None:
        device = devices.choose(runtime)
        folder = source.folder()
        self.encoder = encoder = Encoder(source, contractions).eval().requires_grad_(False)
        bfloat16 = devices.uses_bfloat16(runtime)
        if devices.uses_8_bits(runtime) and runtime.config.quantized_dir and folder:
            try:
                from engines.neural.quantized import Quantized

                encoder.stack = Quantized(encoder, folder, runtime.config.quantized_dir)
                bfloat16 = False
            except Exception as error:  # only architectures like BERT's have one
                runtime.status.notices.append(
                    tr(
                        "{source} runs slowly, as it has no 8-bit form ({cause}).",
                        source=source.name,
                        cause=cause(error),
                    )
                )
        encoder.to(device, torch.bfloat16 if bfloat16 else torch.float32)
        self._device = device
        self._batcher = devices.Batcher(_BATCH_PIECES[device.type])
        self._known: dict[Forms, Vectors] = {}  # a row per word, and one for the sentence

    def lacks(self, sentences: Sequence[Forms]) -> list[Forms]:
        return [forms for forms in dict.fromkeys(sentences) if forms not in self._known]

    @torch.no_grad()
    def prepare(
        self, sentences: Sequence[Forms], max_cached_words: int, report: Callable[[float], None]
    ) -> None:
        new = self.lacks(sentences)
        if new and sum(map(len, self._known)) > max_cached_words:
            self._known = {forms: self._known[forms] for forms in sentences if forms in self._known}
        encodings = [self.encoder.pieces.of(forms) for forms in new]
        sizes = [len(spelling.ids) for spelling in encodings]
        total = sum(sizes)
        done = 0
        brief = not max_cached_words and sum(map(len, new)) <= _MAX_WORDS_ON_GPU

        def encode(group: list[int]) -> None:
            nonlocal done
            report(done / total)
            vectors = self.encoder([encodings[index] for index in group])
            self._keep([new[index] for index in group], vectors, brief)
            done += sum(sizes[index] for index in group)

        self._batcher.run(sizes, encode)

    def _keep(self, sentences: list[Forms], vectors: Vectors, on_device: bool) -> None:
        batch = Batch(sentences, self._device)
        lengths = [len(forms) for forms in sentences]
        parts = batch.unpad(vectors.mean), batch.unpad(vectors.first), vectors.sentence[:, 0]
        mean, first, whole = (part.half() if on_device else part.half().cpu() for part in parts)
        rows = map(Vectors, mean.split(lengths), first.split(lengths), whole.split(1))
        self._known.update(zip(sentences, rows, strict=True))

    def recall(self, batch: Batch, part: str) -> Tensor:
        """Return one part of `Vectors`, for sentences that were prepared."""
        rows = [getattr(self._known[forms], part) for forms in batch.sentences]
        if len({row.is_cpu for row in rows}) > 1:
            rows = [row.cpu() for row in rows]
        with torch.autocast(rows[0].device.type, enabled=False):
            joined = torch.cat(rows).to(self._device).float()
        if part == "sentence":
            return joined[:, None].expand(-1, batch.mask.shape[1], -1)
        return batch.pad(joined)
