"""Sharing a job's work among worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import psutil

from annotator import tune_process
from annotator.errors import VereditoError
from resources import text
from resources.text import tr

_MAX_WORKERS_TO_JOIN = 3  # more keep this process busy just reading and writing for them


@dataclass(frozen=True)
class ProcessPool:
    submit: Callable[..., Future[Any]] | None = None
    worker_count: int = 0
    joined: bool = True  # this process takes a task whenever the workers are busy

    def map[Task, Result](
        self, here: Callable[[Task], Result], there: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """Yield the results in order, reading few tasks ahead. A worker runs `there`."""
        pending: deque[Future[Result]] = deque()
        try:
            for task in tasks:
                busy = sum(not future.done() for future in pending) > self.worker_count
                if self.submit is None or (self.joined and busy):
                    pending.append(Future())
                    pending[-1].set_result(here(task))
                else:
                    pending.append(self.submit(there, task))
                while pending and (pending[0].done() or len(pending) > 4 * self.worker_count + 12):
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenExecutor:
            raise VereditoError(tr("A worker process died, perhaps for lack of memory.")) from None


def cores() -> int:
    """Count the physical cores that this process is allowed to use."""
    physical = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    return min(physical, len(os.sched_getaffinity(0))) if sys.platform == "linux" else physical


@contextmanager
def local(worker_count: int) -> Iterator[ProcessPool]:
    if worker_count < 1:
        yield ProcessPool()
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("spawn"), _init_worker, (text.in_use(),)
    )
    try:
        yield ProcessPool(pool.submit, worker_count, worker_count <= _MAX_WORKERS_TO_JOIN)
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        # While this end of the pipe is open, the pool waits for ever for a half-sent result.
        pool._result_queue._writer.close()  # type: ignore[attr-defined]
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[ProcessPool]:
    try:
        from distributed import Client
    except ImportError:
        raise VereditoError('--cluster needs Dask: pip install "dask[distributed]"') from None
    with Client(address, timeout=20, set_as_default=False) as client:
        worker_count = max(1, sum(client.nthreads().values()))
        # Not `get_executor`, whose futures can fail when a worker dies just as its task ends.
        yield ProcessPool(partial(client.submit, pure=False), worker_count, joined=False)


def _init_worker(language: text.Language) -> None:
    """Set a worker process up, so that it ends when its parent does."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    text.use(language)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent has had the Ctrl-C too
    threading.Thread(target=watch, daemon=True).start()
