import hashlib

import pytest

from annotator.errors import VereditoError
from annotator.store.repositories.search import Source
from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Cancelled, Monitor
from annotator.workflow.review import precedents
from annotator.workflow.training import bertimbau
from annotator.workflow.training.treebank import Treebank
from tests import toy

QUICK = {
    "epochs": "1",
    "least_updates": "60",
    "batch_words": "120",
    "learning_rate": "0.006",
    "size": "32",
}
OPTIONS = {
    "lff": QUICK,
    "distilled": QUICK,
    "bert-bilstm": QUICK,
    "bertimbau": QUICK | {"least_updates": "300"},
    "udpipe": {"iterations": "1"},
}


@pytest.fixture
def files():
    """Each word has one tag, since the tiny encoder knows nothing of context."""
    blocks = toy.conllu(200).replace("SCONJ", "PRON").replace("ADP", "DET").encode().split(b"\n\n")
    return {"/train": b"\n\n".join(blocks[:160]), "/dev": b"\n\n".join(blocks[160:])}


@pytest.fixture
def request_(serve, files, encoder):
    def pinned(name):
        return name, hashlib.sha1(
            b"blob %d\0%s" % (len(files[f"/{name}"]), files[f"/{name}"])
        ).hexdigest()

    address = serve(
        lambda method, path, body: (200, {}, files[path]) if path in files else (404, {}, b"")
    )
    treebank = Treebank(address, pinned("train"), pinned("dev"))
    return bertimbau.Request(encoder=str(encoder), treebank=treebank, options=OPTIONS)


def contents(home):
    return [
        path for path in home.rglob("*") if path.is_file() and path.suffix != ".onnx"
    ]  # a cache


def test_a_sound_pack_becomes_the_default(request_, monitor):
    outcome = bertimbau.set_up(request_, monitor)
    assert outcome.rejection is None
    assert packs.open_pack(None, monitor).folder == outcome.pack.folder
    assert {"markov", "udpipe", "lff", "bertimbau"} <= set(outcome.pack.manifest.engines)
    assert not bertimbau.staging_dir().exists()


def test_a_pack_that_scores_badly_does_not(encoder, tmp_path, monitor):
    lines = toy.conllu(120).split("\n")
    noisy = [
        line.replace("NOUN", "ADJ") if number % 3 == 0 else line
        for number, line in enumerate(lines)
    ]
    gold = toy.write(tmp_path / "own.conllu", "\n".join(noisy))
    outcome = bertimbau.set_up(bertimbau.Request(gold, str(encoder), options=OPTIONS), monitor)
    assert "of its dev set right" in outcome.rejection
    assert preferences.get("default-pack") is None


def test_a_pack_whose_encoder_is_no_use_does_not(encoder, gold, monitor):
    outcome = bertimbau.set_up(bertimbau.Request(gold, str(encoder), options=OPTIONS), monitor)
    assert "the encoder is at fault" in outcome.rejection


@pytest.mark.parametrize(
    ("fault", "message"), [("damaged", "checksum"), ("gone", "could not be downloaded")]
)
def test_a_failed_download_leaves_everything_as_it_was(
    request_, files, home, monitor, fault, message
):
    files["/dev"] = files["/dev"][:-40]
    if fault == "gone":
        del files["/dev"]
    with pytest.raises(VereditoError, match=message):
        bertimbau.set_up(request_, monitor)
    assert contents(home) == []


def test_a_cancelled_set_up_leaves_everything_as_it_was(request_, home):
    class Impatient(Monitor):
        def progress(self, stage, done):
            if stage == "Training" and done > 0.2:
                raise Cancelled

    with pytest.raises(Cancelled):
        bertimbau.set_up(request_, Impatient())
    assert contents(home) == []


def test_porttinari_becomes_a_reference_and_is_downloaded_once(
    request_, files, review_of, tmp_path, monitor
):
    review = review_of(toy.write(tmp_path / "a.conllu", toy.plain("a casa")))
    precedents.add_porttinari(review.project.path, request_.treebank, monitor)
    files.clear()
    precedents.add_porttinari(review.project.path, request_.treebank, monitor)
    assert len(review.project.documents.all(reference=True)) == 2
    *_, found = precedents.precedents(review.project, toy.stored_words(review)[1], {})
    assert list(found.tallies) == [Source.REFERENCE]
    assert list(found.tallies[Source.REFERENCE]) == ["NOUN"]
