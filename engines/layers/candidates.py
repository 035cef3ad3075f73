"""The candidates for lemmas, features, heads and relations, with each engine's score of them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.layers.dictionary import NO_CANDIDATE, NO_SCRIPT, Dictionary
from engines.layers.labels import Labels
from engines.protocol import IMPOSSIBLE, MAX_ARC_LENGTH, LayerScores, Scores
from engines.voting.vote import Indices, Mask, softmax

_CANDIDATES = 6
_FLOOR = -14.0  # no engine can rule a candidate out alone
_LISTED_BONUS = 5.0  # keeps a dictionary's bundles among the candidates


class Candidates(NamedTuple):
    """A row for each choice to be made, and a column for each of its candidates."""

    ids: Indices
    possible: Mask
    evidence: NDArray[np.float32]  # by row, candidate and source: the engines, then the dictionary

    def probabilities(self, weights: Sequence[float]) -> NDArray[np.float64]:
        return softmax(np.where(self.possible, self.evidence @ np.array(weights), IMPOSSIBLE))

    def ballots(self, engines: int) -> Indices:
        """Return the column that each engine prefers."""
        scores = np.where(self.possible[..., None], self.evidence[..., :engines], IMPOSSIBLE)
        preferred: Indices = scores.argmax(1)
        return preferred


def lemma_candidates(
    engines: Sequence[LayerScores],
    words: Indices,
    entries: Sequence[tuple[str, str]],
    dictionary: Dictionary,
) -> tuple[Candidates, list[list[str]]]:
    """Return the candidates for some words, each given as a form and a tag, and their lemmas."""
    found = [dictionary.lemmas(*entry) for entry in entries]
    ids = np.array([each.scripts for each in found])
    scores = _relative([e.scripts[words[:, None], ids.clip(0)] for e in engines], ids >= 0)
    scores[ids == NO_SCRIPT] = -1e-3  # the engines have nothing against it, and no ballot for it
    evidence = np.concatenate([scores, [each.evidence for each in found]], axis=2)
    return Candidates(ids, ids != NO_CANDIDATE, evidence), [each.lemmas for each in found]


def bundle_candidates(
    engines: Sequence[LayerScores],
    words: Indices,
    entries: Sequence[tuple[str, str]],
    dictionary: Dictionary,
    labels: Labels,
) -> Candidates:
    counts = np.full((len(words), len(labels.bundles)), -1, np.float32)
    for row, entry in zip(counts, entries, strict=True):
        for bundle, count in dictionary.bundles(*entry).items():
            row[bundle] = count
    tags = {tag: number for number, (tag, _) in enumerate(labels.bundles)}
    own = np.array([tags.get(tag, -1) for _, tag in entries])
    possible = own[:, None] == np.array([tags[tag] for tag, _ in labels.bundles])
    mean = _mean([engine.bundles for engine in engines])[words]
    ids = _top(np.where(possible, mean + _LISTED_BONUS * (counts >= 0), IMPOSSIBLE))
    possible = np.take_along_axis(possible, ids, 1)
    counts = np.take_along_axis(counts, ids, 1)
    scores = _relative([engine.bundles[words[:, None], ids] for engine in engines], possible)
    return Candidates(ids, possible, np.dstack([scores, np.log1p(counts.clip(0)), counts >= 0]))


def head_candidates(engines: Sequence[LayerScores]) -> Candidates:
    """Return each word's candidates, as offsets to the head."""
    columns = _top(_mean([np.maximum(engine.arcs, 10 * _FLOOR) for engine in engines]))
    scores = [np.take_along_axis(engine.arcs, columns, 1) for engine in engines]
    possible = np.max(scores, axis=0) > IMPOSSIBLE / 2
    return Candidates(columns - MAX_ARC_LENGTH, possible, _relative(scores, possible))


def relation_candidates(
    engines: Sequence[LayerScores], words: Indices, offsets: Indices, labels: Labels
) -> Candidates:
    """Return the candidates for some arcs. In UD, an arc is `root` just if it is the root's."""
    scores = [engine.relations(words, offsets) for engine in engines]
    is_root = np.array([relation == "root" for relation in labels.relations])
    possible = ((offsets == 0)[:, None] == is_root) | (not is_root.any())
    ids = _top(np.where(possible, _mean(scores), IMPOSSIBLE))
    possible = np.take_along_axis(possible, ids, 1)
    evidence = _relative([np.take_along_axis(each, ids, 1) for each in scores], possible)
    return Candidates(ids, possible, evidence)


def _mean(scores: Sequence[Scores]) -> Scores:
    return sum(scores[1:], scores[0]) / np.float32(len(scores))


def _top(scores: Scores) -> Indices:
    count = min(_CANDIDATES, scores.shape[1])
    return np.argpartition(-scores, count - 1, axis=1)[:, :count]


def _relative(scores: Sequence[Scores], possible: Mask) -> NDArray[np.float32]:
    """Stack the engines' scores, each less its best."""
    stacked = np.where(possible[..., None], np.stack(scores, axis=2), np.float32(IMPOSSIBLE))
    relative: NDArray[np.float32] = np.maximum(stacked - stacked.max(1, keepdims=True), _FLOOR)
    return relative
