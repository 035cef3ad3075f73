"""Running the engines over a stream of sentences, from any number of files."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.corpus.sentence import Range
from annotator.store.vote import NOT_ASKED
from engines.layers.scores import Known
from engines.protocol import AffixEvidence
from engines.voting.prediction import BatchPrediction, LayerPrediction, Predictor, Query
from engines.voting.vote import Indices

_FIRST_BATCH = 2_000
_FULL_BATCH = 4_000  # words: results come soon, then batches fill well


@dataclass(frozen=True)
class VoteRequest[T]:
    """A sentence to vote on. `origin` is the caller's, and comes back with the answer."""

    forms: Sequence[str]
    tags: Sequence[str | None]
    origin: T
    known: Sequence[Known] = ()
    ranges: Sequence[Range] = ()

    @property
    def query(self) -> Query:
        tokens = [(span.first, span.last, span.form) for span in self.ranges]
        return Query(self.forms, self.tags, self.known, tokens)


class WordVote(NamedTuple):
    """The vote on one word."""

    tag: str
    risk: float  # of `tag`
    file_risk: float | None  # of the tag that the word came with
    engines: tuple[str, ...]
    ballots: list[str | None]
    candidates: list[tuple[str, float]]
    affixes: AffixEvidence | None


class Answer[T](NamedTuple):
    """The vote on one sentence."""

    request: VoteRequest[T]
    words: list[WordVote]
    layers: LayerPrediction | None  # if the predictor votes on more than tags


def vote[T](
    predictor: Predictor, method: str, questions: Iterable[VoteRequest[T]]
) -> Iterator[Answer[T]]:
    """Yield each sentence with its words' votes."""
    waiting: deque[list[VoteRequest[T]]] = deque()

    def queries() -> Iterator[list[Query]]:
        for batch in batches_of(questions, lambda question: len(question.forms)):
            waiting.append(batch)
            yield [question.query for question in batch]

    for prediction in predictor.predict_batches(queries()):
        yield from answers_to(waiting.popleft(), prediction, method, predictor.tags)


def answers_to[T](
    batch: Sequence[VoteRequest[T]],
    prediction: BatchPrediction,
    method: str,
    tags: tuple[str, ...],
    detailed: bool = True,
) -> Iterator[Answer[T]]:
    """Yield each sentence's part of a prediction: if `detailed`, with ballots and candidates."""
    start = 0
    own = [tag for question in batch for tag in question.tags]
    answers = _answers(prediction, method, tags, own, detailed)
    layers = iter(prediction.layers)
    for question in batch:
        words = answers[start : start + len(question.forms)]
        yield Answer(question, words, next(layers, None) if words else None)
        start += len(question.forms)


def batches_of[T](sentences: Iterable[T], length: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    words = 0
    size = _FIRST_BATCH
    for sentence in sentences:
        batch.append(sentence)
        words += length(sentence)
        if words >= size:
            yield batch
            batch = []
            words = 0
            size = min(2 * size, _FULL_BATCH)
    if batch:
        yield batch


def _file_risks(
    prediction: BatchPrediction, own: list[str | None], tags: tuple[str, ...]
) -> list[float | None]:
    """Return the risk of each existing tag. That of a tag which the pack lacks is 1."""
    index: dict[str | None, int] = {tag: number for number, tag in enumerate(tags)}
    columns = np.array([index.get(tag, -1) for tag in own], int)
    risks = np.where(columns < 0, 1, 1 - prediction.combined[np.arange(len(own)), columns]).tolist()
    return [None if tag is None else risk for tag, risk in zip(own, risks, strict=True)]


def candidates(
    combined: NDArray[np.floating], choice: Indices, tags: Sequence[str]
) -> list[list[tuple[str, float]]]:
    """Return each word's chosen tag and any other likely one, the likeliest first."""
    worth_naming = combined >= 0.001
    worth_naming[np.arange(len(choice)), choice] = True
    named: list[list[tuple[str, float]]] = [[] for _ in choice]
    rows, columns = np.nonzero(worth_naming)
    values = combined[rows, columns]
    order = np.argsort(-values, kind="stable")
    for row, column, p in zip(*(a[order].tolist() for a in (rows, columns, values)), strict=True):
        named[row].append((tags[column], p))
    return named


def _answers(
    prediction: BatchPrediction,
    method: str,
    tags: tuple[str, ...],
    own: list[str | None],
    detailed: bool,
) -> list[WordVote]:
    choice = prediction.choice(method)
    names = np.array([*tags, NOT_ASKED, None], object)  # as ballots, the last two are -2 and -1
    return list(
        map(
            WordVote,
            names[choice].tolist(),
            (1 - prediction.combined[np.arange(len(choice)), choice]).tolist(),
            _file_risks(prediction, own, tags),
            repeat(prediction.engines),
            names[prediction.ballots].tolist() if detailed else repeat([]),
            candidates(prediction.combined, choice, tags) if detailed else repeat([]),
            prediction.affixes or repeat(None),
        )
    )
