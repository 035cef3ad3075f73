"""Damaged projects and their backups; damaged packs and downloads."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from annotator.errors import DamagedProject, FileError
from annotator.store.project import Project
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import backups, locks
from annotator.workflow.project.export import export
from annotator.workflow.project.merge import restoring
from annotator.workflow.project.opening import open_paths
from tests import toy


def overwrite(path, table):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, [table]).fetchone()
    with path.open("r+b") as stream:
        stream.seek((page - 1) * size)
        stream.write(b"\xaa" * size)


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:50_000]),
    "beheaded": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "a table overwritten": lambda path: overwrite(path, "documents"),
}


@pytest.fixture
def backed_up(worked, monitor):
    backups.back_up(worked.project.path, monitor)
    return worked


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_project_is_named_and_restored(backed_up, source, veredito, review_of, damage):
    path = backed_up.project.path
    backed_up.close()
    damage(path)
    ruin = path.read_bytes()
    with pytest.raises(DamagedProject):
        open_paths([source], Monitor())
    refused = veredito("export", path, "-o", source.with_name("out"))
    assert refused.returncode == 1 and "10 decisions" in refused.stderr
    assert f'veredito restore "{path}"' in refused.stderr and path.read_bytes() == ruin
    assert "is restored" in veredito("restore", path).stdout
    assert [word.tag for word in toy.stored_words(review_of(source))[:10]] == ["PART"] * 10
    assert [kept.read_bytes() for kept in path.parent.glob("*.replaced-*")] == [ruin]


def test_decisions_made_after_the_backup_are_read_back(backed_up, source, review_of, monitor):
    toy.decide(backed_up, 10, "X")
    toy.decide(backed_up, 11, "X")
    backed_up.undo()
    backed_up.close()
    overwrite(backed_up.project.path, "words")
    assert "3 decisions more" in restoring.restore(backed_up.project.path, monitor)
    chosen = [word.upos.chosen for word in toy.stored_words(review_of(source))]
    assert chosen[9:12] == ["PART", "X", None]


def test_a_changed_letter_is_never_exported_or_backed_up(backed_up, source, monitor):
    path = backed_up.project.path
    toy.decide(backed_up, 10, "X")
    backed_up.close()
    path.write_bytes(path.read_bytes().replace(b"# sent_id = s200\n", b"# sent_id = s2x0\n"))
    with pytest.raises(DamagedProject):
        export(path, None, source, monitor)
    with pytest.raises(DamagedProject) as caught:
        backups.back_up(path, monitor)
    assert caught.value.path == path
    assert [backup.path for backup in backups.listed(path)] == [*backups.folder_of(path).iterdir()]
    assert [backup.decisions for backup in backups.listed(path)] == [10]


def test_a_damaged_backup_is_passed_over(backed_up, monitor):
    path = backed_up.project.path
    toy.decide(backed_up, 10, "X")
    backups.back_up(path, monitor)
    backed_up.close()
    for ruined in (path, backups.listed(path)[0].path):
        DAMAGE["truncated"](ruined)
    assert "10 decisions is restored" in restoring.restore(path, monitor)


def test_with_no_backup_nothing_is_touched(worked, monitor):
    before = worked.project.path.read_bytes()
    with pytest.raises(FileError, match="no usable backup"):
        restoring.restore(worked.project.path, monitor)
    assert worked.project.path.read_bytes() == before


def test_backups_rotate_and_only_new_work_makes_one(worked, monitor, monkeypatch):
    class Calendar(datetime):
        @classmethod
        def now(cls):
            return datetime(2030, 1, 1) + timedelta(hours=8 * turn)

    monkeypatch.setattr(backups, "datetime", Calendar)
    for turn in range(18):
        toy.decide(worked, 10 + turn, "X")
        for _ in range(2):
            backups.back_up(worked.project.path, monitor)
    kept = [(b.made.day, b.made.hour) for b in backups.listed(worked.project.path)]
    assert kept == [(6, 16), (6, 8), (5, 16), (4, 16), (3, 16)]


def test_a_backup_holds_no_decision_up(worked, monkeypatch):
    class Busy(Monitor):
        def progress(self, stage, done):
            toy.decide(worked, 20, "X")

    monkeypatch.setattr("annotator.store.database._BACKUP_PAGES", 10)
    backups.back_up(worked.project.path, Busy())
    assert worked.project.log.count() > 12 and backups.is_due(worked.project)
    assert not list(backups.folder_of(worked.project.path).iterdir())


def test_a_project_is_backed_up_by_one_process_at_a_time(worked, monitor):
    with locks.exclusive(backups.folder_of(worked.project.path)):
        backups.back_up(worked.project.path, monitor)
    assert backups.is_due(worked.project)


def test_an_open_project_is_not_restored_over(backed_up, monitor):
    with locks.exclusive(backed_up.project.path), pytest.raises(FileError, match="another window"):
        restoring.restore(backed_up.project.path, monitor)


def test_a_newer_project_is_left_alone(backed_up, source):
    path = backed_up.project.path
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(FileError, match="needs a newer version") as caught:
        open_paths([source], Monitor())
    assert path.read_bytes() == before and not isinstance(caught.value, DamagedProject)


def test_each_truncated_file_of_a_pack_is_named(toy_pack, source, tmp_path, veredito):
    parts = [path for path in toy_pack.folder.rglob("*") if path.is_file()]
    unused = ("tokenizer", "lexicon.json", "morphology.json")  # by this command
    for number, part in enumerate(path.relative_to(toy_pack.folder) for path in parts):
        if part.parts[0] not in unused:
            pack = shutil.copytree(toy_pack.folder, tmp_path / str(number))
            (pack / part).write_bytes((pack / part).read_bytes()[:100])
            done = veredito("annotate", source, "-o", pack / "out", "--pack", pack)
            assert f"{pack / part}: " in done.stderr and "damaged" in done.stderr
            others_vote = len(part.parts) > 1
            assert (pack / "out").exists() == (done.returncode == 0) == others_vote


def test_a_missing_column_is_damage(worked):
    with closing(sqlite3.connect(worked.project.path)) as connection:
        connection.execute("ALTER TABLE decisions DROP COLUMN note")
    with pytest.raises(DamagedProject):
        Project(worked.project.path)
