"""Running jobs. A job is a process, so the window never waits and survives a crash."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.workflow.jobs.failures import Failure
from annotator.workflow.jobs.monitor import TimeEstimator
from annotator.workflow.jobs.thread_worker import ThreadWorker
from annotator.workflow.jobs.worker import Worker
from annotator.workflow.schedule import JobKind
from resources.text import tr


@dataclass
class Job:
    kind: JobKind  # one job of each kind runs at a time
    title: str
    worker: Worker | ThreadWorker
    on_done: Callable[[Any], object]
    on_failed: Callable[[Failure], object]
    scratch: Path | None  # removed if the job does not get to do so
    stage: str = ""
    done: float = 0
    time_left: str = ""
    clock: TimeEstimator = field(default_factory=TimeEstimator)


class Jobs(QObject):
    changed = Signal()
    started = Signal(object)
    finished = Signal(object)  # the kind of a job that is over, before its result is handled
    ended = Signal(object)  # and after, however it ended
    noticed = Signal(str)
    failed = Signal(Failure)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[JobKind, Job] = {}
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        kind: JobKind,
        title: str,
        function: Callable[..., object],
        *arguments: object,
        on_done: Callable[[Any], object] = lambda result: None,
        on_failed: Callable[[Failure], object] | None = None,
        scratch: Path | None = None,
        in_thread: bool = False,
    ) -> None:
        if kind in self.running:
            self.noticed.emit(
                tr(
                    "“{title}” is running. Wait for it, or cancel it.",
                    title=self.running[kind].title,
                )
            )
            return
        worker = (ThreadWorker if in_thread else Worker)(function, *arguments)
        self.running[kind] = Job(
            kind, title, worker, on_done, on_failed or self.failed.emit, scratch
        )
        self._timer.start()
        self.started.emit(kind)
        self.changed.emit()

    def cancel(self, kind: JobKind, at_once: bool = False) -> None:
        if kind in self.running:
            self.running[kind].worker.cancel(at_once)

    def pause(self, *kinds: JobKind, briefly: bool = False) -> None:
        for kind in self.running.keys() & kinds:
            self.running[kind].worker.pause(briefly)

    def stop(self, *kinds: JobKind) -> None:
        """End jobs now, discarding their results."""
        jobs = [self.running[kind] for kind in kinds if kind in self.running]
        for job in jobs:
            job.worker.cancel()
        for job in jobs:
            job.worker.stop()
            self._remove(job)

    def _poll(self) -> None:
        for job in list(self.running.values()):
            for message, content in job.worker.messages():
                if message == "progress":
                    job.stage, job.done = content
                    job.time_left = job.clock.time_left(*content)
                    self.changed.emit()
                elif message == "notice":
                    self.noticed.emit(content)
                else:
                    self._remove(job)
                    self._end(job, message, content)

    def _end(self, job: Job, message: str, content: Any) -> None:
        self.finished.emit(job.kind)
        if message == "done":
            job.on_done(content)
        elif message == "failed":
            job.on_failed(content)
        self.ended.emit(job.kind)

    def _remove(self, job: Job) -> None:
        del self.running[job.kind]
        if job.scratch:
            shutil.rmtree(job.scratch, ignore_errors=True)
        if not self.running:
            self._timer.stop()
        self.changed.emit()
