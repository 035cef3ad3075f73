import multiprocessing
import re
from collections import Counter

import psutil
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QTableWidget

from annotator.ui import theme
from annotator.ui.widgets.plots import Bars
from annotator.workflow import preferences
from annotator.workflow.training import train
from tests import toy


def test_first_launch_offers_nothing_and_the_sample_asks_before_downloading(launch):
    preferences.put("default-pack", None)
    app = launch()
    app.open()
    assert app.notices() == ""
    app.click("Try the Portuguese sample")
    app.click("Pre-annotate")
    assert "xlm-roberta-base (1,1" in app.dialogs()[0].text()
    app.click("Light engines only")
    assert app.review.items and "cannot run" in app.notices()
    assert app.window.status.engines.text().startswith("⚠ 5 engines")
    project = app.review.project.path
    app.window.close()
    second = launch()
    second.open()
    assert second.notices() == ""
    second.window.recent.actions()[0].trigger()
    second.wait()
    assert second.review.project.path == project


def test_dropping_a_file_opens_it(launch, source):
    app = launch()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(source)])
    drop = QDropEvent(
        QPointF(),
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    app.window.dropEvent(drop)
    app.wait()
    assert app.window.windowTitle().startswith("a.conllu")


def test_a_batch_gives_a_result_per_file(launch, source):
    toy.write(source.with_name("bad.conllu"), "1 spaces\n")
    toy.write(source.with_name("c.conllu"), toy.conllu(5, tagged=False))
    app = launch()
    app.do("batch-folder", picks=source.parent)
    table = app.dialogs()[0].findChild(QTableWidget)
    results = {
        table.item(row, 0).text(): table.item(row, 3).text() for row in range(table.rowCount())
    }
    assert results.pop("bad.conllu").startswith("Failed: bad.conllu:1: not CoNLL-U")
    assert results.pop("a.conllu").startswith("Ready. a.conllu: the pack was trained on")
    assert results == {"c.conllu": "Ready."}
    assert app.review.totals().voted == app.review.totals().words


def test_the_window_survives_a_crash_of_the_engines(launch, source):
    app = launch()
    app.open(source)
    before = set(multiprocessing.active_children())
    app.window.menus.actions["preannotate"].trigger()
    [process] = set(multiprocessing.active_children()) - before
    process.kill()
    app.wait()
    assert "stopped unexpectedly" in app.dialogs()[0].text()
    app.click("Close")
    app.do("preannotate")
    assert app.review.items


def train_dialog(app, gold, engines):
    app.do("train")
    [dialog] = app.dialogs()
    dialog.gold.edit.setText(str(gold))
    for name, box in dialog.engines.items():
        box.setChecked(name in engines)
    return dialog


def test_a_pack_trained_in_the_window_is_offered_to_the_project(app, gold):
    train_dialog(app, gold, ["markov"])
    app.click("Train")
    app.click("Use it in this project")
    app.click("Pre-annotate")
    assert app.review.project.runs.get().engines == ["markov"]


def test_cancelling_training_leaves_no_folder_and_no_process(app, qtbot, tmp_path, home):
    train_dialog(app, toy.write(tmp_path / "big.conllu", toy.conllu(6000)), ["udpipe"]).accept()

    def trainers():
        return [
            child
            for job in multiprocessing.active_children()
            for child in psutil.Process(job.pid).children()
        ]

    qtbot.waitUntil(lambda: bool(trainers()), timeout=60_000)
    started = trainers()
    app.click("Cancel")
    assert not psutil.wait_procs(started, timeout=5)[1]
    assert list((home / "packs").iterdir()) == []
    assert [dialog.text() for dialog in app.dialogs()] == []


def test_the_majority_can_be_selected(app):
    app.do("configure")
    app.dialogs()[0].method.setCurrentIndex(1)
    app.click("Save")
    app.do("preannotate")
    assert app.review.project.runs.get().method == "majority"


def test_the_report_and_progress_are_drawn(app, gold):
    app.press("1")
    app.do("evaluate", picks=gold)
    [report] = app.dialogs()
    pictures = set()
    for page in range(report.tabs.count()):
        report.tabs.setCurrentIndex(page)
        image = report.tabs.currentWidget().grab().toImage()
        pictures.add(bytes(image.constBits()))
    assert len(pictures) == 6
    app.click("Close")
    app.do("progress")
    assert app.dialogs()[0].plots[1].rows["que"][0] == 1


def test_a_bar_is_as_long_as_its_value(qtbot):
    plot = Bars("", {"a": [1], "b": [3]})
    qtbot.addWidget(plot)
    image, accent = plot.grab().toImage(), theme.colours(plot.palette()).accent
    lengths = Counter(
        sum(image.pixelColor(x, y) == accent for x in range(image.width()))
        for y in range(image.height())
    )
    short, long = sorted(length for length, _ in lengths.most_common(3) if length)
    assert long / short == pytest.approx(3, abs=0.1)


def test_the_word_list_and_the_name_can_be_changed(app):
    app.do("words")
    app.dialogs()[0].findChild(QPlainTextEdit).setPlainText("Se\n")
    app.click("Save")
    app.do("ambiguous-only")
    assert "que" not in {
        app.review.project.words.get(item.word_id).form for item in app.review.items
    }
    app.do("reviewer")
    app.dialogs()[0].findChild(QLineEdit).setText("revisão 2")
    app.click("Save")
    app.press("s")
    assert app.review.project.log.between(1, 1)[0].reviewer == "revisão 2"


def test_no_two_actions_share_a_key_and_the_sheet_lists_them(app):
    keys = [
        key.toString() for action in app.window.menus.actions.values() for key in action.shortcuts()
    ]
    assert len(keys) == len(set(keys)) > 30
    app.do("shortcuts")
    assert sum(table.rowCount() for table in app.dialogs()[0].findChildren(QTableWidget)) > 25


def test_the_window_shows_affixes_and_the_gate(launch, gold, encoder, source, tmp_path, monitor):
    options = {"affixtag": {"epochs": "1", "least_updates": "5"}}
    request = train.Request([gold], tmp_path / "pack", None, ("affixtag",), str(encoder), options)
    preferences.put("default-pack", str(train.train(request, monitor).folder))
    app = launch()
    app.open(source, vote=True)
    app.look_up("que")
    assert re.search(r"Affixes \(\d+% of the gate\): <qu \d+%", app.window.verdict.notes.text())
