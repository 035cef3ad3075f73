"""A frozen encoder under a recurrent network (Adebayo and colleagues, 2024).

With `input=onehot` there is no encoder and the network sees only which word each is: that paper's
comparison, and the second baseline of Lopes and colleagues (2023).
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.context import Context
from engines.neural.engine import NeuralEngine
from engines.neural.inputs import Casing, Lookup
from engines.neural.layers import Projection, Recurrent, SentenceDropout
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.registry import choice
from engines.text.forms import shape


@dataclass(frozen=True)
class BertBilstmConfig(Schedule):
    epochs: int = 24
    dropout: float = 0.33
    cell: str = choice("bilstm", "bigru", "lstm", "gru")
    input: str = choice("encoder", "onehot")
    size: int = 192
    depth: int = 2

    @property
    def needs_encoder(self) -> bool:
        return self.input == "encoder"


class BertBilstmNetwork(Network):
    def __init__(self, config: BertBilstmConfig, parts: NetworkSetup) -> None:
        known = parts.vocabularies
        features: list[Lookup | Projection | Casing]
        if config.needs_encoder:
            features = [
                Projection(Context(parts, ("mean",)), 256),
                Lookup(known, "word", str.lower, 64, hidden_share=0.15),
                Lookup(known, "suffix", lambda form: form[-3:].lower(), 32, 3, hidden_share=0.15),
                Lookup(known, "shape", shape, 8, hidden_share=0.15),
                *([Casing()] if parts.respelled else []),
            ]
        else:  # an embedding is a one-hot vector times a matrix
            features = [Lookup(known, "word", str, 128, min_count=1)]
        inputs = sum(feature.width for feature in features)
        recurrent = Recurrent(config.cell, inputs, config.size, config.depth, config.dropout)
        super().__init__(recurrent.width + features[0].width, config, parts)
        self.features = nn.ModuleList(features)
        self.recurrent = recurrent
        self.dropout = SentenceDropout(config.dropout)

    def forward(self, batch: Batch) -> Tensor:
        features = [feature(batch) for feature in self.features]
        states = self.recurrent(torch.cat(features, 2), batch)
        joined: Tensor = self.dropout(torch.cat([states, features[0]], 2))
        return joined


class BertBilstm(NeuralEngine):
    Config = BertBilstmConfig
    Network = BertBilstmNetwork
