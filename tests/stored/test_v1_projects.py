"""Projects that commit 8bafa50 made, against what it exported from them."""

import json
import re
import shutil
import sqlite3
import tarfile
from contextlib import closing
from pathlib import Path

import pytest

from annotator.store import migrations
from annotator.workflow import preferences
from annotator.workflow.project import access, backups
from tests import toy
from tests.script import PROJECT, add_comment, tagged

MADE_IN = "/corpora"


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement, values).fetchall()


@pytest.fixture
def root(tmp_path, monkeypatch):
    """The archive, as if it had been made in this folder."""
    with tarfile.open(Path(__file__).with_name("v1-projects.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="data")
    home = tmp_path / "home"
    monkeypatch.setenv("VEREDITO_HOME", str(home))
    for project in tmp_path.rglob("*.veredito"):
        for table, column in (
            ("documents", "path"),
            ("documents", "moved_to"),
            ("exports", "path"),
        ):
            statement = f"UPDATE {table} SET {column} = replace({column}, ?, ?)"
            sql(project, statement, MADE_IN, tmp_path.as_posix())
    for name in ("projects", "folders"):
        paths = [Path(p.replace(MADE_IN, tmp_path.as_posix())) for p in preferences.get(name)]
        preferences.put(name, list(map(str, paths)))
    next((home / "projects").iterdir()).rename(access.in_user_data(tmp_path / "locked"))
    next((home / "backups").iterdir()).rename(backups.folder_of(tmp_path / "rich" / PROJECT))
    return tmp_path


@pytest.fixture
def is_as_expected(root, script, review_of, tmp_path_factory):
    def check(project, name):
        expected = root / "expected" / name
        out = tmp_path_factory.mktemp("out")
        script.export(project, out)
        exported, wanted = (
            {path.name: path.read_text("utf-8") for path in folder.rglob("*.conllu")}
            for folder in (out, expected)
        )
        assert exported == wanted
        review = review_of(project)
        states = json.loads((expected / "states.json").read_bytes())
        for id_, document in review.documents.items():
            cells = [word.upos for word in toy.stored_words(review, id_)]
            then = states[document.path.name]
            assert [(c.state, c.vote_value) for c in cells] == [tuple(row[:2]) for row in then]
            assert [c.risk for c in cells] == pytest.approx([row[2] for row in then], abs=1e-4)
        return True

    return check


@pytest.mark.parametrize("opened", ["rich", "rich/review.veredito", "rich/sub/b.conllu"])
def test_a_project_opens_whole_and_its_original_is_kept(root, script, is_as_expected, opened):
    project = root / "rich" / PROJECT
    before = sql(project, "SELECT * FROM decisions")
    others = {path: path.read_bytes() for path in root.rglob("*.veredito*") if path.is_file()}
    del others[project]
    assert script.open(root / opened) == project and "reloaded" not in script.messages
    assert {path: path.read_bytes() for path in others} == others
    assert sql(f"{project}.v1.bak", "SELECT * FROM decisions") == before
    assert script.status(project, "unplaced") == {"a.conllu": 1, "sub/b.conllu": 0}
    assert is_as_expected(project, "rich")


def test_undo_and_redo_go_on_where_they_were(root, script):
    project = root / "rich" / PROJECT
    source = root / "rich" / "sub" / "b.conllu"
    script.run("redo", project)
    script.export(project, root / "rich")
    assert toy.cells(source)[0] == "NUM"
    while "nothing" not in script.run("undo", project, "--no-learning"):
        pass
    for name in ("one", "two"):
        while "nothing" not in script.run("undo", project, "--no-learning", "--as", name):
            pass
    add_comment(root / "rich" / "a.conllu")
    script.open(root / "rich")
    script.export(project, root / "rich")
    original = toy.conllu(20, 1).replace("se\tPRON", "se\tX").replace("\tNOUN\t", "\tNUM\t", 1)
    # The stored file is from before the toy language had verbs' lemmas and real heads.
    original = re.sub(r"\t(\w+)\t\w+\tVERB", r"\t\1\t\1\tVERB", toy.without(original, 6))
    written = toy.without((root / "rich" / "a.conllu").read_text("utf-8"), 6)
    assert ("# checked\n" + original).startswith(written)


def test_exported_guesses_do_not_become_the_files_tags(root, review_of):
    add_comment(root / "rich" / "sub" / "b.conllu")
    review = review_of(root / "rich" / "sub" / "b.conllu")
    assert {word.file_upos for word in toy.stored_words(review)} == {None}
    assert review_of(root / "rich" / "b.reviewed.conllu").opened == review.opened


@pytest.mark.parametrize("migrated", [False, True])
def test_packets_that_were_out_merge_and_are_not_altered(root, script, is_as_expected, migrated):
    packets = sorted((root / "mail").iterdir())
    if migrated:  # their annotators have upgraded too
        for packet in packets:
            script.open(packet)
    before = {path: path.read_bytes() for path in (root / "mail").iterdir()}
    script.run("merge", root / "rich" / PROJECT, *packets)
    assert script.run("merge", root / "rich" / PROJECT, *packets).count(": 0 new decisions") == 3
    assert {path: path.read_bytes() for path in (root / "mail").iterdir()} == before
    assert is_as_expected(root / "rich" / PROJECT, "merged")


def test_a_project_with_a_file_outside_its_folder(root, script, is_as_expected):
    assert is_as_expected(script.open(root / "main"), "joined")


@pytest.mark.parametrize("has_project", [True, False])
def test_work_that_went_on_in_another_folders_project_is_found(root, script, has_project):
    source = root / "annex" / "annex.conllu"
    before = (root / "main" / PROJECT).read_bytes()
    if not has_project:
        source.with_name(PROJECT).unlink()
    script.export(script.open(source), source)
    assert (tagged(source), tagged(source, "SYM", 3)) == ([1], [1])
    assert (root / "main" / PROJECT).read_bytes() == before


def test_projects_merge_when_the_folder_above_is_opened(root, script):
    corpus = root / "corpus"
    corpus.mkdir()
    for name in ("main", "annex"):
        shutil.move(root / name, corpus)
    assert script.status(script.open(corpus)) == {"annex/annex.conllu": 2, "main/main.conllu": 2}


@pytest.mark.parametrize("still_read_only", [True, False])
def test_the_project_of_a_read_only_folder(
    root, script, is_as_expected, monkeypatch, still_read_only
):
    if still_read_only:
        monkeypatch.setattr(access, "is_writable", lambda path: path.parent != root / "locked")
    assert is_as_expected(script.open(root / "locked" / "a.conllu"), "locked")


def test_a_read_only_project_is_migrated_in_a_copy(root, script, is_as_expected, monkeypatch):
    monkeypatch.setattr(access, "is_writable", lambda path: path.parent != root / "rich")
    before = (root / "rich" / PROJECT).read_bytes()
    assert is_as_expected(script.open(root / "rich" / PROJECT), "rich")
    assert (root / "rich" / PROJECT).read_bytes() == before


def test_a_backup_and_a_copy_merge_without_repeating_a_decision(root, script, is_as_expected):
    project = root / "rich" / PROJECT
    copy = shutil.move(project, root / "rich" / "review (1).veredito")
    script.run("restore", project)
    script.run("merge", project, copy)
    assert ": 0 new decisions" in script.run("merge", project, copy)
    assert is_as_expected(project, "rich")


def test_a_failed_migration_changes_nothing(root, monkeypatch):
    def step(database):
        database.rows("DROP TABLE settings")
        raise RuntimeError

    project = root / "rich" / PROJECT
    before = project.read_bytes()
    monkeypatch.setitem(migrations.STEPS, 1, step)
    with pytest.raises(RuntimeError):
        access.connect(project)
    assert project.read_bytes() == before
