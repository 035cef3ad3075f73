"""Lemmas, features, trees, words and problems in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from annotator.store.records import Layer
from annotator.ui.widgets.sentence_layout import Size, lay_out
from annotator.workflow import preferences
from engines.layers.decoder import is_tree
from tests import toy
from tests.script import row

CTRL = Qt.KeyboardModifier.ControlModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
ENTER = Qt.Key.Key_Return


@pytest.fixture
def treebank(launch, layer_pack, tmp_path):
    """Every article has the wrong lemma and relation."""
    preferences.put("default-pack", str(layer_pack.folder))
    text = toy.conllu(6, seed=4).replace("\tdet\t", "\tdep\t").replace("\to\tDET", "\ta\tDET")
    app = launch()
    app.open(toy.write(tmp_path / "corpus" / "a.conllu", text))
    return app


def export(app, tmp_path):
    app.wait()
    app.do("export", tmp_path / "out.conllu")
    app.dialogs()[0].close()
    return tmp_path / "out.conllu"


def type_(app, key, text, modifier=Qt.KeyboardModifier.NoModifier):
    app.press(key, modifier=modifier)
    [dialog] = app.dialogs()
    dialog.field.setText(text)
    dialog.accept()
    return dialog


def test_one_key_adds_a_layer_and_its_queue_is_worked_by_number(treebank, tmp_path):
    app = treebank
    assert app.window.toolbar.layers[Layer.TREE].text() == "+ Trees"
    app.press("4", modifier=CTRL)
    app.wait()
    count = app.review.queued(Layer.TREE)
    assert count >= 6 and app.window.toolbar.layers[Layer.TREE].text() == f"Trees  {count}"
    assert len(app.window.sentence.words.arcs) == len(app.session.focus.words)
    assert app.session.focus.candidates[0].title.startswith("det of “")
    app.press(*"1" * count)
    assert app.review.is_finished and "dep" not in toy.cells(export(app, tmp_path), 7)


def test_all_layers_go_sentence_by_sentence_and_one_key_accepts_the_rest(treebank):
    app = treebank
    for key in "245":
        app.press(key, modifier=CTRL)
        app.wait()
    assert (app.word.number, app.review.layer) == (1, Layer.LEMMA)
    assert {item.layer for item in app.review.items} >= {Layer.LEMMA, Layer.TREE}
    app.press(ENTER, modifier=SHIFT)
    assert app.word.number == 2
    first = [word for word in toy.stored_words(app.review) if word.number == 1]
    assert all(word.cell(layer).verdict for word in first for layer in app.review.layers)


def test_any_cell_can_be_typed(treebank, tmp_path):
    app = treebank
    type_(app, "m", "o")
    type_(app, "u", "number=x Case=Nom".replace("number=x", "Number=Plur"))
    assert "not a feature" in type_(app, "u", "plural").error.text()
    app.dialogs()[0].close()
    type_(app, "h", "3 advm")
    assert row(export(app, tmp_path), 1, 1)[2:8] == [
        "o",
        "DET",
        "_",
        "Case=Nom|Number=Plur",
        "3",
        "advmod",
    ]


@pytest.mark.parametrize(("word", "typed"), [(1, "0"), (3, "1 obj"), (2, "1")])
def test_a_new_arc_never_leaves_a_cycle_or_two_roots(treebank, tmp_path, word, typed):
    app = treebank
    app.session.pick(toy.stored_words(app.review)[word - 1].id)
    type_(app, "h", typed)
    heads = [
        int(head) for head in toy.cells(export(app, tmp_path), 6)[: len(app.session.focus.words)]
    ]
    assert heads[word - 1] == int(typed[0]) and is_tree(heads)
    assert app.session.focus.cell.mark == "flagged"


def test_an_arc_is_dragged_from_a_word_to_its_head(treebank, qtbot):
    app = treebank
    type_(app, "h", "2 det")
    words = app.window.sentence.words
    qtbot.mousePress(words, Qt.MouseButton.LeftButton, pos=words.boxes[0][0].center())
    qtbot.mouseRelease(words, Qt.MouseButton.LeftButton, pos=words.boxes[2][0].center())
    assert app.dialogs()[0].field.text() == "3 det"


def test_words_and_breaks_are_edited_and_undone_by_key(treebank):
    app = treebank
    forms = app.session.focus.sentence.forms
    type_(app, "w", "na=em+a")
    assert app.session.focus.sentence.forms == ["em", *forms]
    app.press(Qt.Key.Key_Right, Qt.Key.Key_Right, "b")
    assert (app.word.number, app.session.focus.sentence.forms) == (2, forms[2:])
    app.press("z", "z", modifier=CTRL)
    assert app.session.focus.sentence.forms == forms


def test_a_problem_is_listed_and_marked_until_it_is_mended(treebank, qtbot):
    app = treebank
    problems = app.window.tabs.problems

    def codes():
        app.window.background.poll()
        app.wait()
        return {problem.code for problem in problems.problems}

    app.press("m", modifier=CTRL)
    type_(app, "h", "2 punct")
    assert "rel-upos-punct" in codes() and "problem" in app.window.sentence.problems.text()
    type_(app, "h", "2 det")
    assert "rel-upos-punct" not in codes()


def test_a_patterns_hits_are_bulk_edited_in_any_layer(treebank, qtbot, tmp_path):
    app = treebank
    app.look_up("pattern { D [upos=DET]; N -[dep]-> D }")
    app.do("bulk")
    [dialog] = app.dialogs()
    dialog.layer.setCurrentIndex(2)
    dialog.text.setText("Definite= Case=Nom")
    qtbot.waitUntil(dialog.main_button.isEnabled)
    app.click("Apply")
    assert row(export(app, tmp_path), 6, 1)[5] == "Case=Nom|Gender=Fem|Number=Sing|PronType=Art"
    app.look_up("pattern { D [upos=DET }")
    assert app.window.tabs.concordance.status.text().startswith("⚠")


def test_a_notice_moves_nothing_and_the_theme_switches(treebank):
    window = treebank.window
    window.resize(1366, 768)
    treebank.wait()
    window.banner.clear()
    QApplication.processEvents()
    before = window.pages.geometry()
    for text in ("one " * 80, "two"):
        treebank.session.notify(text)
    QApplication.processEvents()
    assert window.pages.geometry() == before and window.banner.isVisible()
    shades = []
    for _ in range(2):
        treebank.do("dark")
        shades.append(QApplication.palette().base().color().lightness() < 128)
    assert shades == [True, False]


@pytest.mark.parametrize("mirrored", [False, True])
def test_sixty_words_wrap_and_no_arc_runs_through_a_word(mirrored):
    heads = {
        word: (word // 7 * 7 if word % 7 else word - 7 if word else None) for word in range(60)
    }
    boxes, arcs = lay_out([70] * 60, heads, Size(900, 50, 8, 16), mirrored)
    assert len(arcs) == 60 and all(box.left() >= 0 and box.right() <= 900 for box in boxes)
    assert (boxes[0].x() > boxes[1].x()) == mirrored
    points = [point for arc in arcs for point in (*arc.points, arc.label)]
    assert not any(box.contains(point) for box in boxes for point in points)
    assert min(point.y() for point in points) >= 0


def test_one_enter_applies_an_arc_while_completions_are_listed(treebank, qtbot):
    app = treebank
    app.press("h")
    qtbot.waitUntil(app.dialogs()[0].isActiveWindow)
    qtbot.keyClicks(app.dialogs()[0].field, "3 ns")
    assert QApplication.activePopupWidget()
    app.press(ENTER)
    qtbot.waitUntil(lambda: not app.dialogs())
    assert app.review.project.log.between(1, 1)[0].new.endswith(" nsubj")


def test_a_notice_that_was_read_goes_with_the_next_decision(treebank, monkeypatch, qtbot):
    app = treebank
    app.session.notify("Read me.")
    app.press(ENTER)
    assert app.window.banner.isVisible()
    monkeypatch.setattr("annotator.ui.panels.banner._READING_MS", 0)
    qtbot.wait(5)
    app.press(Qt.Key.Key_Right, ENTER)
    assert "Read me." not in [notice.text for notice in app.window.banner.notices]
