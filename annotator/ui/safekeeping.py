"""Backing the open project up now and then, and when it is closed."""

import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from annotator.errors import FileError
from annotator.ui.session import BACKING_UP, TRAINING, Session
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, Failure
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import backups
from resources.text import tr

_LEAST_PAUSE = 300  # seconds
_BYTES_A_SECOND = 500_000  # on average, so a large project is copied less often


class Safekeeping(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._closed: list[Path] = []  # and due
        self._next = 0.0
        self._warned = False
        self._timer = QTimer(self, interval=20_000)
        self._timer.timeout.connect(self.back_up_if_due)
        self._timer.start()
        session.jobs.started.connect(self._give_way)
        session.jobs.ended.connect(self.back_up_if_due)
        session.closing.connect(self._closing)
        session.replaced.connect(self.back_up_if_due)

    def back_up_if_due(self) -> None:
        session = self._session
        if session.jobs.running.keys() - {TRAINING}:
            return
        if self._closed:
            self._start(self._closed[0])
        elif time.monotonic() >= self._next and self._is_due():
            self._start(session.review.project.path)

    def _start(self, path: Path) -> None:
        def over(failure: Failure | None) -> None:
            self._closed = [other for other in self._closed if other != path]
            with suppress(OSError):
                pause = max(_LEAST_PAUSE, path.stat().st_size / _BYTES_A_SECOND)
                self._next = time.monotonic() + pause * (path == self._session.project_path)
            if failure and (failure.damaged or failure.details):
                self._session.jobs.failed.emit(failure)
            elif failure and not self._warned:
                self._warned = True
                self._session.tell(tr("No backup was made. {text}", text=failure.text))

        self._session.jobs.start(
            BACKING_UP, tr("Backing up"), backups.back_up, path, on_done=over, on_failed=over
        )

    def _is_due(self) -> bool:
        with suppress(FileError):  # whatever the user does next will report it
            return self._session.is_open and backups.is_due(self._session.review.project)
        return False

    def _give_way(self, lane: str) -> None:
        if lane not in (BACKING_UP, TRAINING):
            self._session.jobs.cancel(BACKING_UP, at_once=True)  # the next one clears up

    def _closing(self) -> None:
        self._next = 0
        if self._is_due() and self._session.review.project.path not in self._closed:
            self._closed.append(self._session.review.project.path)

    def finish(self) -> None:
        """Call it once the window is gone, when nobody waits and nobody can be told."""
        self._timer.stop()
        while self._closed:
            with suppress(*EXPECTED_ERRORS):
                backups.back_up(self._closed.pop(), Monitor())
