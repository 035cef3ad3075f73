"""The shape of every tagging network: a vector per word, then a score per tag."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engines.neural.batch import Batch
from engines.neural.inputs import Vocabularies
from engines.neural.outputs import CrfOutput, SoftmaxOutput
from engines.packs.hub import EncoderSource
from engines.runtime import Runtime


@dataclass(frozen=True)
class Schedule:
    """Training is a fixed number of passes, with no early stopping: dev is left for the vote."""

    epochs: int = 16
    least_updates: int = 400  # small treebanks get more passes, up to this many updates
    batch_words: int = 640
    learning_rate: float = 2e-3
    side_weight: float = 0.2  # of relations and features, when the treebank has them
    dropout: float = 0.3
    seed: int = 1


@dataclass(frozen=True)
class NetworkSetup:
    """What a network is built from, besides its configuration."""

    tags: int
    vocabularies: Vocabularies
    runtime: Runtime
    encoder: EncoderSource | None
    contractions: dict[str, str]


class Network(nn.Module):
    """`forward` takes a Batch and gives `width` features for each word."""

    def __init__(self, width: int, tags: int, output: str = "softmax") -> None:
        super().__init__()
        self.width = width
        self.score = nn.Linear(width, tags)
        self.output = CrfOutput(tags) if output == "crf" else SoftmaxOutput()

    def probabilities(self, batch: Batch) -> Tensor:
        features = self(batch).float()
        with torch.autocast(batch.device.type, enabled=False):  # scores need their last digits
            return self.output.probabilities(self.score(features), batch.mask)
