"""Progress bars, messages and results in a terminal."""

import os
import shutil
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

from annotator.errors import reason
from annotator.workflow.jobs.monitor import Monitor, TimeEstimator


class Result(NamedTuple):
    lines: Sequence[str] = ()  # for stdout
    status: int = 0


class Terminal(Monitor):
    """A terminal gets one bar that redraws itself; a log file gets a line now and then."""

    def __init__(self) -> None:
        self._clock = TimeEstimator()
        self._stage = ""
        self._drawn_at = 0.0
        self._live = sys.stderr.isatty()
        self._width = 0

    def progress(self, stage: str, done: float) -> None:
        left = self._clock.time_left(stage, done)
        if stage != self._stage or time.monotonic() > self._drawn_at + (0.1 if self._live else 10):
            self._stage = stage
            self._drawn_at = time.monotonic()
            bar = f"[{'#' * int(20 * min(1, done)):<20}] {done:4.0%} {stage}" + f", {left}" * bool(
                left
            )
            if self._live:
                bar = bar[: shutil.get_terminal_size().columns - 1]
                print(f"\r{bar:<{self._width}}", end="", file=sys.stderr, flush=True)
                self._width = len(bar)
            else:
                print(bar, file=sys.stderr)

    def notice(self, message: str) -> None:
        self._erase()
        print(message, file=sys.stderr)

    def _erase(self) -> None:
        if self._width:
            print(f"\r{'':<{self._width}}\r", end="", file=sys.stderr, flush=True)
            self._width = 0

    def result(self, result: Result) -> int:
        self._erase()
        try:
            print(*(f"{line}\n" for line in result.lines), sep="", end="", flush=True)
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the last flush
            if not isinstance(error, BrokenPipeError):  # `head` has had enough
                self.notice(f"The results cannot be written: {reason(error)}")
            return 1
        return result.status
