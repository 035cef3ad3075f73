"""What a network learns about a sentence, as numbers: from a treebank, or from a teacher."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engines.layers.labels import EditScript, Labels
from engines.protocol import Example, Forms

UNKNOWN = -1
HEAD_CANDIDATES = 3


class Targets(NamedTuple):
    """A row per word in each. A word without a head has weights of zero."""

    tags: NDArray[np.float16]  # a distribution
    bundles: NDArray[np.int16]
    scripts: NDArray[np.int16]
    offsets: NDArray[np.int16]  # to its likeliest heads, the best first; 0 is the root
    head_weights: NDArray[np.float16]
    relations: NDArray[np.float16]  # a distribution, given the best head

    def rows(self, part: slice) -> "Targets":
        return Targets._make(column[part] for column in self)


class LabelledSentence(NamedTuple):
    forms: Forms
    targets: Targets


class TargetEncoder:
    def __init__(self, tags: tuple[str, ...], labels: Labels) -> None:
        self._tags = {tag: number for number, tag in enumerate(tags)}
        self._bundles = {bundle: number for number, bundle in enumerate(labels.bundles)}
        self._scripts = {script: number for number, script in enumerate(labels.scripts)}
        self._relations = {relation: number for number, relation in enumerate(labels.relations)}

    def encode(self, example: Example) -> LabelledSentence:
        count = len(example.forms)
        targets = Targets(
            np.zeros((count, len(self._tags)), np.float16),
            np.full(count, UNKNOWN, np.int16),
            np.full(count, UNKNOWN, np.int16),
            np.zeros((count, HEAD_CANDIDATES), np.int16),
            np.zeros((count, HEAD_CANDIDATES), np.float16),
            np.zeros((count, len(self._relations)), np.float16),
        )
        targets.tags[np.arange(count), [self._tags[tag] for tag in example.tags]] = 1
        for word, bundle in enumerate(zip(example.tags, example.feats, strict=False)):
            targets.bundles[word] = self._bundles.get(bundle, UNKNOWN)
        for word, lemma in enumerate(example.lemmas):
            if lemma:
                script = EditScript.between(example.forms[word], example.tags[word], lemma)
                targets.scripts[word] = self._scripts.get(script, UNKNOWN)
        for word, arc in enumerate(example.arcs):
            if arc and arc[1] in self._relations and abs(arc[0] - word) < 2**14:
                targets.offsets[word] = arc[0] and arc[0] - 1 - word
                targets.head_weights[word, 0] = 1
                targets.relations[word, self._relations[arc[1]]] = 1
        return LabelledSentence(example.forms, targets)
