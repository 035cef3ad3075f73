"""Predicting each part of a tagged corpus with engines that were trained on its other parts."""

import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from engines.packs.training import Recipe, tag_set, train_engines
from engines.protocol import Distributions, Example, Forms, Report, TrainingData
from engines.runtime import Runtime
from engines.text.forms import clean
from engines.text.lexicon import ambiguous_words, count_tags, listed
from engines.voting.prediction import BatchPrediction, Query
from engines.voting.vote import FittedVote, ballot, majority

_PARTS = 5
_MAX_TRAINING_WORDS = 150_000  # for each part; more gains little, and takes long
_MAX_FITTING_WORDS = 100_000
_SENTENCES_AT_ONCE = 1_000


class CrossValidatedVote:
    """A predictor for just the sentences that it was made with."""

    label = "Audit"

    def __init__(
        self,
        examples: Sequence[Example],
        others: Sequence[Forms],
        recipe: Recipe,
        runtime: Runtime,
        report: Report,
    ) -> None:
        """Train and predict. `others` are predicted too, but lack the tags to train on."""
        self.tags = tag_set(examples)
        self.encoders = {name: source.name for name, source in recipe.encoders.items()}
        self.engines = tuple(recipe.configs)
        runtime.cache.max_words = 2 * _MAX_TRAINING_WORDS
        examples = random.Random(0).sample(examples, len(examples))
        distinct = list(dict.fromkeys([*(example.forms for example in examples), *others]))
        self._probabilities: dict[Forms, list[Distributions]] = {}
        for part in range(_PARTS):
            judged = distinct[part::_PARTS]  # copies of a sentence are all in one part
            held = set(judged)
            training = _up_to([e for e in examples if e.forms not in held], _MAX_TRAINING_WORDS)

            def advance(done: float, part: int = part) -> None:
                report((part + done) / _PARTS)

            data = TrainingData(training, self.tags, runtime, report=lambda d: advance(0.9 * d))
            engines = train_engines(data, recipe)
            for start in range(0, len(judged), _SENTENCES_AT_ONCE):
                advance(0.9 + 0.1 * start / len(judged))
                some = judged[start : start + _SENTENCES_AT_ONCE]
                ends = np.cumsum([len(forms) for forms in some])[:-1]
                rows = [np.split(engine.predict(some), ends) for engine in engines.values()]
                self._probabilities |= {
                    forms: list(probabilities)
                    for forms, *probabilities in zip(some, *rows, strict=True)
                }
        self.device = runtime.status.device or "cpu"
        fitting = _up_to(examples, _MAX_FITTING_WORDS)
        gold = np.array([self.tags.index(tag) for example in fitting for tag in example.tags])
        sentences = [example.forms for example in fitting]
        self._ambiguous = set(ambiguous_words(count_tags(examples), {}))
        probabilities = self._recall(sentences)
        self._vote = FittedVote.fit(probabilities, gold, listed(self._ambiguous, sentences))
        self._dev_accuracy = [float((p.argmax(1) == gold).mean()) for p in probabilities]

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        for queries in batches:
            sentences = [clean(query.forms) for query in queries]
            probabilities = self._recall(sentences)
            combined = self._vote.combine(probabilities, listed(self._ambiguous, sentences))
            ballots = np.column_stack([ballot(p) for p in probabilities])
            winners = majority(ballots, self._dev_accuracy, len(self.tags))
            yield BatchPrediction(self.engines, ballots, combined, winners)

    def _recall(self, sentences: Sequence[Forms]) -> list[Distributions]:
        return [
            np.concatenate(rows)
            for rows in zip(*map(self._probabilities.__getitem__, sentences), strict=True)
        ]


def _up_to(examples: Sequence[Example], words: int) -> Sequence[Example]:
    ends = np.cumsum([len(example.forms) for example in examples])
    return examples[: max(1, int(np.searchsorted(ends, words, "right")))]
