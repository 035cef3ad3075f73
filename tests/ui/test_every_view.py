"""What must hold in every view: users' words stay text, and all can be read by anyone."""

import csv
import re

import pytest
from PySide6.QtCore import QDate, QLocale, Qt, QTranslator
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
)

from annotator.corpus.ud import UPOS
from annotator.ui import translation
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.search.concordance import By, Column, search
from resources import text
from resources.tag_guide import TAG_GUIDE
from tests import toy
from tests.ui import tour

ODD = ("<b>", "&amp;", "%s", "';\N{NO-BREAK SPACE}--", "=1+1", "{0}", "<img/>")
CONTROLS = (QLineEdit, QComboBox, QAbstractSpinBox, QPlainTextEdit, QAbstractItemView)


@pytest.fixture
def odd(launch, tmp_path):
    """Forms, lemmas, a tag, a file and a reviewer that would mean something as markup or code."""
    rows = [f"{i}\t{w}\t{w}\tDET\t_\t_\t0\t{w}\t_\t_\n" for i, w in enumerate(ODD, 1)]
    blocks = "# sent_id = <b>\n" + "".join(rows) + "\n" + "".join(rows).replace("DET", "<b>") + "\n"
    source = toy.write(tmp_path / "odd" / "=1+1 &amp; %s {0}.conllu", blocks)
    preferences.put("reviewer", "=<b>")
    app = launch()
    app.open(source, vote=True)
    return app, source


def test_odd_words_stay_text_in_every_view_and_tooltip(odd):
    shown = ""
    tips = ""
    for view in tour.views(*odd, query="<b>"):
        view.grab()
        for label in (w for w in tour.widgets(view) if isinstance(w, QLabel)):
            is_plain = label.textFormat() == Qt.TextFormat.PlainText
            assert is_plain or not any(word in label.text() for word in ODD)
        for tip in tour.tooltips(view):
            assert "<b>" not in tip and "<img" not in tip
            tips += QTextDocumentFragment.fromHtml(tip).toPlainText()
        shown += "\n".join(tour.texts(view))
    for word in ODD:
        assert word in shown and word.replace("\N{NO-BREAK SPACE}", " ") in tips


def test_odd_words_are_found_decided_and_written_as_they_are(odd, tmp_path):
    app, source = odd
    for word in ODD:
        for by in (By.FORM, By.LEMMA, By.REGEX):
            query = re.escape(word) if by == By.REGEX else word
            hits = search(
                app.review.project.path, query, by, app.review.opened, Column.UPOS, Monitor()
            )
            assert [app.review.project.words.get(hit.word_id).form for hit in hits] == [word] * 2
        app.review.choose_for_all([hit.word_id for hit in hits], "SYM")
    app.do("export-log", tmp_path / "log.csv")
    rows = list(csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines()))
    assert {row["form"] for row in rows} == {*ODD, "'=1+1"} - {"=1+1"}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    app.do("export", tmp_path / "out.conllu")
    assert toy.without_tags((tmp_path / "out.conllu").read_bytes()) == toy.without_tags(
        source.read_bytes()
    )


def test_every_control_has_an_accessible_name(app, source):
    for view in tour.views(app, source, "que"):
        for widget in tour.widgets(view):
            is_part = isinstance(widget, QHeaderView) or isinstance(widget.parent(), CONTROLS)
            if isinstance(widget, CONTROLS) and not is_part and widget.isVisible():
                assert widget.accessibleName(), (view.windowTitle(), widget)


@pytest.fixture
def portuguese(qapp, home):
    preferences.put("language", "pt_BR")
    translation.install(qapp)
    yield
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)
    preferences.put("language", "en")
    translation.install(qapp)


def test_no_view_shows_english_in_portuguese(portuguese, app, source, catalogue):
    def words(texts):
        return set(re.findall(r"[^\W\d]{2,}", re.sub(r"\{.*?\}|&", "", " ".join(texts)).lower()))

    seen = set()
    for view in tour.views(app, source, "que"):
        shown = tour.texts(view) + tour.tooltips(view)
        seen |= words(
            re.sub(r"<.*?>|\S*[/\\]\S*|\S*\.(veredito|conllu)|\w*\d\w*", " ", text)
            for text in shown
        )
    own = words([source.read_text("utf-8"), preferences.reviewer(), "crf frequency toy auto"])
    qts = words(
        [
            "Ctrl Shift Enter Return Backspace Esc PgUp PgDown",
            "Acima Abaixo Esquerda Direita Deslocar",
            *translation.LANGUAGES.values(),
        ]
    )
    translated = words(catalogue.values())
    assert {"sentença", "etiquetadores", "fechar", "confirmou"} <= seen
    names = words([*UPOS, "cpu cuda mps lff pos affixtag bert bilstm"])
    ours = words(
        [
            *(example for _, example in TAG_GUIDE.values()),
            QLocale().toString(QDate.currentDate(), "MMM"),
        ]
    )
    assert sorted(seen - translated - own - qts - names - ours) == []


def test_jobs_speak_the_windows_language_and_write_its_numbers(portuguese, launch, tmp_path):
    app = launch()
    app.open(toy.write(tmp_path / "a.conllu", toy.conllu(1) + "#" * 1_000_001))
    assert "a linha passa do limite de 1.000.000 bytes" in app.dialogs()[0].text()
    assert text.number(0.985, ".1%") == "98,5%"


def test_the_size_of_all_text_can_be_changed_and_is_remembered(app, launch):
    def sizes(window):
        QApplication.processEvents()
        parts = (window.verdict.title, window.status.counts, window.tabs.queue.list)
        heights = [part.fontMetrics().height() for part in parts]
        row = window.tabs.queue.list.verticalHeader().defaultSectionSize()
        return [*heights, row, *(box.height() for box, _ in window.sentence.words.boxes[:1])]

    usual = sizes(app.window)
    font = QApplication.font()
    try:
        for _ in range(4):
            app.do("larger")
        larger = sizes(app.window)
        assert all(new > old for new, old in zip(larger, usual, strict=True)), (larger, usual)
        QApplication.setFont(font)
        assert sizes(launch().window)[:4] == larger[:4]
    finally:
        QApplication.setFont(font)


def test_the_log_holds_no_translated_text(portuguese, app, source):
    app.press("t", "x")
    toy.write(source, source.read_text("utf-8").replace("que\tDET", "que\tPART"))
    app.do("export", picks=source.with_name("out.conllu"))
    stored = app.review.project.log.between(1, 100)
    assert len(stored) > 1 and all(not d.note or d.note.isidentifier() for d in stored)
