"""Starting a pack's engines for a job: in this process, in several, or on a cluster."""

import dataclasses
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import psutil

import resources
from annotator.errors import VereditoError
from annotator.workflow import packs
from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.jobs.process_pool import ProcessPool
from annotator.workflow.packs import EngineChoice
from engines.packs.hub import EncoderSource
from engines.packs.pack import Pack
from engines.registry import ENGINES
from engines.voting.cascade import Cascade
from engines.voting.ensemble import Ensemble, missing_encoders, select
from engines.voting.prediction import BatchPrediction, Query, Task
from resources.text import tr

CASCADE_MIN_WORDS = 25_000  # words; on fewer, every engine reads every sentence
_WORDS_PER_PROCESS = {"light": 15_000, "encoder": 12_000}  # that repay starting another
_MAX_PROCESSES = {"light": 8, "encoder": 2}  # for memory's sake
_BYTES_PER_GPU_PROCESS = 2.5e9  # on the card, and as much of main memory


@dataclasses.dataclass(frozen=True)
class WorkerConfig:
    """All that another process needs to start the same engines."""

    pack: Path | None  # None for the built-in one, which lies elsewhere on each machine
    label: str
    choice: EngineChoice
    cascade: Cascade | None
    threads: int | None
    task: Task


@contextmanager
def engines_for(
    pack: Pack,
    choice: EngineChoice,
    words: int,
    monitor: Monitor,
    cascade: Cascade = Cascade(),  # noqa: B008 (it is frozen)
    layers: Sequence[str] = (),
    keeps_scores: bool = False,
) -> Iterator["EnginePool"]:
    task = Task(tuple(layer for layer in layers if layer != "upos"), choice.method, keeps_scores)
    chosen = select(pack, choice.engines, choice.server)
    cores = process_pool.cores()
    processes = _processes(pack, chosen, choice.device, cores, words)
    used = cascade if words >= CASCADE_MIN_WORDS and not choice.exact else None
    folder = None if pack.folder == resources.PORTUGUESE_PACK else pack.folder.resolve()
    threads = cores // processes if processes > 1 and not choice.cluster else None
    config = WorkerConfig(folder, pack.label, choice, used, threads, task)
    with (
        process_pool.cluster(choice.cluster)
        if choice.cluster
        else process_pool.local(processes - 1) as pool
    ):
        if pool.submit and not choice.cluster and not missing_encoders(pack, chosen):
            for _ in range(pool.worker_count):
                # They start while this process does.
                pool.submit(_work_in_worker, config, Ensemble.predict_batch, [])
        own = _start(pack, config, monitor)
        if own.engines != chosen:
            config = dataclasses.replace(
                config, choice=dataclasses.replace(choice, engines=own.engines)
            )
        yield EnginePool(own, config, pool, monitor)


def _processes(pack: Pack, chosen: Sequence[str], device: str, cores: int, words: int) -> int:
    """Return how many processes to run. With a GPU, it is as many as memory allows."""
    kind = "encoder" if pack.encoders.keys() & chosen else "light"
    wanted = min(cores, words // _WORDS_PER_PROCESS[kind])
    most = _MAX_PROCESSES[kind]
    if wanted > 2 and any(ENGINES[name].needs_torch for name in chosen):
        from engines.neural.device import free_gpu_bytes

        if (on_card := free_gpu_bytes(device)) is not None:
            most = int(min(on_card, psutil.virtual_memory().available) / _BYTES_PER_GPU_PROCESS)
    return max(1, min(wanted, most))


def _start(pack: Pack, config: WorkerConfig, monitor: Monitor) -> Ensemble:
    def fetch(encoder: EncoderSource) -> None:
        packs.fetch(encoder, choice, monitor)
        monitor.progress(tr("Starting the engines"), 0)

    monitor.progress(tr("Starting the engines"), 0)
    choice = config.choice
    runtime = packs.runtime_for(config.choice, config.threads)
    return Ensemble(
        pack, choice.engines, runtime, monitor.notice, fetch, config.cascade, config.task
    )


class EnginePool:
    """The engines of this process and of its workers, as one predictor."""

    def __init__(
        self, own: Ensemble, config: WorkerConfig, pool: ProcessPool, monitor: Monitor
    ) -> None:
        self._own = own
        self._config = config
        self._pool = pool
        self._monitor = monitor
        self.label = own.label
        self.encoders = own.encoders
        self.tags = own.tags
        self.device = own.device
        self.engines = own.engines

    def predict_batches(self, batches: Iterable[Sequence[Query]]) -> Iterator[BatchPrediction]:
        return self.map(Ensemble.predict_batch, batches)

    def map[T, R](self, work: Callable[[Ensemble, T], R], tasks: Iterable[T]) -> Iterator[R]:
        """Yield each task's result, in order, from whichever process's engines are free."""
        own = self._own
        told = set()

        def here(task: T) -> tuple[R, tuple[str, ...], list[str]]:
            return work(own, task), own.engines, []

        there = partial(_work_in_worker, self._config, work)
        for result, engines, notices in self._pool.map(here, there, tasks):
            for notice in notices:
                if notice not in told and notice not in own.notices:
                    told.add(notice)
                    self._monitor.notice(notice)
            self.engines = tuple(name for name in self.engines if name in engines)
            yield result


_started = threading.local()  # engines are not to be shared between a cluster worker's threads


def _work_in_worker[T, R](
    config: WorkerConfig, work: Callable[[Ensemble, T], R], task: T
) -> tuple[R, tuple[str, ...], list[str]]:
    if getattr(_started, "config", None) != config:
        pack = Pack.open(config.pack) if config.pack else packs.built_in()
        if pack.label != config.label:
            raise VereditoError(f"A worker has the pack {pack.label}, and not {config.label}.")
        _started.ensemble = _start(pack, config, Monitor())
        _started.config = config
    ensemble = _started.ensemble
    return work(ensemble, task), ensemble.engines, ensemble.notices
