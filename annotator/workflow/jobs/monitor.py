"""Reporting the progress of long work, and cancelling it."""

import time
from collections.abc import Callable, Iterator

from resources.text import tr


class Cancelled(BaseException):
    """Raised by a monitor. Like KeyboardInterrupt, it passes through libraries' error handling."""


class Monitor:
    """Receives progress and notices. This one ignores them; a job's passes them on."""

    def progress(self, stage: str, done: float) -> None:
        """Report that a stage is `done`, from 0 to 1. It may raise Cancelled."""

    def notice(self, message: str) -> None:
        """Tell the user something, while the work goes on."""

    def stage(self, name: str) -> Callable[[float], None]:
        self.progress(name, 0)
        return lambda done: self.progress(name, done)

    def parts(self, name: str, count: int) -> Iterator[Callable[[float], None]]:
        """Yield a function to report with, for each of a stage's equal parts as it begins."""
        for part in range(count):
            self.progress(name, part / count)
            yield lambda done, part=part: self.progress(name, (part + done) / count)  # type: ignore[misc]


class TimeEstimator:
    """Estimates the time left in a stage from its pace so far."""

    def __init__(self) -> None:
        self._stage = ""
        self._start = 0.0

    def time_left(self, stage: str, done: float) -> str:
        if stage != self._stage:
            self._stage = stage
            self._start = time.monotonic()
        elapsed = time.monotonic() - self._start
        if done < 0.02 or elapsed < 2:
            return ""
        seconds = elapsed * (1 - done) / done
        return (
            tr("about {minutes:.0f} min left", minutes=seconds / 60)
            if seconds > 90
            else tr("{seconds:.0f} s left", seconds=seconds)
        )
