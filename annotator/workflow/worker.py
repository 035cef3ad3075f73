"""Running a workflow function in a process of its own, which the caller never waits for."""

import contextlib
import multiprocessing
import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

import psutil

from annotator import tune_process
from annotator.workflow.monitor import EXPECTED_ERRORS, Cancelled, Monitor, describe

Message = tuple[str, Any]
"""progress: (stage, done); notice: text; then one of done: result, failed: (text, details) and
cancelled: None."""

_ENDINGS = ("done", "failed", "cancelled")
_HOLD_SECONDS = 0.08
_GRACE_SECONDS = 2  # for a cancelled job to clean up, before it is killed


class Worker:
    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        """Calls `function(*arguments, monitor)`."""
        context = multiprocessing.get_context("spawn")  # forking a process that has Qt is unsafe
        self._pipe, theirs = context.Pipe()
        self._held_until = context.RawValue("d", 0)
        self._process = context.Process(
            target=_work, args=(theirs, self._held_until, function, arguments)
        )
        self._process.start()
        theirs.close()
        self._deadline: float | None = None
        self.ended = False

    def messages(self) -> Iterator[Message]:
        """Those that have come since the last call."""
        while not self.ended:
            try:
                if not self._pipe.poll():
                    if self._deadline is None or time.monotonic() < self._deadline:
                        return
                    raise EOFError
                message: Message = self._pipe.recv()
            except (EOFError, OSError):
                self._kill()
                cause = f"The work stopped unexpectedly (exit code {self._process.exitcode}), "
                cause += "perhaps for lack of memory. Your decisions are safe."
                message = ("cancelled", None) if self._deadline else ("failed", (cause, ""))
            if message[0] in _ENDINGS:
                self.ended = True
                self._pipe.close()
            yield message

    def hold(self) -> None:
        """Have it pause at its next report. SQLite gives a waiting writer no turn by itself."""
        self._held_until.value = time.time() + _HOLD_SECONDS

    def cancel(self) -> None:
        if self._deadline is None and not self.ended:
            self._deadline = time.monotonic() + _GRACE_SECONDS
            with contextlib.suppress(OSError):
                self._pipe.send("cancel")

    def stop(self) -> None:
        """Cancel, and wait until nothing of it is left."""
        self.cancel()
        self._process.join(_GRACE_SECONDS)
        self._kill()
        self._pipe.close()
        self.ended = True

    def _kill(self) -> None:
        if self._process.is_alive():
            _kill_children(self._process.pid)
            self._process.kill()
        self._process.join()


class _Relay(Monitor):
    def __init__(self, pipe: Connection, held_until: Any) -> None:
        self._held_until = held_until
        self._pipe, self._stage, self._sent_at = pipe, "", 0.0
        self._cancelled = threading.Event()
        threading.Thread(target=self._listen, daemon=True).start()

    def progress(self, stage: str, done: float) -> None:
        while 0 < (pause := self._held_until.value - time.time()) <= _HOLD_SECONDS:
            time.sleep(pause)
        if self._cancelled.is_set():
            raise Cancelled
        if stage != self._stage or time.monotonic() > self._sent_at + 0.1:
            self._stage, self._sent_at = stage, time.monotonic()
            self._pipe.send(("progress", (stage, done)))

    def notice(self, message: str) -> None:
        self._pipe.send(("notice", message))

    def _listen(self) -> None:
        """A word from the caller, or its death, ends the work."""
        with contextlib.suppress(EOFError, OSError):
            self._pipe.recv()
        self._cancelled.set()
        time.sleep(_GRACE_SECONDS)
        _kill_children(os.getpid())
        os._exit(1)


def _work(
    pipe: Connection,
    held_until: Any,
    function: Callable[..., object],
    arguments: tuple[object, ...],
) -> None:
    tune_process()
    with contextlib.suppress(psutil.Error):  # the reviewer's keys come first
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    ending: Message
    try:
        ending = ("done", function(*arguments, _Relay(pipe, held_until)))
    except (Cancelled, KeyboardInterrupt):
        ending = ("cancelled", None)
    except EXPECTED_ERRORS as error:
        ending = ("failed", (describe(error), ""))
    except Exception as error:
        ending = ("failed", (f"Something unexpected went wrong: {error!r}", traceback.format_exc()))
    with contextlib.suppress(OSError):
        pipe.send(ending)


def _kill_children(pid: int | None) -> None:
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
