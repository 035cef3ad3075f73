"""A packet's decisions count as if the lead had made them in the project."""

import shutil

import pytest

from tests import toy
from tests.script import PROJECT, row, set_cell

ENGLISH = (
    "1\tIn\tin\tADP\t_\t_\t3\tcase\t_\t_\n"
    "2\ta\ta\tADP\t_\tForeign=Yes\t3\tdet\t_\t_\n"
    "3\tday\tday\tNOUN\t_\tNumber=Sing\t0\troot\t_\t_\n\n"
    "1\ta\ta\tDET\t_\tDefinite=Ind\t2\tdet\t_\t_\n"
    "2\tdog\tdog\tNOUN\t_\tNumber=Sing\t0\troot\t_\t_\n\n"
)


@pytest.mark.parametrize("blind", [(), ("--blind",)])
@pytest.mark.parametrize(
    ("text", "word", "tag", "expected"),
    [
        (ENGLISH, 2, "DET", ["a", "DET", "_", "Definite=Ind|Foreign=Yes"]),
        (toy.conllu(20), 1, "ADP", ["a", "ADP", "_", "_"]),
    ],
    ids=["English", "Portuguese"],
)
def test_lemma_and_features_follow_as_for_the_lead(
    script, tmp_path, text, word, tag, expected, blind
):
    source = toy.write(tmp_path / "corpus" / "a.conllu", text)
    project = script.open(source)
    script.decide(project, ("a.conllu", 1, word, "FLAG", ""))
    alone = shutil.copytree(source.parent, tmp_path / "alone") / PROJECT
    script.tag(alone, "a.conllu", [1], tag, word)
    script.run("hand-out", project, "-o", tmp_path, "--to", "one", *blind)
    script.tag(tmp_path / "one.veredito-packet", "a.conllu", [1], tag, word)
    script.run("merge", project, tmp_path / "one.veredito-packet")
    merged, own = (script.export(p, p.with_name("a.conllu")) for p in (project, alone))
    assert merged.read_bytes() == own.read_bytes() and row(merged, 1, word)[2:6] == expected


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(5))


@pytest.fixture
def packets(script, source, tmp_path):
    project = script.open(source, "--pre-annotate")
    script.decide(project, *(("a.conllu", n, 2, "FLAG", "") for n in (1, 2)))
    script.run(
        "hand-out", project, "-o", tmp_path, "--to", "one,two", "--overlap", "100", "--blind"
    )
    return [tmp_path / f"{name}.veredito-packet" for name in ("one", "two")]


def test_a_ruling_outlasts_a_packet_that_is_merged_after_it(script, source, packets):
    project = source.with_name(PROJECT)
    for packet, tag in zip(packets, ("ADJ", "ADV"), strict=True):
        script.tag(packet, "a.conllu", [1], tag)
    set_cell(source, 1, 2, 3, "PROPN")
    script.run("merge", project, packets[0])
    assert row(script.export(project, source), 1, 2)[3] == "PROPN"
    script.tag(project, "a.conllu", [1], "X")
    script.run("merge", project, packets[1])
    assert row(script.export(project, source), 1, 2)[3] == "X"
    assert script.status(project, "flagged") == {"a.conllu": 1}  # the second sentence's


def test_a_packet_is_not_voted_on(script, packets):
    before = packets[0].read_bytes()
    assert "is a packet" in script.fails("open", packets[0], "--pre-annotate")
    assert packets[0].read_bytes() == before
