"""The parts of a network that score lemmas, features and arcs from its vector for each word."""

from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, nn

from engines.layers.labels import Labels
from engines.neural.batch import Batch
from engines.protocol import IMPOSSIBLE, MAX_ARC_LENGTH

_DISTANCE_STEPS = (1, 2, 3, 4, 5, 6, 8, 11, 15, 21, 30, 45)
_DISTANCES = 2 * len(_DISTANCE_STEPS) + 1
_MORPHOLOGY_SIZE = 256
_ARC_SIZE = 256
RELATION_SIZE = 128


class MorphologyHead(nn.Module):
    """Scores bundles of features and edit scripts. Only those of one tag compete."""

    features: Tensor
    bundle_tags: Tensor
    script_tags: Tensor

    def __init__(self, width: int, tags: tuple[str, ...], labels: Labels) -> None:
        super().__init__()
        self._fitting = lru_cache(100_000)(labels.scripts_for)
        bundles = [set(feats.split("|")) for _, feats in labels.bundles]
        single = sorted(set().union(*bundles))
        features = [[float(one in bundle) for bundle in bundles] for one in single]
        buffers = {
            "features": torch.tensor(features).view(len(single), len(bundles)),
            "bundle_tags": torch.tensor([tags.index(tag) for tag, _ in labels.bundles]),
            "script_tags": torch.tensor([tags.index(script.tag) for script in labels.scripts]),
        }
        for name, values in buffers.items():
            self.register_buffer(name, values, persistent=False)
        self._sizes = [len(single), len(bundles), len(labels.scripts)]
        self.hidden = nn.Sequential(nn.Linear(width, _MORPHOLOGY_SIZE), nn.GELU(), nn.Dropout(0.1))
        self.score = nn.Linear(_MORPHOLOGY_SIZE, sum(self._sizes))

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Return the scores of bundles and of scripts. A bundle's includes its features'."""
        single, bundles, scripts = self.score(self.hidden(words)).split(self._sizes, -1)
        return bundles + single @ self.features, scripts

    def loss(
        self, words: Tensor, batch: Batch, gold_bundles: Tensor, gold_scripts: Tensor
    ) -> Tensor:
        bundles, scripts = self(words)
        fits = np.zeros((len(batch.types), scripts.shape[1]), bool)
        for row, form in zip(fits, batch.types, strict=True):
            row[self._fitting(form)] = True
        fitting = batch.unpad(batch.spread(torch.from_numpy(fits).to(batch.device)))
        return _within_tag(bundles, gold_bundles, self.bundle_tags, True) + _within_tag(
            scripts, gold_scripts, self.script_tags, fitting
        )


def _within_tag(scores: Tensor, gold: Tensor, tags: Tensor, fitting: Tensor | bool) -> Tensor:
    """Return the cross-entropy among the fitting classes that have the right class's tag."""
    if not len(tags):
        return scores.sum()
    allowed = (tags == tags[gold, None]) & fitting
    gold = gold.where(allowed[torch.arange(len(gold)), gold], -1)
    scores = scores.masked_fill(~allowed, IMPOSSIBLE).float()
    return nn.functional.cross_entropy(scores, gold, ignore_index=-1, reduction="sum")


class _Biaffine(nn.Module):
    def __init__(self, width: int, size: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.Linear(width, 2 * size), nn.GELU(), nn.Dropout(dropout))
        self.query = nn.Linear(size, size + _DISTANCES)

    def forward(self, words: Tensor, distances: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        both = self.project(words)
        dependents, heads = both.chunk(2, 2)
        query, by_distance = self.query(dependents).split([heads.shape[2], _DISTANCES], 2)
        scores = (query @ heads.mT).float() / 4 + by_distance.float().gather(2, distances)
        return scores.masked_fill(~batch.mask[:, None], IMPOSSIBLE).log_softmax(2), both


class TreeHead(nn.Module):
    """Biaffine arc scores and a relation classifier. An arc from a word to itself is the root's.

    With `rounds` over 1, each word reads its likely head and dependents, and arcs are scored again.
    """

    distances: Tensor

    def __init__(self, width: int, relations: int, rounds: int, dropout: float) -> None:
        super().__init__()
        offsets = torch.arange(-MAX_ARC_LENGTH, MAX_ARC_LENGTH + 1)
        steps = torch.bucketize(offsets.abs(), torch.tensor(_DISTANCE_STEPS), right=True)
        self.register_buffer("distances", steps * offsets.sign() + _DISTANCES // 2, False)
        self.arcs = nn.ModuleList(_Biaffine(width, _ARC_SIZE, dropout) for _ in range(rounds))
        self.messages = nn.ModuleList(nn.Linear(3 * _ARC_SIZE, width) for _ in range(rounds - 1))
        self.ends = nn.Sequential(nn.Linear(width, 2 * RELATION_SIZE), nn.Dropout(dropout))
        self.distance = nn.Embedding(_DISTANCES, RELATION_SIZE)
        nn.init.normal_(self.distance.weight, std=0.2)
        self.relation = nn.Linear(3 * RELATION_SIZE, relations)

    def forward(self, words: Tensor, batch: Batch) -> tuple[list[Tensor], Tensor]:
        """Return each round's log-probabilities by word and head, and vectors for `relations`."""
        places = torch.arange(words.shape[1], device=words.device)
        distances = self._distance(places - places[:, None]).expand(len(words), -1, -1)
        scores, both = self.arcs[0](words, distances, batch)
        rounds = [scores]
        for message, arcs in zip(self.messages, self.arcs[1:], strict=True):
            dependents, heads = both.chunk(2, 2)
            likely = (scores.exp() * batch.mask[..., None]).to(both.dtype)
            read = [likely @ heads, likely.triu(1).mT @ dependents, likely.tril(-1).mT @ dependents]
            words = words + message(torch.cat(read, 2))
            scores, both = arcs(words, distances, batch)
            rounds.append(scores)
        return rounds, self.ends(words)

    def relations(self, ends: Tensor, words: Tensor, offsets: Tensor) -> Tensor:
        """Score the relations of some arcs. `ends` has a row per word."""
        dependent = ends[:, :RELATION_SIZE].index_select(0, words)
        head = ends[:, RELATION_SIZE:].index_select(0, words + offsets)
        joint = dependent + head + self.distance(self._distance(offsets))
        scores: Tensor = self.relation(
            torch.cat([nn.functional.gelu(joint), dependent * head.tanh(), dependent], 1)
        )
        return scores

    def loss(
        self, words: Tensor, batch: Batch, offsets: Tensor, weights: Tensor, relations: Tensor
    ) -> Tensor:
        rounds, ends = self(words, batch)
        places = torch.arange(words.shape[1], device=words.device).expand_as(batch.mask)
        heads = batch.unpad(places)[:, None] + offsets
        lengths = batch.lengths.repeat_interleave(batch.lengths, output_size=len(heads))
        inside = (heads >= 0) & (heads < lengths[:, None])  # of the window
        weights = weights * inside
        scores = rounds[-1] + sum(earlier / 3 for earlier in rounds[:-1])
        loss = -(batch.unpad(scores).gather(1, heads * inside) * weights).sum()
        rows = torch.arange(len(heads), device=words.device)
        scores = self.relations(batch.unpad(ends), rows, offsets[:, 0] * inside[:, 0]).float()
        return loss - (scores.log_softmax(1) * relations * inside[:, :1]).sum()

    def _distance(self, offsets: Tensor) -> Tensor:
        return self.distances[offsets.clamp(-MAX_ARC_LENGTH, MAX_ARC_LENGTH) + MAX_ARC_LENGTH]


def by_offset(scores: Tensor) -> Tensor:
    """Rearrange scores by word and head into a column for each offset from a word to its head."""
    length = scores.shape[1]
    offsets = torch.arange(-MAX_ARC_LENGTH, MAX_ARC_LENGTH + 1, device=scores.device)
    heads = torch.arange(length, device=scores.device)[:, None] + offsets
    outside = (heads < 0) | (heads >= length)
    found = scores.gather(2, heads.clamp(0, length - 1).expand(len(scores), -1, -1))
    return found.masked_fill(outside, IMPOSSIBLE)
