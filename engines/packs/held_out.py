"""The engines' predictions for a pack's dev set, and the votes that are fitted on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from engines.layers import fitting
from engines.layers.vote import LayerVote, LayerWeights
from engines.packs.manifest import Scores
from engines.protocol import Distributions, Engine, Example, LayerScores, ScoresLayers
from engines.text.guesser import Guesser
from engines.text.lexicon import Lexicon, listed
from engines.text.spelling import respelled_example, simplified
from engines.voting.calibration import unfamiliarity
from engines.voting.vote import FittedVote, Indices, ballot

_MAX_LAYER_WORDS = 36_000  # on which the other layers' votes are fitted; their scores are large


class HeldOut:
    """Dev is followed by a respelled copy of every other sentence, which no score counts."""

    def __init__(
        self,
        dev: Sequence[Example],
        tags: tuple[str, ...],
        lexicon: Lexicon,
        ambiguous: Sequence[str],
        layer_vote: LayerVote,
        guesser: Guesser,
    ) -> None:
        pairs = [(e, True) for e in dev] + [(respelled_example(e), False) for e in dev[::2]]
        every = -(-sum(len(example.forms) for example, _ in pairs) // _MAX_LAYER_WORDS)
        pairs = [pair for start in range(every) for pair in pairs[start::every]]
        self._for_layers = [example for example, _ in pairs[: -(-len(pairs) // every)]]
        self._sentences = [simplified(example.forms) for example, _ in pairs]
        self._scored = np.array([scored for example, scored in pairs for _ in example.forms])
        self._layer_vote = layer_vote
        self._guesser = guesser
        self._layer_scores: dict[str, LayerScores] = {}
        self.gold = np.array([tags.index(tag) for example, _ in pairs for tag in example.tags])
        self.ambiguous = listed(set(ambiguous), self._sentences)
        self.signs = unfamiliarity(self._sentences, lexicon)
        self.probabilities: dict[str, Distributions] = {}

    @property
    def layer_engines(self) -> list[str]:
        return list(self._layer_scores)

    def add(self, name: str, engine: Engine) -> None:
        self.probabilities[name] = engine.predict(self._sentences)
        if isinstance(engine, ScoresLayers) and engine.layers:
            self._layer_scores[name] = engine.score_layers(self._sentences[: len(self._for_layers)])

    def tag_vote(self, names: Sequence[str]) -> FittedVote:
        rows = [self.probabilities[name] for name in names]
        return FittedVote.fit(rows, self.gold, self.ambiguous, self.signs)

    def layer_vote(self, names: Sequence[str]) -> tuple[LayerVote, dict[str, float]]:
        """Fit the other layers' vote for these engines, and return it with its accuracies."""
        vote = self._layer_vote
        examples = self._for_layers
        engines = [self._layer_scores[name] for name in names if name in self._layer_scores]
        words = slice(len(engines[0].tags))
        weights = fitting.fit_layer_weights(examples, engines, vote.labels, vote.dictionary)
        vote = replace(vote, fitted=LayerWeights(weights, {}))
        signs = self.signs[words]
        tags = self._combined(names)[words]
        found = fitting.outcomes(vote, examples, engines, tags, signs, self._guesser.analyses)
        accuracies = {
            layer: round(1 - float(wrong[counted].mean()), 5)
            for layer, (_, wrong, scored) in found.items()
            if (counted := scored & self._scored[words]).any()
        }
        return fitting.calibrated(vote, found, signs), accuracies

    def engine_scores(self, name: str, layers: Mapping[str, float]) -> Scores:
        return self._scores(ballot(self.probabilities[name]), layers)

    def vote_scores(self, layers: Mapping[str, float]) -> Scores:
        return self._scores(self._combined(list(self.probabilities)).argmax(1), layers)

    def _combined(self, names: Sequence[str]) -> Distributions:
        rows = [self.probabilities[name] for name in names]
        return self.tag_vote(names).combine(rows, self.ambiguous, self.signs)

    def _scores(self, predicted: Indices, layers: Mapping[str, float]) -> Scores:
        right = (predicted == self.gold)[self._scored]
        ambiguous = self.ambiguous[self._scored]
        on_ambiguous = round(float(right[ambiguous].mean()), 5) if ambiguous.any() else None
        return Scores(round(float(right.mean()), 5), on_ambiguous, dict(layers))
