"""The shortcut, several processes, a cluster and resuming all give the plain run's result."""

import json
import multiprocessing
import sys
import threading
import time

import pytest

from annotator.workflow.jobs import process_pool
from annotator.workflow.jobs.monitor import Cancelled, Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging import annotate, engine_pool
from annotator.workflow.training import train
from tests import toy


@pytest.fixture
def run(toy_pack, tmp_path):
    """Returns each output file's bytes, and the votes."""

    def run(source, name, monitor=None, pack=toy_pack, **choice):
        out = tmp_path / name
        votes = tmp_path / f"{name}.jsonl"
        request = annotate.Request([source], out, pack.folder, EngineChoice(**choice), votes=votes)
        run.outcome = annotate.annotate(request, monitor or Monitor())
        written = [path.read_bytes() for path in (sorted(out.iterdir()) if out.is_dir() else [out])]
        return written, [json.loads(line) for line in votes.read_bytes().splitlines()]

    return run


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    for number in range(8):
        toy.write(folder / f"{number}.conllu", toy.conllu(700, seed=number, tagged=False))
    return folder


def test_slow_engines_are_spared_only_where_nothing_is_in_doubt(run, gold, tmp_path, monkeypatch):
    options = {"udpipe": {"iterations": "1"}}
    request = train.Request(
        [gold], tmp_path / "pack", engines=("markov", "crf", "udpipe"), options=options
    )
    pack = train.train(request, Monitor())
    source = toy.write(
        tmp_path / "a.conllu", toy.plain("a casa se abriu .", "a/PRON casa se abriu .", "que se a")
    )
    assert not any("not_asked" in record for record in run(source, "small", pack=pack)[1])
    monkeypatch.setattr(engine_pool, "CASCADE_MIN_WORDS", 0)
    written, votes = run(source, "quick", pack=pack)
    spared = [(r["sentence"], r["word"]) for r in votes if r.get("not_asked") == ["udpipe"]]
    asked = [(r["sentence"], r["word"]) for r in votes if "udpipe" in r["votes"]]
    assert spared == [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (2, 3), (2, 4), (2, 5)]
    assert asked == [(2, 1), (2, 2), (3, 1), (3, 2), (3, 3)]
    assert written == run(source, "exact", pack=pack, exact=True)[0]


def test_several_processes(run, large, monkeypatch):
    class Counting(Monitor):
        most = 0

        def progress(self, stage, done):
            self.most = max(self.most, len(multiprocessing.active_children()))

    alone = run(large, "alone")
    monitor = Counting()
    monkeypatch.setitem(engine_pool._WORDS_PER_PROCESS, "light", 1_000)
    monkeypatch.setattr(process_pool, "cores", lambda: 2)
    assert run(large, "together", monitor) == alone
    assert monitor.most == 1 and not multiprocessing.active_children()


@pytest.mark.skipif(sys.platform == "win32", reason="does not end under Wine")
def test_a_cluster_that_loses_a_worker(run, large):
    from distributed import LocalCluster

    class Saboteur(Monitor):
        def progress(self, stage, done):
            if stage == "Tagging" and done > 0 and len(workers) == 2:
                workers.pop().kill()

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        workers = [nanny.process.process._process for nanny in cluster.workers.values()]
        spread = run(large, "spread", Saboteur(), cluster=cluster.scheduler_address)
    assert len(workers) == 1 and spread == run(large, "alone")


def test_a_stopped_run_resumes_but_redoes_what_has_changed(run, large, tmp_path):
    class Impatient(Monitor):
        def progress(self, stage, done):
            if stage == "Tagging" and done > 0.55:
                raise Cancelled

    with pytest.raises(Cancelled):
        run(large, "out", Impatient())
    assert len(list((tmp_path / "out").glob("*.conllu"))) == 4
    (tmp_path / "out" / "0.conllu").write_text("cut short")
    written, votes = run(large, "out")
    assert run.outcome.files == 5
    whole, all_votes = run(large, "whole")
    assert written == whole and [v["tag"] for v in votes] == [v["tag"] for v in all_votes]


def test_a_pool_ends_though_a_worker_is_killed_while_sending_its_result():
    def leave_early():
        for delay in (0.01, 0.03, 0.06):
            with process_pool.local(1) as pool:
                pool.submit(bytes, 1).result()
                for _ in range(3):
                    pool.submit(bytes, 40_000_000)
                time.sleep(delay)

    thread = threading.Thread(target=leave_early, daemon=True)
    thread.start()
    thread.join(20)
    assert not thread.is_alive()
