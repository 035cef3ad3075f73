"""A project holds the files of its own folder. Likeness may offer, and never acts."""

import shutil

import pytest

from tests import toy
from tests.script import PROJECT, add_comment, row, set_cell, tagged


def corpus(path, seed, count=50, tags=True):
    return toy.write(path, toy.conllu(count, seed, tags))


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_a_folder_of_merged_projects_can_be_renamed_or_copied(script, tmp_path, move):
    root = tmp_path / "corpus"
    for name, seed in (("dev/a.conllu", 1), ("train/b.conllu", 2)):
        source = corpus(root / name, seed)
        script.tag(script.open(source), source.name, [1, 2])
    script.tag(script.open(root), "train/b.conllu", range(3, 51))
    assert [path.parent for path in root.rglob(PROJECT)] == [root]
    moved = tmp_path / "moved"
    move(root, moved)
    for opened in (moved, moved / "train" / "b.conllu", moved / "dev"):
        assert script.open(opened) == moved / PROJECT
        assert script.status(moved / PROJECT) == {"dev/a.conllu": 2, "train/b.conllu": 50}


def test_a_copy_of_a_folder_goes_its_own_way(script, tmp_path):
    project = script.open(corpus(tmp_path / "one" / "a.conllu", 1))
    before = project.read_bytes()
    copy = script.open(shutil.copytree(project.parent, tmp_path / "two"))
    script.tag(copy, "a.conllu", [1])
    assert copy != project and project.read_bytes() == before


@pytest.mark.parametrize("in_place", [True, False])
def test_a_copy_of_an_export_in_another_folder_is_independent(script, tmp_path, in_place):
    source = corpus(tmp_path / "one" / "a.conllu", 1)
    project = script.open(source)
    script.tag(project, "a.conllu", [1])
    exported = script.export(project, source if in_place else source.with_name("out.conllu"))
    before = project.read_bytes()
    other = corpus(tmp_path / "two" / "secret.conllu", 2)
    shutil.copy(exported, other.with_name("copy.conllu"))
    own = script.open(other.parent)
    assert "looks like" in script.messages and own == other.with_name(PROJECT)
    script.tag(own, "copy.conllu", [2, 3])
    assert script.status(own) == {"copy.conllu": 2, "secret.conllu": 0}
    assert project.read_bytes() == before


@pytest.mark.parametrize("opened", ["folder", "old name", "new name"])
def test_decisions_follow_a_renamed_file_whose_name_is_taken_again(script, tmp_path, opened):
    batch = corpus(tmp_path / "batch.conllu", 1, 8)
    project = script.open(batch)
    script.tag(project, "batch.conllu", [1, 2])
    done = batch.rename(tmp_path / "done.conllu")
    toy.write(batch, toy.plain("um lote novo", "com outras frases"))
    script.open({"folder": tmp_path, "old name": batch, "new name": done}[opened])
    decided = {name: count for name, count in script.status(project).items() if count}
    assert decided == {"done.conllu": 2}


def test_swapped_files_keep_their_decisions(script, tmp_path):
    a = corpus(tmp_path / "a.conllu", 1)
    b = corpus(tmp_path / "b.conllu", 2)
    project = script.open(tmp_path)
    script.tag(project, "a.conllu", [1, 2, 3])
    spare = a.rename(tmp_path / "spare")
    b.rename(a)
    spare.rename(b)
    assert script.status(project) == {"a.conllu": 0, "b.conllu": 3}


@pytest.mark.parametrize("accept", [True, False])
@pytest.mark.parametrize("what", ["export", "source"])
def test_a_file_that_was_edited_and_renamed_is_asked_about(
    script, tmp_path, review_of, what, accept
):
    source = corpus(tmp_path / "a.conllu", 1, 8, tags=False)
    project = script.open(source, "--pre-annotate")
    script.tag(project, "a.conllu", [1, 2])
    exported = script.export(project, tmp_path / "out.conllu" if what == "export" else source)
    set_cell(exported, 3, 2, 3, "PROPN")
    renamed = exported.rename(tmp_path / "final.conllu")
    for _ in range(2):  # the question stays until it is answered
        script.open(renamed)
        assert "final.conllu looks like a version of" in script.messages
        assert script.status(project)["final.conllu"] == 0
    script.open(renamed, "--carry-over" if accept else "--no-carry-over")
    script.open(renamed)
    assert "looks like" not in script.messages
    assert script.status(project)["final.conllu"] == 2 * accept
    own_tags = {word.file_upos for word in toy.stored_words(review_of(renamed))}
    assert (own_tags == {None, "PROPN"}) == accept


def test_a_file_that_was_moved_out_alone_is_asked_about(script, tmp_path):
    source = corpus(tmp_path / "one" / "a.conllu", 1, 8)
    project = script.open(source)
    script.tag(project, "a.conllu", [4])
    before = project.read_bytes()
    (tmp_path / "two").mkdir()
    moved = source.rename(tmp_path / "two" / "b.conllu")
    own = script.open(moved)
    assert script.status(own) == {"b.conllu": 0}
    script.open(moved, "--carry-over")
    assert tagged(script.export(own, moved)) == [4] and project.read_bytes() == before


def test_files_of_two_projects_open_in_their_own(script, tmp_path):
    files = [corpus(tmp_path / name / "a.conllu", seed) for seed, name in enumerate("xy")]
    printed = script.run("open", *files).splitlines()
    assert printed == [str(file.with_name(PROJECT)) for file in files]


@pytest.fixture
def text(script, tmp_path):
    return toy.write(tmp_path / "tx" / "a.txt", "A menina viu a csa. A porta abriu a mesa.\n")


@pytest.mark.parametrize("exported", [False, True])
def test_decisions_follow_a_typo_fixed_in_plain_text(script, text, exported):
    project = script.open(text, "--pre-annotate")
    script.tag(project, "a.conllu", [1, 2])
    if exported:
        script.export(project, text.with_suffix(".conllu"))
    toy.write(text, text.read_text("utf-8").replace("csa", "casa"))
    script.open(text)
    assert script.status(project) == {"a.conllu": 2}
    out = script.export(project, text.parents[1] / "out.conllu")
    assert tagged(out) == [1, 2] and row(out, 1, 5)[1:4:2] == ["casa", "NOUN"]


def test_a_split_text_that_was_edited_outside_is_not_overwritten(script, text):
    project = script.open(text)
    script.tag(project, "a.conllu", [2])
    add_comment(text.with_suffix(".conllu"))
    edited = text.with_suffix(".conllu").read_bytes()
    toy.write(text, text.read_text("utf-8").replace("csa", "casa"))
    script.open(text)
    assert text.with_suffix(".conllu").read_bytes() == edited
    assert script.status(project) == {"a-2.conllu": 1, "a.conllu": 1}


def test_a_text_added_to_an_opened_folder_is_opened(script, text):
    project = script.open(text.parent)
    toy.write(text.with_name("b.txt"), "A rua viu a ponte.\n")
    script.open(text.parent)
    assert script.status(project, "words") == {"a.conllu": 12, "b.conllu": 6}


def test_annotating_into_a_subfolder_can_be_repeated(script, text):
    for _ in range(2):
        script.run("annotate", text.parent, "-o", text.parent / "out")
    assert [path.name for path in (text.parent / "out").iterdir()] == ["a.conllu"]
