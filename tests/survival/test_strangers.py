"""A pack, packet or project from a stranger runs no code and reaches no other file or host."""

import hashlib
import json
import pickle
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import torch

from annotator.errors import FileError
from annotator.store.repositories.queue import QueueFilter
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project.export import export
from annotator.workflow.team import packets, returning
from annotator.workflow.training import train
from engines.neural.encoder import Encoder
from engines.packs.hub import EncoderSource
from tests import toy


class Trap:
    """Makes a file if it is ever unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.fixture
def sprung(tmp_path):
    return tmp_path / "sprung"


@pytest.fixture(scope="module")
def tuned_pack(tmp_path_factory, gold, encoder):
    request = train.Request(
        [gold],
        tmp_path_factory.mktemp("tuned") / "pack",
        engines=("markov", "bertimbau"),
        encoder=str(encoder),
        options={"bertimbau": {"encoder": "tuned", "least_updates": "1", "epochs": "1"}},
    )
    return train.train(request, Monitor())


@pytest.fixture
def pack(tuned_pack, tmp_path):
    return shutil.copytree(tuned_pack.folder, tmp_path / "pack")


@pytest.fixture
def annotate(veredito, pack, source):
    """After the stranger has put the checksums right."""

    def run(change=lambda manifest: None):
        manifest = json.loads((pack / "manifest.json").read_bytes())
        files = (path for path in pack.rglob("*") if path.is_file())
        manifest["checksums"] = {
            path.relative_to(pack).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in files
        }
        change(manifest)
        (pack / "manifest.json").write_text(json.dumps(manifest))
        return veredito("annotate", source, "-o", source.with_name("out"), "--pack", pack)

    return run


def edit_json(path, **entries):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | entries))


def test_the_trap_works(sprung):
    pickle.loads(pickle.dumps(Trap(sprung)))
    assert sprung.exists()


def test_pickled_arrays(pack, annotate, sprung):
    np.savez(pack / "held-out.npz", gold=np.array([Trap(sprung)]))
    assert "held-out.npz: missing or damaged" in annotate().stderr and not sprung.exists()


def test_pickled_weights(pack, annotate, sprung):
    folder = pack / "bertimbau" / "encoder"
    (folder / "model.safetensors").unlink()
    torch.save({"weight": Trap(sprung)}, folder / "pytorch_model.bin")
    assert "bertimbau cannot run" in annotate().stderr and not sprung.exists()


def test_an_encoder_that_names_code(pack, annotate, sprung):
    folder = pack / "bertimbau" / "encoder"
    (folder / "own.py").write_text(f"open({str(sprung)!r}, 'w').close()\nclass Own: ...")
    edit_json(
        folder / "config.json",
        auto_map={"AutoModel": "own.Own", "AutoConfig": "own.Own"},
        _attn_implementation_internal="stranger/kernel",
        attn_implementation="stranger/kernel",
    )
    assert "Voted: markov, encoder" in annotate().stderr and not sprung.exists()
    config = Encoder(EncoderSource(str(folder)), {}).stack.pretrained.config
    assert "stranger" not in repr(vars(config))


@pytest.mark.parametrize(
    "change",
    [
        lambda m: m["checksums"].update({"markov/../../outside": ""}),
        lambda m: m["engines"]["markov"].update(
            encoder={"name": "a/b", "revision": "../..", "files": ["config.json"], "size": 1}
        ),
        lambda m: m["engines"]["markov"].update(
            encoder={"name": "a/b", "revision": "1" * 40, "files": ["../own.py"], "size": 1}
        ),
        lambda m: m.update(tags=["DET", "X\t_\n"]),
        lambda m: m.update(provenance=[]),
    ],
)
def test_a_manifest_that_leads_outside(annotate, source, change):
    assert "manifest is damaged" in annotate(change).stderr
    assert not source.with_name("out").exists()


def test_a_pack_that_names_a_server(annotate, serve):
    requests = []
    url = serve(lambda *request: requests.append(request) or (500, {}, b""))

    def change(manifest):
        manifest["engines"]["udpipe2"] = manifest["engines"]["markov"] | {"server": url}
        manifest["provenance"]["server"] = {"url": url}

    assert annotate(change).returncode == 0 and not requests


@pytest.fixture
def packet(worked, tmp_path, monitor):
    worked.pick(20)
    worked.flag("")
    request = packets.HandOut(["one"], tmp_path / "mail", QueueFilter(states=["flagged"]))
    [path] = packets.hand_out(worked.project.path, request, monitor)
    return path


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


@pytest.fixture
def secret(tmp_path):
    return toy.write(tmp_path / "private" / "secret.conllu", toy.plain("segredo guardado"))


def test_a_packet_draws_on_no_file_and_writes_none(packet, secret, review_of, veredito):
    sql(packet, "UPDATE documents SET path = ?", str(secret))
    sql(packet, "INSERT INTO settings VALUES ('pack', ?)", json.dumps(str(secret.parent)))
    before = secret.read_bytes()
    review = review_of(packet)
    review.choose("X")
    assert review.pack and not review.pack_fault
    veredito("hand-out", packet, "-o", packet.parent / "on", "--to", "two")
    assert "is a packet" in veredito("export", packet, "-o", secret).stderr
    assert b"segredo" not in packet.read_bytes() and secret.read_bytes() == before


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TRIGGER own AFTER INSERT ON steps BEGIN DELETE FROM words; END",
        "DROP TABLE decisions",
        "DELETE FROM settings WHERE name = 'packet'",
    ],
)
def test_a_packet_that_was_tampered_with(packet, worked, review_of, monitor, statement):
    sql(packet, statement)
    with pytest.raises(FileError):
        review_of(packet)
    merged, refused = returning.merge(worked.project.path, [packet], monitor)
    assert not merged and str(packet) in refused[0]


def test_a_project_draws_only_on_its_own_folder(worked, secret, review_of, tmp_path, monitor):
    path = worked.project.path
    sql(path, "UPDATE documents SET path = ?", "../private/secret.conllu")
    path.with_name("a.conllu").unlink()
    review_of(path, monitor=monitor)
    assert "lies outside its folder" in monitor.notices[0]
    (tmp_path / "out").mkdir()
    assert export(path, None, tmp_path / "out", monitor).files == [tmp_path / "out" / secret.name]
    assert b"segredo" not in path.read_bytes()


def test_a_link_that_the_user_opened_is_followed(source, secret, review_of, monitor):
    link = source.with_name("link.conllu")
    link.symlink_to(secret)
    if not link.exists():
        pytest.skip("Wine makes no links")
    path = review_of(source.parent).project.path
    toy.write(secret, toy.plain("segredo bem guardado"))
    review_of(path, monitor=monitor)
    assert "reloaded: link.conllu" in monitor.notices[0]
