import multiprocessing
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QPushButton

import resources
from annotator.ui.window import MainWindow
from annotator.workflow.schedule import JobKind
from tests import toy


class Driver:
    """Works the window as a user does."""

    def __init__(self, qtbot, monkeypatch):
        self._qtbot = qtbot
        self._monkeypatch = monkeypatch
        self.window = MainWindow()
        self.session = self.window.session
        self.window.show()
        self._activate()

    @property
    def review(self):
        return self.session.review

    @property
    def word(self):
        return self.session.focus.word

    def wait(self):
        self._qtbot.waitUntil(lambda: not self.session.jobs.running, timeout=120_000)

    def open(self, *paths, vote=False):
        self.window.start(list(paths))
        self.wait()
        if vote:
            self.do("preannotate")

    def do(self, action, picks=None):
        """`picks` is what the user chooses in the system's file dialog."""
        answers = {
            "getOpenFileNames": ([str(picks)], ""),
            "getSaveFileName": (str(picks), ""),
            "getExistingDirectory": str(picks),
        }
        for name, answer in answers.items():
            self._monkeypatch.setattr(QFileDialog, name, lambda *_, answer=answer, **__: answer)
        self.window.menus.actions[action].trigger()
        self.wait()

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            if not (QApplication.activePopupWidget() or self.dialogs()):
                self._activate()
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            self._qtbot.keyClick(target, key, modifier)
            self.wait_for_search()

    def look_up(self, query):
        self.window.tabs.look_up(query)
        self.wait_for_search()

    def wait_for_search(self):
        self._qtbot.waitUntil(lambda: JobKind.SEARCHING not in self.session.jobs.running)

    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def click(self, text):
        within = self.dialogs()[-1] if self.dialogs() else self.window
        buttons = within.findChildren(QPushButton)
        next(
            b for b in buttons if b.isVisible() and b.text().replace("&", "").startswith(text)
        ).click()
        self.wait()

    def notices(self):
        return " ".join(notice.text for notice in self.window.banner.notices)

    def _activate(self):
        self.window.activateWindow()
        self._qtbot.waitUntil(self.window.isActiveWindow)


@pytest.fixture
def launch(qtbot, monkeypatch, default_pack):
    drivers = []

    def start():
        drivers.append(Driver(qtbot, monkeypatch))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.shut_down()
        driver.window.close()
        driver.window.deleteLater()
    qtbot.waitUntil(lambda: not multiprocessing.active_children(), timeout=10_000)


@pytest.fixture
def source(tmp_path):
    """Every `que` has the wrong tag."""
    text = toy.conllu(30, seed=4).replace("que\tSCONJ", "que\tDET").replace("que\tPRON", "que\tDET")
    return toy.write(tmp_path / "corpus" / "a.conllu", text)


@pytest.fixture
def app(launch, source):
    app = launch()
    app.open(source, vote=True)
    return app


@pytest.fixture(scope="session")
def catalogue():
    """Portuguese by English. An unfinished translation counts as none; plurals are `a|b`."""
    contexts = ElementTree.parse(resources.TRANSLATIONS / "pt_BR.ts").iter("context")
    messages = (m for own in contexts if not own.findtext("name") for m in own.iter("message"))
    return {
        message.findtext("source"): ""
        if found.get("type")
        else "|".join(form.text for form in found) or found.text
        for message in messages
        for found in message.iter("translation")
    }
