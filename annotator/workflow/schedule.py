"""Which background task is due: reloading, voting, learning, validating or backing up."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, backups
from annotator.workflow.project.sync import sources
from annotator.workflow.review.review import Review
from annotator.workflow.tagging import learning, preannotate, reranking
from annotator.workflow.validation import checking
from resources.text import tr

_BACKUP_SECONDS = 300  # between backups during work, at the least


class JobKind(StrEnum):
    """A kind of job. One job of each kind runs at a time."""

    OPENING = auto()
    RELOADING = auto()
    VOTING = auto()
    LEARNING = auto()
    VALIDATING = auto()
    SEARCHING = auto()
    EXPORTING = auto()
    TRAINING = auto()
    REPORTING = auto()
    BACKING_UP = auto()


REWRITING = {JobKind.OPENING, JobKind.RELOADING, JobKind.EXPORTING}
"""Jobs that may change the documents, and hold the project for seconds."""


class Task(NamedTuple):
    kind: JobKind
    title: str
    function: Callable[[Path, Monitor], object]
    project: Path


class Scheduler:
    """Schedules the background work of a window."""

    def __init__(self) -> None:
        self.learns = True
        self._files_changed = False
        self._learning_tried_at: object = None
        self._reranking_tried_at: object = None
        self._validation_tried_at: object = None
        self._next_backup = 0.0
        self._closed: list[Path] = []  # projects whose backup is due

    def check_files(self, review: Review) -> None:
        self._files_changed |= review.have_files_changed()

    def next_task(self, review: Review | None, running: Collection[JobKind]) -> Task | None:
        """Return a task to start now, if one is due."""
        busy = set(running) - {JobKind.TRAINING}
        with suppress(FileError):  # whatever the user does next will report it
            if review and not busy & REWRITING and (task := self._project_task(review, busy)):
                return task
            if not busy and (path := self._project_to_back_up(review)):
                return Task(JobKind.BACKING_UP, tr("Backing up"), backups.back_up, path)
        return None

    def task_ended(self, task: Task, review: Review | None) -> None:
        """Note that a task has succeeded or failed. One that was cancelled stays due."""
        if task.kind == JobKind.BACKING_UP:
            self._closed = [path for path in self._closed if path != task.project]
            if review and review.project.path == task.project:
                self._next_backup = time.monotonic() + _BACKUP_SECONDS
                with suppress(OSError):
                    self._next_backup += backups.interval(task.project)

    def review_closing(self, review: Review) -> None:
        self._files_changed = False
        self._learning_tried_at = self._reranking_tried_at = self._validation_tried_at = None
        self._next_backup = 0
        with suppress(FileError):
            if backups.is_due(review.project) and review.project.path not in self._closed:
                self._closed.append(review.project.path)

    def finish(self) -> None:
        """Make the backups that are due, once the window is gone and nobody waits."""
        while self._closed:
            with suppress(*EXPECTED_ERRORS):
                backups.back_up(self._closed.pop(), Monitor())

    def _project_task(self, review: Review, busy: set[JobKind]) -> Task | None:
        path = review.project.path
        if self._files_changed:
            self._files_changed = False
            return Task(JobKind.RELOADING, tr("Reloading"), sources.reload_changed, path)
        if JobKind.VOTING in busy:
            return None
        can_vote = bool(review.pack) and not review.packet
        if can_vote and review.take_vote_due():
            return Task(
                JobKind.VOTING, tr("Voting on new words"), preannotate.vote_on_new_words, path
            )
        if not busy & {JobKind.LEARNING, JobKind.BACKING_UP} and review.project.scores.stale(1):
            state: object = review.project.log.count(), review.project.scores.count_stale()
            if state != self._reranking_tried_at:
                self._reranking_tried_at = state
                return Task(JobKind.LEARNING, tr("Ranking again"), reranking.rerank_all, path)
        if (
            can_vote
            and self.learns
            and not review.in_spot_check
            and not busy & {JobKind.LEARNING, JobKind.BACKING_UP}
        ):
            state = review.project.log.count(), review.project.settings().learned
            if state != self._learning_tried_at and learning.is_due(review.project):
                self._learning_tried_at = state
                return Task(JobKind.LEARNING, tr("Learning"), learning.learn, path)
        if review.validates and not busy & {JobKind.VALIDATING, JobKind.LEARNING}:
            state = review.project.log.count(), review.reload_count
            if state != self._validation_tried_at:
                self._validation_tried_at = state
                if review.project.problems.unchecked(review.documents, 1):
                    return Task(JobKind.VALIDATING, tr("Validating"), checking.check_changed, path)
        return None

    def _project_to_back_up(self, review: Review | None) -> Path | None:
        self._closed = [path for path in self._closed if path.exists()]
        if self._closed:
            return self._closed[0]
        if review and time.monotonic() >= self._next_backup and backups.is_due(review.project):
            return review.project.path
        return None


def run_due_tasks(path: Path, monitor: Monitor, learns: bool = True) -> None:
    """Do at the end of a command what a window does in the background. A failure is a notice."""
    try:
        preannotate.vote_on_new_words(path, monitor)
        with access.connect(path) as project:
            learning_due = learns and not project.settings().packet and learning.is_due(project)
        if learning_due:
            learning.learn(path, monitor)
        reranking.rerank_all(path, monitor)
    except EXPECTED_ERRORS as error:
        monitor.notice(describe(error))
    back_up_if_possible(path, monitor)


def back_up_if_possible(path: Path, monitor: Monitor) -> None:
    try:
        backups.back_up_after_command(path, monitor)
    except EXPECTED_ERRORS as error:
        monitor.notice(tr("No backup was made. {text}", text=describe(error)))
