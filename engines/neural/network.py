"""The shape of every network: a vector per word, then scores for each layer."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from engines.layers.labels import Labels
from engines.neural.batch import Batch
from engines.neural.heads import MorphologyHead, TreeHead
from engines.neural.inputs import Vocabularies
from engines.neural.outputs import CrfOutput, SoftmaxOutput
from engines.packs.hub import EncoderSource
from engines.runtime import Runtime


@dataclass(frozen=True)
class Schedule:
    """Training is a fixed number of passes, with no early stopping: dev is left for the vote."""

    epochs: int = 16
    least_updates: int = 350  # small treebanks get more passes, up to this many updates
    batch_words: int = 1_000
    learning_rate: float = 4e-3
    side_weight: float = 0.6  # of lemmas, features and trees, against tags
    dropout: float = 0.3
    weight_decay: float = 0.3
    rounds: int = 2  # of scoring arcs
    silver_words: int = 0  # how many words of a teacher's labels it reads, in all passes
    seed: int = 1


@dataclass(frozen=True)
class NetworkSetup:
    """What a network is built from, besides its configuration."""

    tags: tuple[str, ...]
    labels: Labels
    vocabularies: Vocabularies
    runtime: Runtime
    encoder: EncoderSource | None
    contractions: dict[str, str]
    respelled: bool  # it learns from sentences in other letter cases too


class Network(nn.Module):
    """`forward` takes a Batch and gives `width` features for each word."""

    def __init__(
        self, width: int, config: Schedule, parts: NetworkSetup, output: str = "softmax"
    ) -> None:
        super().__init__()
        tags = parts.tags
        labels = parts.labels
        self.score = nn.Linear(width, len(tags))
        self.output = CrfOutput(len(tags)) if output == "crf" else SoftmaxOutput()
        has_morphology = labels.bundles or labels.scripts
        self.morphology = MorphologyHead(width, tags, labels) if has_morphology else None
        self.tree = None
        if labels.relations:
            rounds = max(1, config.rounds)
            self.tree = TreeHead(width, len(labels.relations), rounds, min(config.dropout, 0.9) / 2)

    def probabilities(self, features: Tensor, batch: Batch) -> Tensor:
        """Return each word's distribution over the tags."""
        with torch.autocast(batch.device.type, enabled=False):  # scores need their last digits
            return self.output.probabilities(self.score(features.float()), batch.mask)
