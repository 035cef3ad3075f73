"""Backups, conflicted copies and inner projects are all logs, and are merged as such."""

import shutil

import pytest

from annotator.workflow.project import backups
from tests import toy
from tests.script import PROJECT, tagged


@pytest.fixture
def source(tmp_path):
    return toy.write(tmp_path / "corpus" / "a.conllu", toy.conllu(20, seed=5))


@pytest.fixture
def project(script, source):
    project = script.open(source, "--pre-annotate")
    script.tag(project, "a.conllu", [1, 2, 3])
    return project


def hand_out(script, project, folder):
    """Return a packet with the first sentence's first word, and a tag chosen for it there."""
    script.decide(project, ("a.conllu", 9, 1, "FLAG", ""))
    script.run("hand-out", project, "-o", folder, "--to", "one")
    packet = folder / "one.veredito-packet"
    script.tag(packet, "a.conllu", [9], "SYM", word=1)
    return packet


def test_a_deleted_projects_backup_is_offered_and_outlives_later_work(script, project, source):
    project.unlink()
    for sentence in range(10, 20):
        script.open(source)
        assert "backup of" in script.messages and "3 decisions" in script.messages
        script.tag(project, "a.conllu", [sentence])
    script.run("restore", project)
    assert tagged(script.export(project, source)) == [1, 2, 3, *range(10, 20)]
    script.open(source)
    assert "backup of" not in script.messages


def test_a_deleted_project_comes_back_whole(script, project, source):
    project.unlink()
    script.run("restore", project)
    assert tagged(script.export(project, source)) == [1, 2, 3]


def test_a_restore_keeps_each_files_decisions_on_its_own_words(script, project, source, tmp_path):
    project.unlink()
    script.open(toy.write(source.with_name("b.conllu"), toy.conllu(20, seed=6)))
    script.tag(project, "b.conllu", [7], "SYM")
    script.run("restore", project)
    out = script.export(project, tmp_path / "out")
    found = {(f, tag): tagged(out / f"{f}.conllu", tag) for f in "ab" for tag in ("X", "SYM")}
    assert found == {("a", "X"): [1, 2, 3], ("a", "SYM"): [], ("b", "X"): [], ("b", "SYM"): [7]}


@pytest.mark.parametrize("fate", ["sound", "damaged"])
def test_a_restore_keeps_files_and_packets_from_after_the_backup(
    script, project, source, tmp_path, monkeypatch, fate
):
    monkeypatch.setattr(backups, "is_due", lambda project: False)
    script.open(toy.write(source.with_name("b.conllu"), toy.conllu(20, seed=6)))
    script.tag(project, "b.conllu", [7])
    packet = hand_out(script, project, tmp_path / "mail")
    if fate == "damaged":
        project.write_bytes(project.read_bytes().replace(b"sent_id = s20\n", b"sent_id = x20\n"))
    script.run("restore", project)
    assert "one: 1 new decision" in script.run("merge", project, packet)
    assert script.status(project) == {"a.conllu": 4, "b.conllu": 1}


def test_a_packet_merges_into_a_backup_from_before_it_was_handed_out(
    script, project, source, tmp_path, monkeypatch
):
    monkeypatch.setattr(backups, "is_due", lambda project: False)
    packet = hand_out(script, project, tmp_path / "mail")
    project.unlink()
    script.run("restore", project)
    script.run("merge", project, packet)
    assert tagged(script.export(project, source), "SYM", word=1) == [9]


def test_packets_of_inner_projects_merge_into_the_outer_one(script, tmp_path):
    packets = []
    for seed, name in enumerate(("dev", "train")):
        source = toy.write(tmp_path / "corpus" / name / "a.conllu", toy.conllu(10, seed))
        packets.append(hand_out(script, script.open(source), tmp_path / name))
    outer = script.open(tmp_path / "corpus")
    script.run("merge", outer, *packets)
    assert script.status(outer) == {"dev/a.conllu": 1, "train/a.conllu": 1}
    abandoned = tmp_path / "corpus" / "dev" / PROJECT
    assert "was merged into" in script.fails("merge", abandoned, packets[0])


def test_a_conflicted_copy_is_pointed_out_and_merged_once(script, project, source, tmp_path):
    laptop = shutil.copytree(source.parent, tmp_path / "laptop") / PROJECT
    script.tag(laptop, "a.conllu", [4, 5], reviewer="one")
    script.tag(laptop, "a.conllu", [6], "SYM", reviewer="one")
    script.run("undo", laptop)
    script.tag(project, "a.conllu", [6, 7], reviewer="two")
    copy = shutil.copy(laptop, project.with_name("review (conflicted copy).veredito"))
    before = copy.read_bytes()
    assert script.open(source) == project and "conflicted copy of this project" in script.messages
    assert "1 conflict" in script.run("merge", project, copy)
    assert "0 new decisions" in script.run("merge", project, copy)
    assert tagged(script.export(project, source)) == [4, 5, 7] and copy.read_bytes() == before


def test_an_unrelated_project_is_not_merged(script, project, tmp_path):
    other = script.open(toy.write(tmp_path / "other" / "a.conllu", toy.conllu(20, seed=5)))
    assert "not a copy of this one" in script.fails("merge", project, other)


def test_a_restore_does_not_revive_a_cancelled_redo(script, project, source):
    script.run("undo", project)
    script.tag(project, "a.conllu", [8])
    project.unlink()
    script.run("restore", project)
    assert "nothing to redo" in script.run("redo", project)
    assert tagged(script.export(project, source)) == [8]
