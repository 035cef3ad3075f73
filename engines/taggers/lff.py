"""LFF-POS (Alfian and colleagues): fused linguistic features, self-attention and a BiLSTM.

It departs from the paper in the residual around the attention, which lets each word keep its own
features, in two more suffix lengths, and in a second BiLSTM layer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engines.errors import EngineError
from engines.neural.batch import Batch
from engines.neural.engine import NeuralEngine
from engines.neural.inputs import Casing, CharacterCnn, Lookup
from engines.neural.layers import Recurrent, SelfAttention, SentenceDropout
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.registry import choice
from engines.text.forms import shape
from resources.text import tr

_ORTHOGRAPHY: dict[str, Callable[[str], str]] = {
    "shape": shape,
    "capital": lambda form: str(form[:1].isupper()),
    "number": lambda form: str(any(char.isdigit() for char in form)),
    "symbol": lambda form: str(not form.isalnum()),
}
_AFFIXES: dict[str, Callable[[str], str]] = {
    "prefix2": lambda form: form[:2].lower(),
    "prefix3": lambda form: form[:3].lower(),
    "suffix1": lambda form: form[-1:].lower(),
    "suffix2": lambda form: form[-2:].lower(),
    "suffix3": lambda form: form[-3:].lower(),
    "suffix4": lambda form: form[-4:].lower(),
}


@dataclass(frozen=True)
class LffConfig(Schedule):
    epochs: int = 14
    side_weight: float = 0.4
    dropout: float = 0.25
    weight_decay: float = 0.15
    rounds: int = 1
    silver_words: int = 1_800_000
    word: bool = True
    orthography: bool = True
    affixes: bool = True
    characters: bool = True
    output: str = choice("softmax", "crf")
    size: int = 160
    depth: int = 2


class LffNetwork(Network):
    def __init__(self, config: LffConfig, parts: NetworkSetup) -> None:
        super().__init__(2 * config.size, config, parts, config.output)
        known = parts.vocabularies
        features: list[Lookup | CharacterCnn | Casing] = []
        if config.word:
            features.append(Lookup(known, "word", str.lower, 80, hidden_share=0.15))
        if config.orthography:
            features += [Lookup(known, name, of, 8) for name, of in _ORTHOGRAPHY.items()]
            features += [Casing()] if parts.respelled else []
        if config.affixes:
            features += [Lookup(known, name, of, 20, min_count=3) for name, of in _AFFIXES.items()]
        if config.characters:
            features.append(CharacterCnn(known, 88))
        if not features:
            raise EngineError(
                tr("lff needs at least one of word, orthography, affixes and characters")
            )
        fused = sum(feature.width for feature in features)
        self.features = nn.ModuleList(features)
        self.attention = SelfAttention(fused, 48)
        self.recurrent = Recurrent("bilstm", fused, config.size, config.depth, config.dropout)
        self.dropout = SentenceDropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        fused = torch.cat([feature(batch) for feature in self.features], 2)
        states: Tensor = self.dropout(self.recurrent(self.attention(fused, batch), batch))
        return states


class Lff(NeuralEngine):
    Config = LffConfig
    Network = LffNetwork
