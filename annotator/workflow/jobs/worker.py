"""Running a workflow function in a process of its own, whose crash or hang the caller survives."""

import _thread
import contextlib
import gc
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

import psutil

from annotator import tune_process
from annotator.workflow.jobs.failures import failure_of, logged
from annotator.workflow.jobs.monitor import Cancelled, Monitor
from resources import text
from resources.text import tr

Message = tuple[str, Any]
"""progress: (stage, done); notice: text; then one of done: result, failed: Failure and
cancelled: None."""

_ENDINGS = ("done", "failed", "cancelled")
_PAUSE_SECONDS = 0.08
_GRACE_SECONDS = 2  # for a cancelled job to clean up, before it is killed
SILENT_MINUTES = 5.0  # after which the user is told. It is not killed, for it may only be slow


class Worker:
    def __init__(
        self, function: Callable[..., object], *arguments: object, background: bool = True
    ) -> None:
        """Call `function(*arguments, monitor)`; in the `background`, at a low priority."""
        context = multiprocessing.get_context("spawn")  # forking a process that has Qt is unsafe
        self._pipe, theirs = context.Pipe()
        self._paused_until = context.RawValue("d", 0)
        self._process = context.Process(
            target=_work,
            args=(theirs, self._paused_until, background, text.in_use(), function, arguments),
        )
        self._process.start()
        theirs.close()
        self._deadline: float | None = None
        self._last_message_at = time.monotonic()
        self.ended = False

    def messages(self, timeout: float = 0) -> Iterator[Message]:
        """Yield the messages since the last call, waiting up to `timeout` seconds for each."""
        while not self.ended and (message := self._receive(timeout)):
            self._last_message_at = time.monotonic()
            if message[0] in _ENDINGS:
                self.ended = True
                self._pipe.close()
            yield message

    def pause(self, briefly: bool = False) -> None:
        """Pause the job at its next report. SQLite gives a waiting writer no turn by itself."""
        self._paused_until.value = time.time() + _PAUSE_SECONDS / (8 if briefly else 1)

    def cancel(self, at_once: bool = False) -> None:
        if self._deadline is None and not self.ended:
            self._deadline = time.monotonic() + (0 if at_once else _GRACE_SECONDS)
            with contextlib.suppress(OSError):
                self._pipe.send("cancel")

    def stop(self) -> None:
        """Cancel, and wait until nothing of it is left."""
        self.cancel()
        self._process.join(
            max(0, self._deadline - time.monotonic()) if self._deadline else _GRACE_SECONDS
        )
        self._kill()
        self._pipe.close()
        self.ended = True

    def _receive(self, timeout: float) -> Message | None:
        was_alive = self._process.is_alive()  # on Windows, an early death leaves the pipe open
        try:
            if self._pipe.poll(timeout):
                message: Message = self._pipe.recv()
                return message
            if was_alive and (self._deadline is None or time.monotonic() < self._deadline):
                return self._warn_if_silent()
        except (EOFError, OSError):
            self._process.join(0.1)  # for its own exit code
        self._kill()
        if self._deadline:
            return "cancelled", None
        told = tr(
            "The work stopped unexpectedly: an engine crashed, or memory ran out. Your "
            "decisions and files are safe."
        )
        return "failed", logged(told, f"exitcode={self._process.exitcode}")

    def _warn_if_silent(self) -> Message | None:
        if time.monotonic() < self._last_message_at + 60 * SILENT_MINUTES:
            return None
        return "notice", (
            tr(
                "The work has shown no progress for {silent_minutes:g} minutes, and may be stuck. "
                "Cancelling it loses no decision, and no vote or file that is finished.",
                silent_minutes=SILENT_MINUTES,
            )
        )

    def _kill(self) -> None:
        if self._process.is_alive():
            _kill_children(self._process.pid)
            self._process.kill()
        self._process.join()


class _PipeMonitor(Monitor):
    def __init__(self, pipe: Connection, paused_until: Any) -> None:
        self._paused_until = paused_until
        self._pipe = pipe
        self._stage = ""
        self._sent_at = 0.0
        self._cancelled = threading.Event()
        self.ending = False
        threading.Thread(target=self._listen, daemon=True).start()

    def progress(self, stage: str, done: float) -> None:
        while 0 < (pause := self._paused_until.value - time.time()) <= _PAUSE_SECONDS:
            time.sleep(pause)
        if self._cancelled.is_set():
            self.ending = True
            raise Cancelled
        if stage != self._stage or time.monotonic() > self._sent_at + 0.1:
            self._stage = stage
            self._sent_at = time.monotonic()
            self._pipe.send(("progress", (stage, done)))

    def notice(self, message: str) -> None:
        self._pipe.send(("notice", message))

    def _listen(self) -> None:
        """Cancel the work when the caller sends anything, or dies."""
        with contextlib.suppress(EOFError, OSError):
            self._pipe.recv()
        self._cancelled.set()
        time.sleep(_GRACE_SECONDS / 4)
        if not self.ending:  # it is far from its next report
            _thread.interrupt_main(signal.SIGTERM)
        time.sleep(_GRACE_SECONDS)
        _kill_children(os.getpid())
        os._exit(1)


def _work(
    pipe: Connection,
    paused_until: Any,
    background: bool,
    language: text.Language,
    function: Callable[..., object],
    arguments: tuple[object, ...],
) -> None:
    tune_process()
    text.use(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller has had the Ctrl-C too, and cancels
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if background:
        with contextlib.suppress(psutil.Error):  # the reviewer's keys come first
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    relay = _PipeMonitor(pipe, paused_until)
    ending = ending_of(function, arguments, relay)
    relay.ending = True
    with contextlib.suppress(OSError):
        pipe.send(ending)
    gc.freeze()  # nothing is worth collecting on the way out


def ending_of(
    function: Callable[..., object], arguments: tuple[object, ...], monitor: Monitor
) -> Message:
    try:
        return "done", function(*arguments, monitor)
    except (Cancelled, KeyboardInterrupt):
        return "cancelled", None
    except Exception as error:
        return "failed", failure_of(error)


def _kill_children(pid: int | None) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
