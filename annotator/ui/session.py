"""What the panels and commands share: the open review, the jobs, and word of what changed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.errors import FileError
from annotator.ui.jobs import Jobs
from annotator.workflow.project import locks
from annotator.workflow.project.opening import Opened
from annotator.workflow.review.review import Focus, Review

OPENING, VOTING, LEARNING, EXPORTING, TRAINING, REPORTING, BACKING_UP = (
    "opening", "voting", "learning", "exporting", "training", "reporting", "backing up",
)  # fmt: skip
_PROJECT_LANES = (VOTING, LEARNING, REPORTING)


class Notice(NamedTuple):
    text: str
    verb: str = ""
    action: Callable[[], object] | None = None
    until: str = ""  # the lane in which a job's start makes it stale


class Session(QObject):
    opening = Signal(Path)
    closing = Signal()  # while the review is still open
    replaced = Signal()  # another review is open, or none
    listed = Signal()  # the queue has other items
    decided = Signal()  # the log grew
    moved = Signal()  # `focus` is new
    picked = Signal()  # the user pointed at a word
    reloaded = Signal()  # the documents may be other versions
    queue_finished = Signal()
    noticed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._review: Review | None = None
        self._lock = ExitStack()
        self.focus: Focus | None = None
        self.jobs = Jobs(self)
        self.jobs.noticed.connect(self.tell)
        self.jobs.wrote.connect(self._job_ended)
        self._resting = QTimer(self, singleShot=True, interval=700)
        self._resting.timeout.connect(self._remember_position)
        self._voted = 0
        self._before: object = None
        self._touched = False
        self.jobs.started.connect(self._job_started)
        self._watch = QTimer(self, interval=1500)
        self._watch.timeout.connect(self._take_in_votes)
        self._watch.start()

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

    def tell(
        self, text: str, verb: str = "", action: Callable[[], object] | None = None, until: str = ""
    ) -> None:
        self.noticed.emit(Notice(text, verb, action, until))

    def open(self, opened: Opened | None) -> None:
        with ExitStack() as lock:
            review = None
            if opened:
                lock.enter_context(locks.exclusive(opened.project, self.project_path))
                review = Review(opened.project, opened.documents)
            is_another = not opened or opened.project != self.project_path
            self._close()
            if is_another:
                self._lock.close()
                self._lock = lock.pop_all()
        self._review, self.focus = review, review.focus() if review else None
        self.replaced.emit()
        if review:
            self.reloaded.emit()
            self.listed.emit()
            self.moved.emit()

    @contextmanager
    def changing(
        self, listed: bool = False, decided: bool = False, unasked: bool = False
    ) -> Iterator[Review]:
        """Do something to the review, and then have the panels show it.

        A change that comes `unasked` leaves the candidates on screen as they are, so that a key
        on its way down still means what the reviewer saw.
        """
        review = self.review
        items = review.items
        self.take_turn()
        yield review
        self.take_turn()
        shown = self.focus.word if self.focus else None
        if not (unasked and shown and shown.id == review.word_id and shown.run_id):
            self.focus = review.focus()
        if listed or review.items is not items:
            self.listed.emit()
        if decided:
            self._touched = True
            self.decided.emit()
        self.moved.emit()
        self._resting.start()

    def pick(self, word_id: int, follow: bool = False) -> None:
        with self.changing() as review:
            review.pick(word_id, follow)
        self._touched = True
        self.picked.emit()

    def step_word(self, step: int) -> None:
        with self.changing() as review:
            review.step_word(step)

    def step_sentence(self, step: int) -> None:
        with self.changing() as review:
            review.step_sentence(step)

    def queue_from_the_top(self) -> None:
        """Once all the votes are in, unless the reviewer has already set to work."""
        if not self._touched:
            with self.changing() as review:
                review.set_filter(review.filter)

    def reload(self, unasked: bool = False) -> None:
        with self.changing(listed=True, unasked=unasked) as review:
            review.reload()
        self.reloaded.emit()

    def shut_down(self) -> None:
        self.jobs.stop(*self.jobs.running)
        self._watch.stop()
        self._close()
        self._lock.close()

    def take_turn(self, briefly: bool = False) -> None:
        """The reviewer comes before the jobs that write to the project."""
        self.jobs.hold(VOTING, LEARNING, OPENING, BACKING_UP, briefly=briefly)

    def _close(self) -> None:
        self.jobs.stop(*_PROJECT_LANES)
        if self._review:
            if self._resting.isActive():
                self._remember_position()
            self.closing.emit()
            self._review.close()
            self._review = None

    def _remember_position(self) -> None:
        self._resting.stop()
        if self._review:
            self.take_turn()
            with suppress(FileError):  # reading a project that cannot be written to is no fault
                self._review.remember_position()

    def _state(self) -> object:
        """What a merge changes, or an export that takes in a new version of a file."""
        project = self._review and self._review.project
        return project and (project.log.count(), [d.digest for d in project.documents.all()])

    def _job_started(self, lane: str) -> None:
        if lane == EXPORTING:
            self._before = self._state()
        if lane == VOTING:
            self._touched = False
            self.jobs.stop(LEARNING)

    def _job_ended(self, lane: str) -> None:
        if self._review and (
            lane in (VOTING, LEARNING) or (lane == EXPORTING and self._state() != self._before)
        ):
            self.reload(unasked=lane == LEARNING)

    def _take_in_votes(self) -> None:
        """Review can begin while the engines are still at work."""
        if self._review and VOTING in self.jobs.running:
            self.take_turn()
            before, self._voted = self._voted, self._review.totals().voted
            # Listing costs more as the queue grows, so it is done at ever longer steps.
            if self._voted > 1.1 * before or self._voted < before:
                with self.changing(unasked=True) as review:
                    review.refresh()
            else:
                self._voted = before
