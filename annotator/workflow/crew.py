"""Starting a pack's engines for a job: in this process, in several, or on a cluster."""

import dataclasses
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil

import resources
from annotator.errors import VereditoError
from annotator.workflow import helpers, packs
from annotator.workflow.helpers import Helpers
from annotator.workflow.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from engines.ensemble import Ensemble, missing_encoders, select
from engines.hub import EncoderSource
from engines.pack import Pack
from engines.poll import Electorate, Poll, Query
from engines.registry import ENGINES
from engines.shortcut import Shortcut
from resources.text import tr

SHORTCUT_FROM = 25_000  # words; on fewer, every engine reads every sentence
_WORDS_PER_PROCESS = {"light": 15_000, "encoder": 12_000}  # that repay starting another
_MOST_PROCESSES = {"light": 8, "encoder": 2}  # for memory's sake
_BYTES_PER_GPU_PROCESS = 2.5e9  # on the card, and as much of main memory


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
    cores = helpers.cores()
    processes = _processes(pack, chosen, choice.device, cores, words)
    shortcut = Shortcut(ambiguous_only) if words >= SHORTCUT_FROM and not choice.exact else None
    folder = None if pack.folder == resources.PORTUGUESE_PACK else pack.folder.resolve()
    threads = cores // processes if processes > 1 and not choice.cluster else None
    orders = _Orders(folder, pack.label, choice, shortcut, threads)
    with (
        helpers.cluster(choice.cluster) if choice.cluster else helpers.local(processes - 1) as crew
    ):
        if crew.submit and not choice.cluster and not missing_encoders(pack, chosen):
            for _ in range(crew.hands):
                crew.submit(_poll, orders, [])  # they start while this process does
        own = _start(pack, orders, monitor)
        if own.engines != chosen:
            orders = dataclasses.replace(
                orders, choice=dataclasses.replace(choice, engines=own.engines)
            )
        yield _Crew(own, orders, crew, monitor)


def _processes(pack: Pack, chosen: Sequence[str], device: str, cores: int, words: int) -> int:
    """With a GPU the cores are what is slow, so all work that the memory has room for."""
    kind = "encoder" if pack.manifest.provenance["encoders"].keys() & chosen else "light"
    wanted, most = min(cores, words // _WORDS_PER_PROCESS[kind]), _MOST_PROCESSES[kind]
    if wanted > 2 and any(ENGINES[name].needs_torch for name in chosen):
        from engines.neural.device import free_gpu_bytes

        if (on_card := free_gpu_bytes(device)) is not None:
            most = int(min(on_card, psutil.virtual_memory().available) / _BYTES_PER_GPU_PROCESS)
    return max(1, min(wanted, most))


def _start(pack: Pack, orders: _Orders, monitor: Monitor) -> Ensemble:
    def fetch(encoder: EncoderSource) -> None:
        packs.fetch(encoder, choice, monitor)
        monitor.progress(tr("Starting the engines"), 0)

    monitor.progress(tr("Starting the engines"), 0)
    choice, runtime = orders.choice, packs.runtime_for(orders.choice, orders.threads)
    return Ensemble(pack, choice.engines, runtime, monitor.notice, fetch, orders.shortcut)


class _Crew:
    """The engines of this process and of its helpers, polled as one."""

    def __init__(self, own: Ensemble, orders: _Orders, crew: Helpers, monitor: Monitor) -> None:
        self._own, self._orders, self._crew, self._monitor = own, orders, crew, monitor
        self.label, self.tags, self.device = own.label, own.tags, own.device
        self.engines = own.engines

    def polls(self, rounds: Iterable[Sequence[Query]]) -> Iterator[Poll]:
        own, told = self._own, set()

        def here(queries: Sequence[Query]) -> tuple[Poll, list[str]]:
            return own.poll(queries), []

        for poll, notices in self._crew.map(here, partial(_poll, self._orders), rounds):
            for notice in notices:
                if notice not in told and notice not in own.notices:
                    told.add(notice)
                    self._monitor.notice(notice)
            self.engines = tuple(name for name in self.engines if name in poll.engines)
            yield poll


_started = threading.local()  # engines are not to be shared between a cluster worker's threads


def _poll(orders: _Orders, queries: Sequence[Query]) -> tuple[Poll, list[str]]:
    if getattr(_started, "orders", None) != orders:
        pack = Pack.open(orders.pack) if orders.pack else packs.built_in()
        if pack.label != orders.label:
            raise VereditoError(f"A worker has the pack {pack.label}, and not {orders.label}.")
        _started.ensemble, _started.orders = _start(pack, orders, Monitor()), orders
    return _started.ensemble.poll(queries), _started.ensemble.notices
