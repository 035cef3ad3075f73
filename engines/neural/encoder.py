"""A pretrained transformer as a source of vectors for words, in one pass per sentence."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from engines.errors import EngineError
from engines.forms import by_length
from engines.hub import EncoderSource
from engines.neural import device as devices
from engines.protocol import Forms

_LEAST_PIECES, _MOST_PIECES = 4, 12  # that a word may keep: the fewer only in crowded windows
_CLOSING_MARKS = frozenset(",.:;?!)%")
_BATCH_PIECES = {"cpu": 1_500, "mps": 4_000, "cuda": 24_000}


class Vectors(NamedTuple):
    """Of each word, padded by sentence. The sentence's own vector is repeated on each."""

    mean: Tensor  # of the word's pieces
    first: Tensor
    sentence: Tensor


class Encoder(nn.Module):
    """The upper middle of the stack says the most about syntax, so the layers above it are dropped.

    Of twelve layers, ten are run and the last four of those are averaged. The encoder was trained
    on running text, so it is shown `do` where the treebank has `de o`.
    """

    def __init__(self, source: EncoderSource, contractions: Mapping[str, str]) -> None:
        super().__init__()
        self._contractions = contractions
        self.tokenizer, self.pretrained = _load(source)
        config = self.pretrained.config
        self.width: int = config.hidden_size
        self._averaged = max(1, round(0.4 * config.num_hidden_layers))
        # RoBERTa's positions start at 2, and two more go to the marks around the sentence.
        self._room = min(getattr(config, "max_position_embeddings", 512), 514) - 4
        self.longest = max(1, self._room // _LEAST_PIECES)  # in words
        self._pieces = lru_cache(200_000)(self._split)
        self._opening, *_, self._closing = self.tokenizer("")["input_ids"]

    def _split(self, form: str) -> list[int]:
        ids: list[int] = self.tokenizer(
            f" {form}", add_special_tokens=False, split_special_tokens=True
        )["input_ids"]
        if form in _CLOSING_MARKS:  # which follow no space in the text that it was trained on
            ids = ids[-1:]
        return ids or [self.tokenizer.unk_token_id or 0]

    def count_pieces(self, forms: Forms) -> int:
        return 2 + sum(min(_MOST_PIECES, len(self._pieces(form))) for form in forms)

    def forward(self, sentences: Sequence[Forms]) -> Vectors:
        rows = [self._lay_out(forms) for forms in sentences]
        ids = np.full(
            (len(rows), max(len(row) for row, _ in rows)), self.tokenizer.pad_token_id or 0
        )
        mask = np.zeros_like(ids)
        spans = np.zeros((len(rows), max(map(len, sentences)), 3), np.int64)
        for number, (row, words) in enumerate(rows):
            ids[number, : len(row)], mask[number, : len(row)] = row, 1
            spans[number, : len(words)] = words
        where = self.pretrained.device
        layers = self.pretrained(
            input_ids=torch.from_numpy(ids).to(where),
            attention_mask=torch.from_numpy(mask).to(where),
            output_hidden_states=True,
        ).hidden_states[-self._averaged :]
        pieces = torch.stack([_normalised(layer) for layer in layers]).mean(0, dtype=torch.float32)
        start, stop, own = torch.from_numpy(spans).to(where).split(1, 2)
        places = torch.arange(ids.shape[1], device=where)
        mean = ((start <= places) & (places < stop)) / (stop - start).clamp(min=1) @ pieces
        first = pieces.gather(1, start.expand(-1, -1, self.width))
        # The halves of a contraction share their pieces; their own embeddings tell them apart.
        embedded = self.pretrained.get_input_embeddings()(own[..., 0].abs())
        if embedded.shape == first.shape:
            first = first + _normalised(embedded) * own.sign()
        return Vectors(mean, first, pieces[:, :1].expand_as(first))

    def _lay_out(self, forms: Forms) -> tuple[list[int], list[tuple[int, int, int]]]:
        """The sentence's piece ids, and each word's span of them.

        A span's third number is 0, or the word's own last piece if it is half of a contraction:
        negated for the second half, since both halves of `à` are `a`.
        """
        tokens: list[tuple[list[int], list[int]]] = []
        index = 0
        while index < len(forms):
            pair = forms[index : index + 2]
            joined = len(pair) == 2 and self._contractions.get(" ".join(pair).lower())
            if joined:
                surface = joined.capitalize() if pair[0][:1].isupper() else joined
                halves = [self._pieces(pair[0])[-1], -self._pieces(pair[1])[-1]]
                tokens.append((self._pieces(surface), halves))
            else:
                tokens.append((self._pieces(pair[0]), [0]))
            index += len(tokens[-1][1])
        most = _MOST_PIECES
        while most > 1 and sum(min(most, len(pieces)) for pieces, _ in tokens) > self._room:
            most -= 1
        ids, spans = [self._opening], []
        for pieces, halves in tokens:
            start = len(ids)
            ids += pieces if len(pieces) <= most else pieces[: most - 1] + pieces[-1:]
            spans += [(start, len(ids), own) for own in halves]
        return [*ids, self._closing], spans


def _normalised(vectors: Tensor) -> Tensor:
    return nn.functional.layer_norm(vectors, vectors.shape[-1:])


class FrozenEncoder:
    """Remembers its latest sentences, so that all the engines on it share one pass."""

    def __init__(
        self, source: EncoderSource, contractions: Mapping[str, str], device: torch.device
    ) -> None:
        precision = torch.bfloat16 if devices.has_fast_bfloat16(device) else torch.float32
        self.encoder = (
            Encoder(source, contractions).to(device, precision).eval().requires_grad_(False)
        )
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
        sizes = [self.encoder.count_pieces(forms) for forms in new]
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


def _load(source: EncoderSource) -> tuple[Any, Any]:
    folder = source.folder()
    if folder is None:
        raise EngineError(f"the encoder {source.name} is not on this machine")
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safely: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(folder, **safely)
        if not getattr(config, "veredito_truncated", False):
            config.num_hidden_layers -= config.num_hidden_layers // 6
            config.veredito_truncated = True
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
        # BERT's tokenizer lowers the case unless told not to, even where its vocabulary has case.
        if getattr(tokenizer, "do_lower_case", False) and _has_case(tokenizer):
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, do_lower_case=False, **safely
            )
        model = transformers.AutoModel.from_pretrained(
            folder, config=config, dtype=torch.float32, **safely
        )
    except Exception as error:  # each of its file formats fails with an error of its own
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise EngineError(f"the encoder {source.name} cannot be loaded ({cause})") from None
    if len(tokenizer) <= len(tokenizer.all_special_ids) or len(tokenizer("")["input_ids"]) < 2:
        raise EngineError(f"{source.name} has no tokenizer of the kind that BERT and XLM-R have")
    return tokenizer, model


def _has_case(tokenizer: Any) -> bool:
    return any(
        piece.isalpha() and piece.isascii() and piece.istitle() for piece in tokenizer.get_vocab()
    )
