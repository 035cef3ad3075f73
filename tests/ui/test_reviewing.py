import subprocess
import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QLabel, QLineEdit

from annotator.corpus.ud import UPOS
from annotator.workflow.tagging import learning
from tests import toy

Key = Qt.Key
CTRL = Qt.KeyboardModifier.ControlModifier


def log(app):
    decisions = app.review.project.log.between(1, 1000)
    return [(d.action, d.new) for d in decisions if d.layer == "upos"]


def test_a_key_per_decision_then_reopen_and_export(app, launch, source, tmp_path):
    voted = app.word.upos.vote_value
    assert (app.word.form, app.word.tag) == ("que", "DET")
    assert "markov, crf" in app.window.verdict.candidates[0].voters.text()
    app.press("1", Key.Key_Return, "t", "x", "s", "f")
    app.dialogs()[0].findChild(QLineEdit).setText("ask")
    app.click("Flag")
    assert log(app) == [
        ("correct", voted),
        ("confirm", "DET"),
        ("correct", "X"),
        ("skip", None),
        ("flag", None),
    ]
    assert app.review.cursor == 5 and app.window.status.counts.text().startswith("3 reviewed")
    stopped_at = app.word.id

    app.session._lock.release()  # as the system does for a window that is killed
    again = launch()  # the first window has had no chance to save anything on closing
    again.open(source.parent)
    assert again.word.id == stopped_at
    again.press("z", "z", "z", modifier=CTRL)
    again.press("y", modifier=CTRL)
    assert again.word.tag == "X"
    again.do("export", picks=tmp_path / "out.conllu")
    assert "1 confirmed\n2 corrected" in again.dialogs()[0].text.text()
    pairs = zip(toy.cells(source), toy.cells(tmp_path / "out.conllu"), strict=True)
    assert sorted(new for old, new in pairs if old != new) == [voted, "X"]


def test_any_word_can_be_clicked_and_the_log_jumps_back_to_it(app, qtbot):
    queued = app.word.id
    words = app.window.sentence.words
    box, word = words.boxes[1]
    qtbot.mouseClick(words, Qt.MouseButton.LeftButton, pos=box.center())
    app.press("t", "o")
    assert app.review.project.words.get(word.id).tag == "PROPN" and app.word.id == queued
    app.press("g", modifier=CTRL)
    app.press(Key.Key_Down)
    assert app.word.id == word.id


def test_each_tag_has_a_letter_that_no_shortcut_takes(app):
    for letter in "jpbacdinmtrousyvx":
        app.press("t", letter)
    assert [tag for _, tag in log(app)] == list(UPOS)


def test_typing_in_the_filter_decides_nothing(app):
    app.press("l", modifier=CTRL)
    app.press(*"se 1 t f", Key.Key_Return)
    assert log(app) == [] and app.window.tabs.queue.text.text() == "se 1 t f"
    assert app.window.sentence.hasFocus()


def test_the_queue_can_be_grouped_and_narrowed(app):
    panel = app.window.tabs.queue
    panel.order.setCurrentText("By tag pair")
    panel.order.activated.emit(0)
    titles = [row for row in panel.list.model().rows if isinstance(row, str)]
    assert {"DET PRON", "DET SCONJ"} <= {title.rpartition("  ")[0] for title in titles}
    app.press("a")
    count = len(app.review.items)
    assert app.review.filter.ambiguous_only and f"({count})" in panel.ambiguous_only.text()


def test_a_bulk_edit_is_previewed_spares_exceptions_and_is_one_step(app, source):
    app.look_up("disse que")
    app.press("b", modifier=CTRL)
    [dialog] = app.dialogs()
    dialog.target.setCurrentText("SCONJ")
    spared, *changed = dialog.list.word_ids
    dialog.toggle(spared)
    app.click("Apply")
    words = app.review.project.words
    assert (
        changed
        and {words.get(word).tag for word in changed} == {"SCONJ"}
        and words.get(spared).tag == "DET"
    )
    app.press("z", modifier=CTRL)
    assert {words.get(word).tag for word in changed} == {"DET"}


def test_deciding_in_the_concordance_goes_to_the_next_hit(app, qtbot):
    app.press("c")
    hits = app.window.tabs.concordance.list.word_ids
    app.press("t", "r")
    assert app.word.id == hits[1]
    qtbot.waitUntil(lambda: hits[0] in app.window.precedents.list.word_ids)


def test_retag_asks_first(app):
    app.do("retag")
    assert log(app) == []
    app.click("Retag")
    assert {action for action, _ in log(app)} == {"retag"}


def test_replacing_the_source_takes_a_yes(app, source):
    before = source.read_bytes()
    app.press("1")
    app.do("export", picks=source)
    assert "your source" in app.dialogs()[0].text()
    app.click("Cancel")
    assert source.read_bytes() == before
    app.do("export", picks=source)
    app.click("Replace")
    assert source.read_bytes() != before


def test_markup_in_words_stays_text(launch, tmp_path):
    app = launch()
    app.open(toy.write(tmp_path / "&b.conllu", toy.plain("<b>x/<i> &amp;", "<img src=x>")))
    assert "<b>x" in app.window.verdict.title.text()
    showing = [label for label in app.window.findChildren(QLabel) if "<" in label.text()]
    assert len(showing) > 1 and {label.textFormat() for label in showing} == {
        Qt.TextFormat.PlainText
    }
    model = app.window.tabs.queue.list.model()
    tip = QTextDocument()
    tip.setHtml(model.data(model.index(0), Qt.ItemDataRole.ToolTipRole))
    assert "[<b>x] &amp;" in tip.toPlainText()


def test_the_current_word_is_in_sight_whatever_the_sentences_length(launch, tmp_path, qtbot):
    app = launch()
    lengths = [*range(5, 120, 4), 3000]
    app.open(
        toy.write(tmp_path / "long.conllu", toy.plain(*("palavra " * n + "que/?" for n in lengths)))
    )
    view = app.window.sentence

    def is_in_sight():
        [box] = [box for box, word in view.words.boxes if word.id == app.word.id]
        return view.viewport().rect().contains(view.words.mapTo(view.viewport(), box.center()))

    for _ in lengths:
        qtbot.wait(15)
        qtbot.waitUntil(is_in_sight, timeout=2_000)
        app.press("j")


def test_right_to_left_text_starts_on_the_right(launch, tmp_path):
    app = launch()
    app.open(toy.write(tmp_path / "ug.conllu", toy.plain("بۇ كىتاب ياخشى")))
    lefts = [box.x() for box, _ in app.window.sentence.words.boxes]
    assert lefts == sorted(lefts, reverse=True) and len(set(lefts)) == 3


def test_the_window_imports_no_model_library():
    code = "import sys, annotator.ui.window; print({'torch', 'ufal'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_learning_ranks_anew_without_moving_the_current_word(app, monkeypatch):
    monkeypatch.setattr(learning, "INTERVAL", 4)
    app.press(*"txtxtxtx")
    shown = app.session.focus
    row = app.review.cursor
    app.window.background.poll()
    assert "learning" in app.session.jobs.running
    app.wait()
    assert (app.word.id, app.review.cursor) == (shown.word.id, row)
    cell = app.review.project.words.get(shown.word.id).upos
    assert cell.vote.probabilities["X"] > 0.1 and app.word.upos.risk == cell.risk


def test_precedents_follow_the_current_word(app, qtbot, monkeypatch):
    monkeypatch.setattr("annotator.workflow.review.precedents._READ_AT_ONCE", 2)
    first, *others = (word.id for word in toy.stored_words(app.review) if word.form == "que")
    app.review.choose_for_all(others[:5], "PART")
    app.session.pick(first)
    qtbot.waitUntil(lambda: "PART 5" in app.window.precedents.tally.text())
    assert {*app.window.precedents.list.word_ids} & {*others[:5]}
    assert f"DET {len(others) - 5}" in app.window.precedents.tally.text()
