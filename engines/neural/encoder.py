"""A pretrained transformer as a source of vectors for words, in one pass per sentence."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from engines.errors import EngineError, cause
from engines.neural.device import to_device
from engines.neural.pieces import Encoding, Pieces, padded
from engines.packs.hub import EncoderSource
from engines.packs.storage import native_path, read_json
from resources.text import tr

_SAFELY: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
_NAMES_CODE = re.compile(r"^_|implementation|auto_map|quantization|transformers_|kernel(?!_size)")
"""Entries of a configuration through which it could have transformers fetch code or other files."""


class Vectors(NamedTuple):
    """Of each word, padded by sentence. The sentence's own vector is repeated on each."""

    mean: Tensor  # of the word's pieces
    first: Tensor
    sentence: Tensor


class Stack(nn.Module):
    """From pieces' embeddings to their vectors in context.

    The upper middle of an encoder says the most about syntax. Of twelve layers, ten are loaded
    and the last four of those are averaged.
    """

    def __init__(self, pretrained: Any) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.averaged = max(1, round(0.4 * pretrained.config.num_hidden_layers))

    def forward(self, embedded: Tensor, mask: Tensor) -> Tensor:
        output = self.pretrained(
            inputs_embeds=embedded, attention_mask=mask, output_hidden_states=True
        )
        return self.average(output.hidden_states[-self.averaged :])

    @staticmethod
    def average(layers: Sequence[Tensor]) -> Tensor:
        return torch.stack([_normalised(layer) for layer in layers]).float().mean(0)


class Encoder(nn.Module):
    like: Tensor

    def __init__(self, source: EncoderSource, contractions: Mapping[str, str]) -> None:
        super().__init__()
        self.tokenizer, pretrained = _load(source)
        self.width: int = pretrained.config.hidden_size
        positions = getattr(pretrained.config, "max_position_embeddings", 512)
        self.pieces = Pieces(self.tokenizer, positions, contractions)
        self.stack: nn.Module = Stack(pretrained)
        # The table of embeddings is most of the model, and is never trained, converted or moved
        # to a GPU: only the rows that are used are ever read from its file.
        self._table: Tensor = pretrained.get_input_embeddings().weight.detach()
        self.embedding_width = self._table.shape[1]
        pretrained.set_input_embeddings(nn.Embedding(1, self.embedding_width).requires_grad_(False))
        self.register_buffer("like", torch.zeros(()), persistent=False)  # has the stack's type

    def forward(self, sentences: Sequence[Encoding]) -> Vectors:
        ids, mask, spans = map(torch.from_numpy, padded(sentences))
        where = self.like.device
        pieces = self.stack(self.embed(ids).to(self.like), to_device(mask, where))
        start, stop, mark = to_device(spans, where).split(1, 2)
        places = torch.arange(ids.shape[1], device=where)
        mean = ((start <= places) & (places < stop)) / (stop - start).clamp(min=1) @ pieces
        first = pieces.gather(1, start.expand(-1, -1, self.width))
        # The halves of a contraction share their pieces; their own embeddings tell them apart.
        if self.embedding_width == self.width:
            first = first + _normalised(self.embed(spans[..., 2].abs())) * mark.sign()
        return Vectors(mean, first, pieces[:, :1].expand_as(first))

    def embed(self, ids: Tensor) -> Tensor:
        distinct, places = ids.unique(return_inverse=True)
        where = self.like.device
        return nn.functional.embedding(
            to_device(places, where), to_device(self._table[distinct], where)
        )

    def save(self, folder: Path) -> None:
        pretrained: Any = self.stack.pretrained
        stub = pretrained.get_input_embeddings()
        pretrained.set_input_embeddings(nn.Embedding.from_pretrained(self._table))
        pretrained.save_pretrained(folder)
        pretrained.set_input_embeddings(stub)
        (folder / "tokenizer.json").write_text(self.tokenizer.to_str(), "utf-8")


def _normalised(vectors: Tensor) -> Tensor:
    return nn.functional.layer_norm(vectors, (int(vectors.shape[-1]),))


def _load(source: EncoderSource) -> tuple[Any, Any]:
    folder = source.folder()
    if folder is None:
        raise EngineError(tr("the encoder {source} is not on this machine", source=source.name))
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        described = read_json(folder / "config.json")
        config = transformers.AutoConfig.for_model(
            **{name: value for name, value in described.items() if not _NAMES_CODE.search(name)}
        )
        if not getattr(config, "veredito_truncated", False):
            config.num_hidden_layers -= config.num_hidden_layers // 6
            config.veredito_truncated = True
        with native_path(folder.absolute()) as name:
            tokenizer = _load_tokenizer(name)
            model = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.float32, **_SAFELY
            )
    except Exception as error:  # each of its file formats fails with an error of its own
        raise EngineError(
            tr(
                "the encoder {source} cannot be loaded ({cause})",
                source=source.name,
                cause=cause(error),
            )
        ) from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    only_marks = tokenizer.get_vocab_size() <= len(tokenizer.get_added_tokens_decoder())
    if only_marks or len(tokenizer.encode("").ids) < 2:
        raise EngineError(
            tr("{source} has no tokenizer of the kind that BERT and XLM-R have", source=source.name)
        )
    return tokenizer, model


def _load_tokenizer(folder: str) -> Any:
    """Load the fast tokenizer of an encoder's folder."""
    from tokenizers import Tokenizer

    if (
        file := Path(folder, "tokenizer.json")
    ).is_file():  # seconds faster than by way of transformers
        return Tokenizer.from_file(str(file))
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(folder, **_SAFELY)
    # BERT's tokenizer lowers the case unless told not to, even where its vocabulary has case.
    has_case = any(piece.isascii() and piece.istitle() for piece in tokenizer.get_vocab())
    if has_case and getattr(tokenizer, "do_lower_case", False):
        tokenizer = AutoTokenizer.from_pretrained(folder, do_lower_case=False, **_SAFELY)
    return tokenizer.backend_tokenizer
