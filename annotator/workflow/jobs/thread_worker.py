"""Running a workflow function in a thread: for queries, which a process would be slow to start."""

import queue
import threading
from collections.abc import Callable, Iterator

from annotator.workflow.jobs.monitor import Cancelled, Monitor
from annotator.workflow.jobs.worker import Message, ending_of


class ThreadWorker(Monitor):
    """It has `Worker`'s methods. Its function must report often, and run little Python."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._ending: queue.SimpleQueue[Message] = queue.SimpleQueue()
        self._is_cancelled = False
        self._thread = threading.Thread(
            target=lambda: self._ending.put(ending_of(function, arguments, self)), daemon=True
        )
        self._thread.start()

    def progress(self, stage: str, done: float) -> None:
        if self._is_cancelled:
            raise Cancelled

    def messages(self) -> Iterator[Message]:
        if not self._ending.empty():
            yield self._ending.get()

    def pause(self, briefly: bool = False) -> None:
        """Do nothing: each of its queries is short, so a writer gets its turn."""

    def cancel(self, at_once: bool = False) -> None:
        self._is_cancelled = True

    def stop(self) -> None:
        self.cancel()
        self._thread.join()
