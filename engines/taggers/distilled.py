"""A small network that needs no encoder, and learns from what the transformers make of raw text."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.engine import NeuralEngine
from engines.neural.inputs import Casing, Lookup, Subwords
from engines.neural.layers import Recurrent, SentenceDropout
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.text.forms import shape


@dataclass(frozen=True)
class DistilledConfig(Schedule):
    epochs: int = 14
    batch_words: int = 1_250
    learning_rate: float = 5e-3
    dropout: float = 0.15
    weight_decay: float = 0.1
    silver_words: int = 7_500_000
    size: int = 192
    depth: int = 3


class DistilledNetwork(Network):
    def __init__(self, config: DistilledConfig, parts: NetworkSetup) -> None:
        super().__init__(2 * config.size, config, parts)
        known = parts.vocabularies
        features: list[Lookup | Subwords | Casing] = [
            Lookup(known, "word", str.lower, 96, min_count=3),
            Subwords(known, 128),
            Lookup(known, "suffix2", lambda form: form[-2:].lower(), 16, 3),
            Lookup(known, "suffix3", lambda form: form[-3:].lower(), 32, 3),
            Lookup(known, "suffix4", lambda form: form[-4:].lower(), 32, 5),
            Lookup(known, "shape", shape, 16, hidden_share=0.03),
            Casing(),
        ]
        inputs = sum(feature.width for feature in features)
        self.features = nn.ModuleList(features)
        self.recurrent = Recurrent("bilstm", inputs, config.size, config.depth, config.dropout)
        self.shortcut = nn.Linear(inputs, self.recurrent.width)
        self.dropout = SentenceDropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        words = torch.cat([feature(batch) for feature in self.features], 2)
        states: Tensor = self.dropout(self.recurrent(words, batch) + self.shortcut(words))
        return states


class Distilled(NeuralEngine):
    Config = DistilledConfig
    Network = DistilledNetwork
