"""The one job runner. Each job is a process, so the window never waits and survives a crash."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.workflow.jobs.failures import Failure
from annotator.workflow.jobs.monitor import Clock
from annotator.workflow.jobs.schedule import Lane
from annotator.workflow.jobs.worker import Worker
from resources.text import tr


@dataclass
class Job:
    lane: Lane  # one job runs in each lane at a time
    title: str
    worker: Worker
    on_done: Callable[[Any], object]
    on_failed: Callable[[Failure], object]
    scratch: Path | None  # removed if the job does not get to do so
    stage: str = ""
    done: float = 0
    time_left: str = ""
    clock: Clock = field(default_factory=Clock)


class Jobs(QObject):
    changed = Signal()
    started = Signal(object)
    finished = Signal(object)  # the lane of a job that is over, before its result is handled
    ended = Signal(object)  # and after, however it ended
    noticed = Signal(str)
    failed = Signal(Failure)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[Lane, Job] = {}
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        lane: Lane,
        title: str,
        function: Callable[..., object],
        *arguments: object,
        on_done: Callable[[Any], object] = lambda result: None,
        on_failed: Callable[[Failure], object] | None = None,
        scratch: Path | None = None,
    ) -> None:
        if lane in self.running:
            self.noticed.emit(
                tr(
                    "“{title}” is running. Wait for it, or cancel it.",
                    title=self.running[lane].title,
                )
            )
            return
        worker = Worker(function, *arguments)
        self.running[lane] = Job(
            lane, title, worker, on_done, on_failed or self.failed.emit, scratch
        )
        self._timer.start()
        self.started.emit(lane)
        self.changed.emit()

    def cancel(self, lane: Lane, at_once: bool = False) -> None:
        if lane in self.running:
            self.running[lane].worker.cancel(at_once)

    def pause(self, *lanes: Lane, briefly: bool = False) -> None:
        for lane in self.running.keys() & lanes:
            self.running[lane].worker.pause(briefly)

    def stop(self, *lanes: Lane) -> None:
        """End jobs now, discarding their results."""
        jobs = [self.running[lane] for lane in lanes if lane in self.running]
        for job in jobs:
            job.worker.cancel()
        for job in jobs:
            job.worker.stop()
            self._remove(job)

    def _poll(self) -> None:
        for job in list(self.running.values()):
            for kind, content in job.worker.messages():
                if kind == "progress":
                    job.stage, job.done = content
                    job.time_left = job.clock.time_left(*content)
                    self.changed.emit()
                elif kind == "notice":
                    self.noticed.emit(content)
                else:
                    self._remove(job)
                    self._end(job, kind, content)

    def _end(self, job: Job, kind: str, content: Any) -> None:
        self.finished.emit(job.lane)
        if kind == "done":
            job.on_done(content)
        elif kind == "failed":
            job.on_failed(content)
        self.ended.emit(job.lane)

    def _remove(self, job: Job) -> None:
        del self.running[job.lane]
        if job.scratch:
            shutil.rmtree(job.scratch, ignore_errors=True)
        if not self.running:
            self._timer.stop()
        self.changed.emit()
