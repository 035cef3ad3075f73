"""The classifier of Lopes and colleagues (2023), for all of a sentence's words in one pass.

The sentence's vector is joined with the word's first piece, then: linear, dropout, linear. On a
GPU with room for it the encoder is fine-tuned, as in the paper. Otherwise it stays frozen, and a
GELU after the first linear layer makes up for most of that.
"""

import dataclasses
from typing import Self

from torch import Tensor, nn

from engines.neural import device
from engines.neural.batch import Batch
from engines.neural.context import Context
from engines.neural.engine import NeuralEngine
from engines.neural.layers import SentenceDropout
from engines.neural.network import Network, NetworkSetup, Schedule
from engines.protocol import TrainingData
from engines.registry import choice


@dataclasses.dataclass(frozen=True)
class BertimbauConfig(Schedule):
    epochs: int = 12  # frozen; fine-tuning takes half as many
    learning_rate: float = 2e-3
    weight_decay: float = 0.1
    dropout: float = 0.2
    encoder: str = choice("auto", "frozen", "tuned")
    size: int = 512


class Classifier(Network):
    def __init__(self, config: BertimbauConfig, parts: NetworkSetup) -> None:
        super().__init__(config.size, config, parts)
        tuned = config.encoder == "tuned"
        self.context = Context(parts, ("sentence", "first"), tuned)
        self.layers = nn.Sequential(
            SentenceDropout(0 if tuned else 0.35),
            nn.Linear(self.context.width, config.size),
            nn.Identity() if tuned else nn.GELU(),
            nn.Dropout(min(1, config.dropout)),
        )

    def forward(self, batch: Batch) -> Tensor:
        combined: Tensor = self.layers(self.context(batch))
        return combined


class Bertimbau(NeuralEngine):
    Config = BertimbauConfig
    Network = Classifier

    @classmethod
    def train(cls, data: TrainingData, config: Schedule) -> Self:
        assert isinstance(config, BertimbauConfig)
        has_room = device.can_fine_tune(device.choose(data.runtime))
        if config.encoder == "tuned" or (config.encoder == "auto" and has_room):
            epochs = config.epochs // 2
            words = config.batch_words // 2
            config = dataclasses.replace(config, encoder="tuned", epochs=epochs, batch_words=words)
        return super().train(data, config)
