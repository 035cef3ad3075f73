"""Starting a pack's engines for a job: in this process, in several, or on a cluster."""

import dataclasses
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

import resources
from annotator import tune_process
from annotator.errors import VereditoError
from annotator.workflow import packs
from annotator.workflow.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from engines.ensemble import Ensemble, missing_encoders, select
from engines.hub import EncoderSource
from engines.pack import Pack
from engines.poll import Electorate, Poll, Query
from engines.registry import ENGINES
from engines.shortcut import Shortcut

SHORTCUT_FROM = 25_000  # words; on fewer, every engine reads every sentence
_WORDS_PER_PROCESS = {"light": 15_000, "encoder": 12_000}  # that repay starting another
_MOST_PROCESSES = {"light": 8, "encoder": 2}  # for memory's sake
_BYTES_PER_GPU_PROCESS = 2.5e9  # on the card, and as much of main memory
_MOST_HANDS_HELPED = 3  # more keep this process busy just reading and writing for them


@dataclasses.dataclass(frozen=True)
class _Orders:
    """All that another process needs to start the same engines."""

    pack: Path | None  # None for the built-in one, which lies elsewhere on each machine
    label: str
    choice: EngineChoice
    shortcut: Shortcut | None
    threads: int | None


@contextmanager
def engines_for(
    pack: Pack,
    choice: EngineChoice,
    words: int,
    monitor: Monitor,
    ambiguous_only: bool = False,
) -> Iterator[Electorate]:
    chosen = select(pack, choice.engines, choice.server)
    cores = _cores()
    processes = _processes(pack, chosen, choice.device, cores, words)
    shortcut = Shortcut(ambiguous_only) if words >= SHORTCUT_FROM and not choice.exact else None
    folder = None if pack.folder == resources.PORTUGUESE_PACK else pack.folder.resolve()
    orders = _Orders(
        folder, pack.label, choice, shortcut, cores // processes if processes > 1 else None
    )
    with ExitStack() as stack:
        executor, hands = None, processes - 1
        if choice.cluster:
            executor, hands = _cluster(choice.cluster, stack)
            orders = dataclasses.replace(orders, threads=None)
        elif hands:
            executor = _pool(hands, stack)
            if not missing_encoders(pack, chosen):
                for _ in range(hands):
                    executor.submit(_poll, orders, [])  # they start while this process does
        own = _start(pack, orders, monitor)
        if own.engines != chosen:
            orders = dataclasses.replace(
                orders, choice=dataclasses.replace(choice, engines=own.engines)
            )
        yield _Crew(own, orders, executor, hands, monitor) if executor else own


def _processes(pack: Pack, chosen: Sequence[str], device: str, cores: int, words: int) -> int:
    """With a GPU the cores are what is slow, so all work that the memory has room for."""
    kind = "encoder" if pack.manifest.provenance["encoders"].keys() & chosen else "light"
    wanted, most = min(cores, words // _WORDS_PER_PROCESS[kind]), _MOST_PROCESSES[kind]
    if wanted > 2 and any(ENGINES[name].needs_torch for name in chosen):
        from engines.neural.device import free_gpu_bytes

        if (on_card := free_gpu_bytes(device)) is not None:
            most = int(min(on_card, psutil.virtual_memory().available) / _BYTES_PER_GPU_PROCESS)
    return max(1, min(wanted, most))


def _cores() -> int:
    """Real ones, and no more than a cluster's scheduler has allowed this process."""
    physical = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    return min(physical, len(os.sched_getaffinity(0))) if sys.platform == "linux" else physical


def _start(pack: Pack, orders: _Orders, monitor: Monitor) -> Ensemble:
    def fetch(encoder: EncoderSource) -> None:
        packs.fetch(encoder, choice, monitor)
        monitor.progress("Starting the engines", 0)

    monitor.progress("Starting the engines", 0)
    choice, runtime = orders.choice, packs.runtime_for(orders.choice, orders.threads)
    return Ensemble(pack, choice.engines, runtime, monitor.notice, fetch, orders.shortcut)


class _Crew:
    """Hands rounds out to other processes, and polls one itself whenever they have enough."""

    def __init__(
        self,
        own: Ensemble,
        orders: _Orders,
        executor: Executor,
        hands: int,
        monitor: Monitor,
    ) -> None:
        self._own, self._orders, self._executor, self._hands = own, orders, executor, hands
        self._monitor = monitor
        self._lends_a_hand = hands <= _MOST_HANDS_HELPED and not orders.choice.cluster
        self._told = set(own.notices)
        self.label, self.tags, self.engines, self.device = (
            own.label,
            own.tags,
            own.engines,
            own.device,
        )

    def polls(self, rounds: Iterable[Sequence[Query]]) -> Iterator[Poll]:
        pending: deque[Future[tuple[Poll, list[str]]]] = deque()
        try:
            for queries in rounds:
                if (
                    self._lends_a_hand
                    and sum(not future.done() for future in pending) > self._hands
                ):
                    pending.append(Future())
                    pending[-1].set_result((self._own.poll(queries), []))
                else:
                    pending.append(self._executor.submit(_poll, self._orders, queries))
                while pending and (pending[0].done() or len(pending) > 4 * self._hands + 4):
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())
        except BrokenExecutor:
            raise VereditoError(
                "A process of the engines died, perhaps for lack of memory."
            ) from None

    def _result(self, future: Future[tuple[Poll, list[str]]]) -> Poll:
        poll, notices = future.result()
        for notice in notices:
            if notice not in self._told:
                self._told.add(notice)
                self._monitor.notice(notice)
        self.engines = tuple(name for name in self.engines if name in poll.engines)
        return poll


_started = threading.local()  # engines are not to be shared between a cluster worker's threads


def _poll(orders: _Orders, queries: Sequence[Query]) -> tuple[Poll, list[str]]:
    if getattr(_started, "orders", None) != orders:
        pack = Pack.open(orders.pack) if orders.pack else packs.built_in()
        if pack.label != orders.label:
            raise VereditoError(f"A worker has the pack {pack.label}, and not {orders.label}.")
        _started.ensemble, _started.orders = _start(pack, orders, Monitor()), orders
    return _started.ensemble.poll(queries), _started.ensemble.notices


def _pool(processes: int, stack: ExitStack) -> Executor:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _begin_helping)

    def stop() -> None:
        for process in set(multiprocessing.active_children()) - others:
            process.kill()
        pool.shutdown(cancel_futures=True)

    stack.callback(stop)
    return pool


def _begin_helping() -> None:
    """A helper ends with its parent, however that ends."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent has had the Ctrl-C too
    threading.Thread(target=watch, daemon=True).start()


def _cluster(address: str, stack: ExitStack) -> tuple[Executor, int]:
    try:
        from distributed import Client
    except ImportError:
        raise VereditoError(
            '--cluster needs Dask: run pip install ".[cluster]" in Veredito\'s folder'
        ) from None
    client = stack.enter_context(Client(address, timeout=20, set_as_default=False))
    return client.get_executor(pure=False), max(1, sum(client.nthreads().values()))
