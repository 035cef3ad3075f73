"""The open review, with signals that tell the panels what has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.errors import FileError
from annotator.ui.jobs import Jobs
from annotator.workflow.project.locks import ProjectLock
from annotator.workflow.project.opening import Opened
from annotator.workflow.review.focus import Focus
from annotator.workflow.review.review import Review
from annotator.workflow.schedule import JobKind, Scheduler

_PROJECT_JOBS = (
    JobKind.RELOADING,
    JobKind.VOTING,
    JobKind.LEARNING,
    JobKind.VALIDATING,
    JobKind.SEARCHING,
    JobKind.REPORTING,
)


class Notice(NamedTuple):
    text: str
    verb: str = ""
    action: Callable[[], object] | None = None
    until: JobKind | None = None  # the start of a job of this kind makes it stale


class Session(QObject):
    replaced = Signal()  # another review is open, or none
    reloaded = Signal()  # any word may have changed
    listed = Signal()  # the queue has other items
    decided = Signal()  # the log grew
    moved = Signal()  # `focus` is new
    validated = Signal()  # there are other problems
    noticed = Signal(object)

    def __init__(self, parent: QObject, focus_sentence: Callable[[], object]) -> None:
        """`focus_sentence` gives the keyboard back to the sentence."""
        super().__init__(parent)
        self.focus: Focus | None = None
        self.jobs = Jobs(self)
        self.scheduler = Scheduler()
        self.has_started_work = False  # the user has decided or picked since the vote began
        self._review: Review | None = None
        self._lock = ProjectLock()
        self._focus_sentence = focus_sentence
        self._position_timer = QTimer(self, singleShot=True, interval=700)
        self._position_timer.timeout.connect(self._remember_position)
        self.jobs.noticed.connect(self.notify)

    @property
    def is_open(self) -> bool:
        return self._review is not None

    @property
    def review(self) -> Review:
        assert self._review is not None, "commands that need a review are disabled without one"
        return self._review

    @property
    def project_path(self) -> Path | None:
        return self._review.project.path if self._review else None

    def notify(
        self,
        text: str,
        verb: str = "",
        action: Callable[[], object] | None = None,
        until: JobKind | None = None,
    ) -> None:
        self.noticed.emit(Notice(text, verb, action, until))

    def open(self, opened: Opened | None) -> None:
        """Show another project, or none."""
        with self._lock.switching_to(opened.project if opened else None):
            review = Review(opened.project, opened.documents, opened.started_ns) if opened else None
            self._close()
        self._review = review
        self.focus = review.focus() if review else None
        self.replaced.emit()
        if review:
            self.reloaded.emit()
            self.listed.emit()
            self.moved.emit()

    @contextmanager
    def changing(
        self, listed: bool = False, decided: bool = False, in_background: bool = False
    ) -> Iterator[Review]:
        """Yield the review to be changed, and then have the panels show it.

        A change `in_background` keeps the candidates on screen in their order, so that a key on its
        way down still means what the reviewer saw.
        """
        review = self.review
        items = review.items
        revised = review.revised_count
        self.pause_jobs()
        yield review
        self.pause_jobs()
        order = []
        if in_background and (shown := self.focus) and shown.cell.run_id:
            is_held = (shown.word.id, shown.layer) == (review.word_id, review.layer)
            order = [choice.value for choice in shown.candidates if is_held]
        self.focus = review.focus(order)
        if review.revised_count != revised:
            self.reloaded.emit()
        if listed or review.items is not items:
            self.listed.emit()
        if decided:
            self.has_started_work = True
            self.decided.emit()
        self.moved.emit()
        self._position_timer.start()

    def pick(self, word_id: int, follow: bool = False, layer: str | None = None) -> None:
        with self.changing() as review:
            review.pick(word_id, follow, layer)
        self.has_started_work = True
        self._focus_sentence()

    def step_word(self, step: int) -> None:
        with self.changing() as review:
            review.step_word(step)

    def step_sentence(self, step: int) -> None:
        with self.changing() as review:
            review.step_sentence(step)

    def restart_queue(self) -> None:
        """Go to the top of the queue, unless the reviewer has already started work."""
        if not (self.has_started_work or self.review.in_spot_check):
            with self.changing() as review:
                review.set_filter(review.filter)

    def reload(self, in_background: bool = False) -> None:
        with self.changing(listed=True, in_background=in_background) as review:
            review.reload()
        self.reloaded.emit()

    def shut_down(self) -> None:
        self.jobs.stop(*self.jobs.running)
        self._close()
        self._lock.release()

    def pause_jobs(self, briefly: bool = False) -> None:
        """Let the reviewer go before the jobs that write to the project."""
        self.jobs.pause(
            JobKind.VOTING,
            JobKind.LEARNING,
            JobKind.VALIDATING,
            JobKind.OPENING,
            JobKind.BACKING_UP,
            briefly=briefly,
        )

    def _close(self) -> None:
        self.jobs.stop(*_PROJECT_JOBS)
        if self._review:
            if self._position_timer.isActive():
                self._remember_position()
            self.scheduler.review_closing(self._review)
            self._review.close()
            self._review = None

    def _remember_position(self) -> None:
        self._position_timer.stop()
        if self._review and JobKind.RELOADING not in self.jobs.running:
            self.pause_jobs()
            with suppress(FileError):  # reading a project that cannot be written to is no fault
                self._review.remember_position()
