import json
import shutil

import numpy as np
import pytest

import resources
from engines.errors import EngineError
from engines.packs.pack import Pack
from engines.runtime import Runtime, RuntimeConfig, Server
from engines.voting.ensemble import Ensemble
from engines.voting.prediction import Query
from tests import servers, toy

SENTENCES = [Query(example.forms, example.tags) for example in toy.examples(20, seed=5)]


@pytest.fixture
def copy(toy_pack, tmp_path):
    return shutil.copytree(toy_pack.folder, tmp_path / "pack")


def start(pack, engines=None, runtime=None):
    notices = []
    return Ensemble(
        pack, engines, runtime or Runtime(), notices.append, lambda encoder: None
    ), notices


def test_the_tag_set_and_ambiguous_words_come_from_the_data(toy_pack):
    assert toy_pack.manifest.ambiguous == ("a", "que", "se")
    assert set(toy_pack.manifest.tags) == {"DET", "NOUN", "VERB", "PUNCT", "PRON", "SCONJ", "ADP"}


def test_a_damaged_engine_is_reported_and_the_vote_is_that_of_the_others(copy):
    model = copy / "crf" / "model.crfsuite"
    model.write_bytes(model.read_bytes()[:100])
    ensemble, notices = start(Pack.open(copy))
    assert ensemble.engines == ("markov", "frequency")
    assert "crf cannot run" in notices[0] and "damaged" in notices[0]
    chosen, _ = start(Pack.open(copy), ["markov", "frequency"])
    assert np.array_equal(
        ensemble.predict_batch(SENTENCES).combined, chosen.predict_batch(SENTENCES).combined
    )
    with pytest.raises(EngineError, match="None of the pack's engines"):
        start(Pack.open(copy), ["crf"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 99}, "newer version"),
        ({"tags": ["A\tB"]}, "damaged"),
        ({"engines": {"os:system": {}}}, "no engine is called"),
    ],
)
def test_a_manifest_that_cannot_be_trusted_is_refused(copy, change, message):
    manifest = copy / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | change))
    with pytest.raises(EngineError, match=message):
        Pack.open(copy)


def test_a_server_votes_only_when_named_and_may_fail_in_mid_run(toy_pack, serve):
    server = servers.UDPipe2(toy.examples(50))
    assert "udpipe2" not in start(toy_pack)[0].engines
    ensemble, notices = start(
        toy_pack, runtime=Runtime(RuntimeConfig(server=Server(serve(server))))
    )
    server.break_after = 1
    assert "udpipe2" in ensemble.predict_batch(SENTENCES).engines
    assert "udpipe2" not in ensemble.predict_batch(SENTENCES).engines
    assert "udpipe2 cannot run" in notices[-1]


def test_the_built_in_pack_is_small_pinned_and_credited():
    manifest = Pack.open(resources.PORTUGUESE_PACK).manifest
    assert sum(p.stat().st_size for p in resources.PORTUGUESE_PACK.rglob("*")) < 45e6
    assert len(manifest.engines["bert-bilstm"].encoder.revision) == 40
    assert "Porttinari" in manifest.provenance["credit"]
    assert {"que", "a", "se", "como"} <= set(manifest.ambiguous)
