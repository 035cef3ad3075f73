import sqlite3
from contextlib import closing

import pytest

from annotator.errors import FileError
from annotator.store.project import Project


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "ação #1 100%.veredito"
    with Project(path, create=True) as project:
        project.update_settings(language="pt")
    return path


def test_creating_over_a_project_keeps_it(path):
    with Project(path, create=True) as project:
        assert project.settings().language == "pt"


@pytest.mark.parametrize("kind", ["text", "database"])
def test_another_file_is_never_made_a_project(tmp_path, kind):
    path = tmp_path / "other"
    path.write_text("years of work") if kind == "text" else sql(path, "CREATE TABLE mine (x)")
    before = path.read_bytes()
    with pytest.raises(FileError, match="not a Veredito project"):
        Project(path, create=True)
    assert path.read_bytes() == before


def test_a_missing_project_is_not_made_by_opening_it(tmp_path):
    with pytest.raises(FileError, match="no such project"):
        Project(tmp_path / "absent")
    assert not list(tmp_path.iterdir())


def test_a_newer_project_is_refused(path):
    sql(path, "PRAGMA user_version = 99")
    with pytest.raises(FileError, match="newer version"):
        Project(path)


def test_a_full_disk_is_named_and_saves_nothing(path):
    with Project(path) as project:
        with project.database.reading() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")
        with pytest.raises(FileError, match="disk is full"):
            project.update_settings(language="x" * 100_000)
        assert project.settings().language == "pt"
