"""An engine that crashes, hangs or runs out of memory; Ctrl-C."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import groupby

import psutil
import pytest

from annotator.workflow import packs
from annotator.workflow.jobs import failures, worker
from annotator.workflow.jobs.worker import Worker
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.preannotate import store_votes
from engines.taggers.crf import Crf
from tests import toy
from tests.servers import Hub
from tests.survival import victims

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def heard(job):
    messages = []
    while not job.ended:
        messages += job.messages(timeout=1)
    job.stop()
    return messages


@pytest.mark.parametrize(
    ("error", "told"), [(MemoryError(), "memory ran out"), (IndexError("x"), "IndexError: x")]
)
def test_an_engine_that_fails_leaves_the_vote_to_the_others(
    veredito, default_pack, tmp_path, monkeypatch, error, told
):
    def fail(*_):
        raise error

    monkeypatch.setattr(Crf, "predict", fail)
    source = toy.write(tmp_path / "a.conllu", toy.conllu(5, tagged=False))
    done = veredito("annotate", source, "-o", source)
    assert f"crf cannot run: {told}" in done.stderr and "Voted: markov, frequency" in done.stderr
    assert done.returncode == 0 and "_" not in toy.cells(source)


def test_a_crash_in_native_code_is_reported_and_logged():
    [(kind, failure)] = heard(Worker(victims.crash))
    assert kind == "failed" and "an engine crashed, or memory ran out" in failure.text
    assert failure.details in failures.log_file().read_text("utf-8")


def test_an_unexpected_error_is_one_message_and_its_traceback_is_logged():
    [(kind, failure)] = heard(Worker(victims.blunder))
    assert kind == "failed" and "KeyError" in failure.text and "Traceback" not in failure.text
    assert str(failures.log_file()) in failure.text
    assert "in blunder" in failure.details in failures.log_file().read_text("utf-8")


def test_a_hang_is_pointed_out_and_can_be_cancelled(monkeypatch):
    job = Worker(victims.hang)
    assert next(job.messages(timeout=60))[0] == "progress"
    monkeypatch.setattr(worker, "SILENT_MINUTES", 0.001)
    kind, text = next(job.messages(timeout=0.2))
    assert kind == "notice" and "may be stuck" in text
    job.cancel()
    assert heard(job)[-1] == ("cancelled", None)


def interrupt(process):
    os.killpg(process.pid, signal.SIGINT)


def run_out_of_memory(process):
    """As the system ends the largest process."""
    max(process.children(), key=lambda child: child.memory_info().rss).kill()


@posix
@pytest.mark.parametrize(
    ("stop", "status", "told"),
    [
        (interrupt, 130, "Cancelled."),
        (psutil.Popen.terminate, 130, "Cancelled."),
        (psutil.Popen.kill, -9, ""),
        (run_out_of_memory, 1, "memory ran out"),
    ],
)
def test_a_command_stopped_in_mid_run(default_pack, tmp_path, all_gone, stop, status, told):
    source = toy.write(tmp_path / "a.conllu", toy.conllu(500, tagged=False) * 40)
    target = toy.write(tmp_path / "out" / "a.conllu", "earlier")
    line = [sys.executable, toy.ROOT / "main.py", "annotate", source, "-o", target]
    with psutil.Popen(line, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        next(said for said in process.stderr if "Tagging" in said)
        family = process.children(recursive=True)
        stop(process)
        rest = process.stderr.read()
        assert process.wait() == status
    assert told in rest and "Traceback" not in rest and all_gone(family)
    assert [path.read_text("utf-8") for path in target.parent.iterdir()] == ["earlier"]


def test_a_download_that_is_cut_short_is_not_used(command, serve, encoder, gold, tmp_path):
    hub = Hub(encoder)

    def flaky(method, path, body):
        status, headers, content = hub(method, path, body)
        cut = method == "GET" and path.endswith(".bin")
        return status, headers, content[:1000] if cut else content

    hub_at = {"HF_ENDPOINT": serve(flaky), "HF_HUB_OFFLINE": "0", "HF_HUB_CACHE": str(tmp_path)}
    line = ("train", gold, "-o", tmp_path / "pack", "--engines", "bertimbau")
    done = command(*line, "--encoder", "toy/encoder", **hub_at)
    assert done.returncode == 1 and "toy/encoder could not be downloaded" in done.stderr
    assert not (tmp_path / "pack").exists() and not list(tmp_path.rglob("*.bin"))


def test_an_encoder_that_is_truncated_on_disk_is_named(veredito, encoder, gold, tmp_path):
    weights = shutil.copytree(encoder, tmp_path / "encoder") / "pytorch_model.bin"
    weights.write_bytes(weights.read_bytes()[:5000])
    line = ("train", gold, "-o", tmp_path / "pack", "--engines", "bertimbau")
    done = veredito(*line, "--encoder", weights.parent)
    assert done.returncode == 1 and f"{weights.parent} cannot be loaded" in done.stderr


def test_votes_are_stored_under_the_engines_that_cast_them(review_of, tmp_path, monitor):
    """One of two processes loses an engine, so that batches alternate."""
    review = review_of(toy.write(tmp_path / "a.conllu", toy.conllu(1500, tagged=False)))
    project = review.project
    with engines_for(packs.pack_of(project), packs.EngineChoice(), 0, monitor) as pool:
        whole = pool.predict_batches

        def alternating(batches):
            for number, found in enumerate(whole(batches)):
                lost = replace(found, engines=found.engines[1:], ballots=found.ballots[:, 1:])
                yield lost if number % 2 else found

        pool.predict_batches = alternating
        store_votes(project, project.documents.all(), pool, "fitted", [], monitor)
    cast = [len(review.chooser.ballots(word)) for word in toy.stored_words(review)]
    assert [count for count, _ in groupby(cast)][:3] == [3, 2, 3]
