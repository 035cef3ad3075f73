import json
import shutil

import pytest

from engines.packs.pack import Pack
from tests import servers, toy


def test_too_little_data_is_refused_with_the_reason(veredito, tmp_path):
    gold = toy.write(tmp_path / "g.conllu", toy.conllu(3) + toy.conllu(50, tagged=False))
    result = veredito("train", gold, "-o", tmp_path / "pack")
    assert (
        result.returncode == 1
        and "too small" in result.stderr
        and "50 sentences with untagged" in result.stderr
    )
    assert list(tmp_path.iterdir()) == [gold]


def test_a_pack_replaces_only_a_pack_and_only_when_asked(veredito, gold, tmp_path):
    line = ("train", gold, "-o", tmp_path / "pack", "--engines", "markov")
    assert [veredito(*line, *more).returncode for more in ((), (), ("--replace",))] == [0, 1, 0]
    assert veredito(*line[:3], tmp_path, "--engines", "markov", "--replace").returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["pack"]


def test_another_language_gets_its_own_tags_words_and_a_multilingual_encoder(veredito, tmp_path):
    texts = [f"kitab{n}/N bu/{'D' if n % 2 else 'P'} " + "oqudi/V yaxshi/A " * 3 for n in range(30)]
    gold = toy.write(tmp_path / "g.conllu", toy.plain(*map(str.strip, texts)))
    result = veredito("train", gold, "-o", tmp_path / "a", "--engines", "bertimbau")
    assert result.returncode == 1 and "xlm-roberta-base could not be downloaded" in result.stderr
    assert "held out" in veredito("train", gold, "-o", tmp_path / "b", "--engines", "markov").stderr
    manifest = Pack.open(tmp_path / "b").manifest
    assert (manifest.language, manifest.ambiguous, set(manifest.tags)) == (
        None,
        ("bu",),
        set("NDPVA"),
    )


def test_portuguese_gets_bertimbau(veredito, gold, tmp_path):
    result = veredito("train", gold, "-o", tmp_path / "a", "--engines", "bertimbau")
    assert "neuralmind/bert-base-portuguese-cased" in result.stderr


def test_an_encoder_is_pinned_fetched_on_first_use_and_done_without_offline(
    command, serve, encoder, gold, tmp_path
):
    hub = servers.Hub(encoder)
    pack = tmp_path / "pack"
    cache = tmp_path / "cache"
    where = {"HF_ENDPOINT": serve(hub), "HF_HUB_OFFLINE": "0", "HF_HUB_CACHE": str(cache)}
    quick = ("--set", "bertimbau.epochs=1", "--set", "bertimbau.least_updates=5", "--device", "cpu")
    trained = command(
        "train",
        gold,
        "-o",
        pack,
        "--engines",
        "markov,bertimbau",
        "--encoder",
        "toy/encoder",
        *quick,
        **where,
    )
    assert trained.returncode == 0, trained.stderr
    assert Pack.open(pack).manifest.engines["bertimbau"].encoder.revision == servers.REVISION
    shutil.rmtree(cache)
    line = ("annotate", gold, "-o", tmp_path / "out", "--pack", pack, "--device", "cpu")
    hub.is_up = False
    offline = command(*line, **where).stderr
    assert "bertimbau cannot run" in offline and "Voted: markov on" in offline
    hub.is_up = True
    online = command(*line, **where).stderr
    assert "Downloading toy/encoder (0 MB)" in online and "Voted: markov, encoder on" in online
    assert sorted(hub.downloads) == sorted([*hub.files] * 2)


def test_a_pack_keeps_no_servers_address(veredito, serve, gold, tmp_path):
    server = servers.UDPipe2(toy.examples(250))
    url = serve(server)
    pack = tmp_path / "pack"
    assert (
        veredito(
            *("train", gold, "-o", pack, "--engines", "markov,udpipe2"),
            *("--server", url, "--language", "pt"),
        ).returncode
        == 0
    )
    assert not any(b"127.0.0.1" in path.read_bytes() for path in pack.rglob("*.json"))
    server.requests.clear()
    line = ("annotate", gold, "-o", tmp_path / "out", "--pack", pack)
    assert "Voted: markov on" in veredito(*line).stderr and not server.requests
    told = veredito(*line, "--server", url).stderr
    assert "Voted: markov, udpipe2 on" in told and "UDPipe 2 answers with toy" in told
    assert {request["model"] for request in server.requests} == {"pt"}


def test_the_reports_figures(veredito, toy_pack, tmp_path):
    """The engines get this sentence right; the gold has one wrong tag in five, and one missing."""
    gold = toy.write(
        tmp_path / "g.conllu", toy.plain("a/DET xícara/NOUN se/SCONJ viu/VERB ./PUNCT", "a")
    )
    report = json.loads(veredito("evaluate", gold, "--pack", toy_pack.folder, "--json").stdout)
    assert report["words"] == {"ambiguous": 2, "all": 5, "unseen": 1}
    assert report["accuracy"]["vote"] == {"ambiguous": 0.5, "all": 0.8, "unseen": 1}
    assert report["accuracy"]["frequency"]["unseen"] == 0
    assert report["f1"]["vote"]["all"] == pytest.approx({"weighted": 0.8, "macro": 4 / 6})
    assert report["worst_words"] == [
        {"word": "se", "errors": 1, "count": 1, "gold": "SCONJ", "vote": "PRON"}
    ]
    assert (
        report["error_overlap"]["all"]["all_wrong"] == report["calibration"]["all"]["errors"] == 1
    )
    assert report["warnings"] == []
    words = toy.write(tmp_path / "words.txt", "\ufeffVIU\r\n")
    narrowed = json.loads(
        veredito("evaluate", gold, "--pack", toy_pack.folder, "--json", "--words", words).stdout
    )
    assert narrowed["accuracy"]["vote"]["ambiguous"] == 1


def test_evaluating_on_the_training_data_says_so(veredito, toy_pack, gold):
    printed = veredito("evaluate", gold, "--pack", toy_pack.folder).stdout
    assert "overlaps the pack's training data" in printed and "Confusion" in printed


def test_audit_lists_the_slip_first(veredito, tmp_path):
    text = toy.conllu(100).replace("\tNOUN\t", "\tVERB\t", 1)
    source = toy.write(tmp_path / "a.conllu", text)
    lines = veredito("audit", source, "--engines", "markov,crf").stdout.splitlines()
    place, _, tag, vote, _ = lines[1].split("\t")
    assert (place, tag, vote) == (f"{source}:4", "VERB", "NOUN")


@pytest.mark.parametrize("option", ["--dev", "--unlabelled"])
def test_replacing_a_pack_deletes_no_input(veredito, gold, tmp_path, option):
    line = ("train", gold, "-o", tmp_path / "pack", "--engines", "markov")
    veredito(*line)
    inside = toy.write(tmp_path / "pack" / "mine.conllu", toy.conllu(20, seed=9))
    done = veredito(*line, "--replace", option, inside)
    assert done.returncode == 1 and "mine.conllu" in done.stderr and inside.is_file()
