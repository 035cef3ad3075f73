"""Starting the scheduler's tasks, and showing what jobs and other programs do to the project."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer

from annotator.errors import FileError
from annotator.ui.session import Session
from annotator.workflow.jobs.failures import Failure
from annotator.workflow.schedule import REWRITING, JobKind, Task
from resources.text import tr


class Background(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._listed_votes = 0
        self._warned = False
        self._timer = QTimer(self, interval=1500)
        self._timer.timeout.connect(self.poll)
        self._timer.start()
        session.jobs.started.connect(self._job_started)
        session.jobs.finished.connect(self._job_finished)
        session.jobs.ended.connect(self._start_due_task)
        session.replaced.connect(self._start_due_task)

    def poll(self) -> None:
        """Look for changed files, new votes and other programs' decisions; start what is due."""
        session = self._session
        if session.is_open and not session.jobs.running.keys() & REWRITING:
            session.pause_jobs(briefly=True)
            with suppress(FileError):  # whatever the user does next will report it
                session.scheduler.check_files(session.review)
                if session.review.has_project_changed():
                    session.reload()
                elif JobKind.VOTING in session.jobs.running:
                    self._list_new_votes()
        self._start_due_task()

    def stop(self) -> None:
        self._timer.stop()

    def _start_due_task(self) -> None:
        session = self._session
        review = session.review if session.is_open else None
        if self._timer.isActive() and (
            task := session.scheduler.next_task(review, session.jobs.running)
        ):
            session.jobs.start(
                task.kind,
                task.title,
                task.function,
                task.project,
                on_done=lambda _: self._task_ended(task, None),
                on_failed=lambda failure: self._task_ended(task, failure),
            )

    def _task_ended(self, task: Task, failure: Failure | None) -> None:
        session = self._session
        session.scheduler.task_ended(task, session.review if session.is_open else None)
        if failure and (task.kind != JobKind.BACKING_UP or failure.damaged or failure.details):
            session.jobs.failed.emit(failure)
        elif failure and not self._warned:
            self._warned = True
            session.notify(tr("No backup was made. {text}", text=failure.text))

    def _job_started(self, kind: JobKind) -> None:
        jobs = self._session.jobs
        if kind not in (
            JobKind.BACKING_UP,
            JobKind.TRAINING,
            JobKind.VALIDATING,
            JobKind.SEARCHING,
        ):
            jobs.cancel(JobKind.BACKING_UP, at_once=True)  # it stays due
        if kind == JobKind.VOTING:
            self._session.has_started_work = False
            jobs.stop(JobKind.LEARNING, JobKind.VALIDATING)

    def _job_finished(self, kind: JobKind) -> None:
        session = self._session
        if not session.is_open:
            return
        if kind in (JobKind.VOTING, JobKind.LEARNING):
            session.reload(in_background=kind == JobKind.LEARNING)
        elif kind == JobKind.VALIDATING:
            with session.changing(in_background=True):
                session.validated.emit()
        elif (
            kind in (JobKind.RELOADING, JobKind.EXPORTING) and session.review.has_project_changed()
        ):
            session.reload()

    def _list_new_votes(self) -> None:
        """Refresh the queue when the votes have grown by a tenth, since each refresh costs more."""
        voted = self._session.review.totals().voted
        if not self._listed_votes <= voted <= 1.1 * self._listed_votes:
            self._listed_votes = voted
            with self._session.changing(in_background=True) as review:
                review.refresh()
