"""What each release stored opens whole. The sentences and labels are those of `tests/toy.py`."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from annotator.workflow import preferences
from annotator.workflow.project.export import export
from annotator.workflow.team import returning
from engines.packs.pack import Pack
from engines.runtime import Runtime, RuntimeConfig
from tests import toy
from tests.stored.make import PROBE

VERSIONS = sorted(Path(__file__).parent.glob("v*/"))
assert VERSIONS


@pytest.fixture(params=VERSIONS, ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    folder = shutil.copytree(request.param, tmp_path / "stored")
    monkeypatch.chdir(folder)
    preferences.put("reviewer", "lead")
    return folder


def test_the_project(stored, review_of, monitor):
    review = review_of(stored / "a.conllu", monitor=monitor)
    words = toy.stored_words(review)
    assert [word.upos.state for word in words[:7]] == [
        *("confirmed", "corrected", "skipped", "flagged", "corrected", "corrected", "unseen")
    ]
    assert review.project.log.in_force([4])[0].note == "dúvida" and not monitor.notices
    assert review.pack.manifest.name == "toy" and len(review.chooser.ballots(words[0])) == 8
    export(review.project.path, None, stored / "again.conllu", monitor)
    assert (stored / "again.conllu").read_bytes() == (stored / "a.reviewed.conllu").read_bytes()
    assert review_of(stored / "a.reviewed.conllu").opened == review.opened
    review.redo()
    assert toy.stored_words(review)[6].tag == "INTJ"


def test_the_packet(stored, review_of, monitor):
    packet = stored / "one.veredito-packet"
    project = stored / "review.veredito"
    assert review_of(packet).reviewer == "one"
    merged, refused = returning.merge(project, [packet], monitor)
    assert (merged[0], refused) == ("one: 1 new decision", [])
    assert review_of(project).project.words.get(4).tag == "PART"


def test_the_pack(stored, veredito):
    pack = Pack.open(stored / "pack")
    runtime = Runtime(RuntimeConfig("cpu", precision="full"))
    for engine, then in json.loads((stored / "predictions.json").read_bytes()).items():
        assert np.allclose(pack.load_engine(engine, runtime).predict(PROBE), then, atol=0.01)
    done = veredito("annotate", "a.conllu", "-o", "tagged", "--pack", "pack", "--retag")
    assert done.returncode == 0 and "cannot run" not in done.stderr
    assert toy.cells(stored / "tagged") == toy.cells(toy.write(stored / "gold", toy.conllu(12, 4)))
