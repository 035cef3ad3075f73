"""What the window does when things go wrong."""

import multiprocessing

import psutil
import pytest
from PySide6.QtWidgets import QApplication

from annotator.errors import FileError
from annotator.workflow import preferences
from annotator.workflow.jobs import failures
from annotator.workflow.project import backups
from annotator.workflow.project.export import export
from annotator.workflow.schedule import JobKind
from tests.survival import victims


@pytest.mark.parametrize("route", ["file", "project", "folder above"])
def test_a_project_opens_in_one_window_at_a_time(app, launch, source, tmp_path, route, monitor):
    second = launch()
    project = app.review.project.path
    second.open({"file": source, "project": project, "folder above": tmp_path}[route])
    assert "open in another window" in second.dialogs()[0].text()
    assert not second.session.is_open
    second.click("Close")
    app.press("1")
    export(project, None, tmp_path / "out.conllu", monitor)  # a command may read it meanwhile
    app.open(source)  # and its own window may open it again
    assert not app.dialogs()
    app.do("close")
    second.open(source)
    assert second.review.project.log.count() == 1


def test_closing_leaves_the_project_and_no_lock(app, source):
    app.window.close()
    assert {path.name for path in source.parent.iterdir()} == {"a.conllu", "review.veredito"}


def test_a_damaged_project_comes_back_from_the_backup_made_on_quitting(app, launch, source):
    app.press("1", "1", "1")
    project = app.review.project.path
    app.window.close()
    app.session.scheduler.finish()
    project.write_bytes(project.read_bytes()[:20_000])
    again = launch()
    again.open(source)
    assert "damaged" in again.dialogs()[0].text() and "3 decisions" in again.dialogs()[0].text()
    again.click("Restore")
    assert again.review.project.log.count() == 3 and "is restored" in again.notices()


def test_backups_are_made_during_work_and_on_closing_a_project(app):
    project = app.review.project.path
    app.press("1")
    app.window.background.poll()
    app.wait()
    app.press("1")
    app.window.background.poll()  # too soon
    app.wait()
    app.press("1")
    app.do("close")
    assert [backup.decisions for backup in backups.listed(project)] == [3, 1]


def test_a_decision_that_cannot_be_saved_stays_on_screen(app, qtbot):
    word = app.word
    with app.review.project.database.reading() as connection:
        connection.exec_driver_sql("PRAGMA query_only = ON")
    with qtbot.captureExceptions() as caught:
        app.press("1")
    [(_, error, _)] = caught
    assert isinstance(error, FileError) and "the last change was not saved" in str(error)
    assert app.word == word and app.window.status.counts.text().startswith("0 reviewed")


def test_an_unexpected_error_is_one_dialog_with_details_to_copy(app):
    for _ in range(2):
        app.session.jobs.start(JobKind.VOTING, "", victims.blunder)
        app.wait()
    [dialog] = app.dialogs()
    assert "<b>key</b>" in dialog.text()
    app.click("Copy details")
    copied = QApplication.clipboard().text()
    assert "in blunder" in copied and copied in failures.log_file().read_text("utf-8")


def test_closing_the_window_in_mid_job_leaves_no_process(app, qtbot):
    app.session.jobs.start(JobKind.VOTING, "", victims.hang)
    qtbot.waitUntil(
        lambda: app.session.jobs.running[JobKind.VOTING].stage == "Hanging", timeout=60_000
    )
    jobs = [child.pid for child in multiprocessing.active_children()]
    app.window.close()
    assert jobs and not any(map(psutil.pid_exists, jobs))


def test_work_goes_on_where_preferences_cannot_be_written(launch, source, monkeypatch):
    def full(path):
        raise FileError(path, "full")

    monkeypatch.setattr(preferences, "replacing", full)
    app = launch()
    app.open(source, vote=True)
    app.press("1")
    assert app.review.project.log.count() == 1 and not app.dialogs()
    assert app.window.close()
