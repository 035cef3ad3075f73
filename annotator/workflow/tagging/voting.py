"""Polling the engines over a stream of sentences, from any number of files."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from annotator.store.votes import NOT_ASKED
from engines.protocol import AffixEvidence
from engines.voting.prediction import BatchPrediction, Predictor, Query
from engines.voting.vote import Indices

T = TypeVar("T")

_FIRST_ROUND, _FULL_ROUND = 2_000, 4_000  # words: results come soon, then batches fill well


@dataclass(frozen=True)
class Question(Generic[T]):
    """A sentence to vote on. `origin` is the caller's, and comes back with the answer."""

    forms: Sequence[str]
    tags: Sequence[str | None]
    origin: T


class Answer(NamedTuple):
    """The vote on one word."""

    tag: str
    risk: float  # of `tag`
    file_risk: float | None  # of the tag that the word came with
    engines: tuple[str, ...]
    ballots: list[str | None]
    candidates: list[tuple[str, float]]
    affixes: AffixEvidence | None


def vote(
    predictor: Predictor, method: str, questions: Iterable[Question[T]], detailed: bool = True
) -> Iterator[tuple[Question[T], list[Answer]]]:
    """Unless `detailed`, the answers have no ballots or candidates."""
    waiting: deque[list[Question[T]]] = deque()

    def queries() -> Iterator[list[Query]]:
        for batch in rounds(questions):
            waiting.append(batch)
            yield [Query(question.forms, question.tags) for question in batch]

    for poll in predictor.polls(queries()):
        batch, start = waiting.popleft(), 0
        own = [tag for question in batch for tag in question.tags]
        answers = _answers(poll, method, predictor.tags, own, detailed)
        for question in batch:
            yield question, answers[start : start + len(question.forms)]
            start += len(question.forms)


def rounds(questions: Iterable[Question[T]]) -> Iterator[list[Question[T]]]:
    batch: list[Question[T]] = []
    words, size = 0, _FIRST_ROUND
    for question in questions:
        batch.append(question)
        words += len(question.forms)
        if words >= size:
            yield batch
            batch, words, size = [], 0, min(2 * size, _FULL_ROUND)
    if batch:
        yield batch


def _file_risks(
    poll: BatchPrediction, own: list[str | None], tags: tuple[str, ...]
) -> list[float | None]:
    """A tag that the pack does not have is wrong by the pack's conventions, so its risk is 1."""
    index: dict[str | None, int] = {tag: number for number, tag in enumerate(tags)}
    columns = np.array([index.get(tag, -1) for tag in own], int)
    risks = np.where(columns < 0, 1, 1 - poll.combined[np.arange(len(own)), columns]).tolist()
    return [None if tag is None else risk for tag, risk in zip(own, risks, strict=True)]


def candidates(
    combined: NDArray[np.floating], choice: Indices, tags: Sequence[str]
) -> list[list[tuple[str, float]]]:
    """For each word, the chosen tag and any other worth naming, the likeliest first."""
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
    poll: BatchPrediction, method: str, tags: tuple[str, ...], own: list[str | None], detailed: bool
) -> list[Answer]:
    choice = poll.choice(method)
    names = np.array([*tags, NOT_ASKED, None], object)  # as ballots, the last two are -2 and -1
    return list(
        map(
            Answer,
            names[choice].tolist(),
            (1 - poll.combined[np.arange(len(choice)), choice]).tolist(),
            _file_risks(poll, own, tags),
            repeat(poll.engines),
            names[poll.ballots].tolist() if detailed else repeat([]),
            candidates(poll.combined, choice, tags) if detailed else repeat([]),
            poll.affixes or repeat(None),
        )
    )
