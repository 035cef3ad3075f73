"""The fitted vote on lemmas, features and trees: from the engines' scores to each sentence's."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from engines.layers import candidates
from engines.layers.candidates import Candidates
from engines.layers.dictionary import Dictionary
from engines.layers.labels import Labels
from engines.layers.scores import Probabilities, SentenceScores, WordScores
from engines.protocol import Arc, Distributions, Forms, LayerScores
from engines.voting.calibration import RiskModel
from engines.voting.vote import Array, Indices

MIN_PROBABILITY = 2e-4  # of a value that is kept, by default
_DIGITS = 6


class LayerWeights(NamedTuple):
    """What is fitted on dev for one set of engines."""

    weights: Mapping[str, Sequence[float]]  # for lemma, feats, head and relation
    risks: Mapping[str, RiskModel]  # by layer


Ballots = dict[str, list[list[Any]]]
"""By layer and word: each engine's own choice, under the word's tag."""


@dataclass(frozen=True)
class LayerVote:
    tags: tuple[str, ...]
    labels: Labels
    dictionary: Dictionary
    fitted: LayerWeights
    language: str | None
    floor: float = MIN_PROBABILITY

    def score(
        self,
        sentences: Sequence[Forms],
        engines: Sequence[LayerScores],
        tag_probabilities: Distributions,
        known_tags: Sequence[str | None],
        unfamiliarity: Array,
        layers: Collection[str],
    ) -> tuple[list[SentenceScores], Ballots]:
        """Combine the engines' scores. The `sentences` are spelled as their lemmas should be."""
        forms = [form for words in sentences for form in words]
        tags = likely_tags(tag_probabilities, self.tags, self.floor)
        words = [WordScores(each, {}, {}, {}) for each in tags]
        first = [known or next(iter(own)) for known, own in zip(known_tags, tags, strict=True)]
        rows = [*enumerate(first)]
        rows += [(word, tag) for word, own in enumerate(tags) for tag in own if tag != first[word]]
        indices = np.array([word for word, _ in rows])
        entries = [(forms[word], tag) for word, tag in rows]
        weights = self.fitted.weights
        ballots: Ballots = {}
        if self.labels.scripts:  # the tags and the tree depend on the lemmas of auxiliaries
            found, lemmas = candidates.lemma_candidates(engines, indices, entries, self.dictionary)
            for row, column, p in _likely(found.probabilities(weights["lemma"]), self.floor):
                own = words[rows[row][0]].lemmas.setdefault(rows[row][1], {})
                own[lemmas[row][column]] = own.get(lemmas[row][column], 0) + p
            columns = enumerate(found.ballots(len(engines))[: len(words)].tolist())
            ballots["lemma"] = [[lemmas[row][column] for column in cast] for row, cast in columns]
        if "feats" in layers:
            found = candidates.bundle_candidates(
                engines, indices, entries, self.dictionary, self.labels
            )
            names = np.array([feats for _, feats in self.labels.bundles], object)[found.ids]
            names[~found.possible] = "_"
            for row, column, p in _likely(found.probabilities(weights["feats"]), self.floor):
                own = words[rows[row][0]].feats.setdefault(rows[row][1], {})
                own[names[row, column]] = p
            ballots["feats"] = _cast(found, names, len(engines))[: len(words)].tolist()
        ends = np.cumsum([0, *map(len, sentences)]).tolist()
        if "tree" in layers:
            ids = np.concatenate([np.arange(1, len(own) + 1) for own in sentences])
            ballots["tree"] = self._add_arcs(words, ids, engines)
        offsets = {
            layer: (model.factor, model.offsets(unfamiliarity).round(2).tolist())
            for layer, model in self.fitted.risks.items()
            if layer in layers
        }
        scores = [
            SentenceScores(
                words[start:stop],
                {layer: (factor, own[start:stop]) for layer, (factor, own) in offsets.items()},
                self.language,
            )
            for start, stop in pairwise(ends)
        ]
        return scores, ballots

    def _add_arcs(
        self, words: list[WordScores], ids: Indices, engines: Sequence[LayerScores]
    ) -> list[list[Arc]]:
        """Give the words their arcs, and return the engines' ballots."""
        found = candidates.head_candidates(engines)
        of_head = found.probabilities(self.fitted.weights["head"])
        cast = found.ballots(len(engines))
        wanted = of_head >= self.floor
        np.put_along_axis(wanted, cast, True, 1)
        rows, columns = np.nonzero(wanted)
        offsets = found.ids[rows, columns]
        labelled = candidates.relation_candidates(engines, rows, offsets, self.labels)
        joint = labelled.probabilities(self.fitted.weights["relation"]) * of_head[wanted][:, None]
        heads = np.where(offsets, ids[rows] + offsets, 0)
        names = np.array(self.labels.relations, object)[labelled.ids]
        owners = rows.tolist()
        head_list = heads.tolist()
        for row, column, p in _likely(joint, self.floor):
            words[owners[row]].arcs[head_list[row], names[row, column]] = p
        chosen = np.take_along_axis(np.cumsum(wanted).reshape(wanted.shape) - 1, cast, 1)
        relations = _cast(labelled, names, len(engines))[chosen, np.arange(len(engines))]
        return [
            [*zip(*pair, strict=True)]
            for pair in zip(heads[chosen].tolist(), relations.tolist(), strict=True)
        ]


def _cast(found: Candidates, names: np.ndarray, engines: int) -> np.ndarray:
    return np.take_along_axis(names, found.ballots(engines), 1)


def likely_tags(
    probabilities: Distributions, tags: Sequence[str], floor: float = MIN_PROBABILITY
) -> list[Probabilities]:
    named: list[Probabilities] = [{} for _ in probabilities]
    for row, column, p in _likely(probabilities, floor):
        named[row][tags[column]] = p
    return named


def _likely(probabilities: Array | Distributions, floor: float) -> Iterator[tuple[int, int, float]]:
    """Yield the row, column and value of each probability worth keeping, the greatest first."""
    rows, columns = np.nonzero(probabilities >= floor)
    values = probabilities[rows, columns].astype(float)
    order = np.argsort(-values, kind="stable")
    parts = (part[order].tolist() for part in (rows, columns, values.round(_DIGITS)))
    return zip(*parts, strict=True)
