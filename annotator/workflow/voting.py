"""Polling the engines over a stream of sentences, from any number of files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from engines.ensemble import Electorate, Poll
from engines.protocol import AffixEvidence

T = TypeVar("T")

_FIRST_ROUND, _FULL_ROUND = 2_000, 16_000  # words: results come soon, then batches fill well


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
    ensemble: Electorate, method: str, questions: Iterable[Question[T]], explain: bool = False
) -> Iterator[tuple[Question[T], list[Answer]]]:
    for batch in rounds(questions):
        sentences = [question.forms for question in batch]
        poll = ensemble.poll(sentences)
        affixes = ensemble.explain(sentences) if explain else None
        own = [tag for question in batch for tag in question.tags]
        answers = _answers(
            poll, method, ensemble.tags, _file_risks(poll, own, ensemble.tags), affixes
        )
        start = 0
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


def _file_risks(poll: Poll, own: list[str | None], tags: tuple[str, ...]) -> list[float | None]:
    """A tag that the pack does not have is wrong by the pack's conventions, so its risk is 1."""
    index: dict[str | None, int] = {tag: number for number, tag in enumerate(tags)}
    columns = np.array([index.get(tag, -1) for tag in own], int)
    risks = np.where(columns < 0, 1, 1 - poll.combined[np.arange(len(own)), columns]).tolist()
    return [None if tag is None else risk for tag, risk in zip(own, risks, strict=True)]


def _answers(
    poll: Poll,
    method: str,
    tags: tuple[str, ...],
    file_risks: list[float | None],
    affixes: list[AffixEvidence] | None,
) -> list[Answer]:
    choice = poll.choice(method)
    words = np.arange(len(choice))
    risks = 1 - poll.combined[words, choice]
    worth_naming = poll.combined >= 0.002
    worth_naming[words, choice] = True
    candidates: list[list[tuple[str, float]]] = [[] for _ in words]
    rows, columns = np.nonzero(worth_naming)
    values = poll.combined[rows, columns]
    order = np.argsort(-values, kind="stable")
    for row, column, p in zip(*(a[order].tolist() for a in (rows, columns, values)), strict=True):
        candidates[row].append((tags[column], p))
    names = np.array([*tags, None], object)  # an abstention's index is -1
    return [
        Answer(tag, risk, file_risk, poll.engines, ballots, options, evidence)
        for tag, risk, file_risk, ballots, options, evidence in zip(
            names[choice].tolist(),
            risks.tolist(),
            file_risks,
            names[poll.ballots].tolist(),
            candidates,
            affixes or repeat(None, len(words)),
            strict=True,
        )
    ]
