"""Splitting text, conventions, the spot check and the end of the queue, in the window."""

from PySide6.QtCore import Qt

from annotator.corpus.reader import read_file
from annotator.workflow.review import spot_check
from tests import toy


def test_the_preview_shows_the_split_that_is_then_made(launch, tmp_path, qtbot):
    app = launch()
    source = toy.write(tmp_path / "a.txt", "Falei com o Xyz. Almeida ontem. Ele saiu.\nE voltou.\n")
    app.open(source)
    [dialog] = app.dialogs()
    assert "4.  E voltou ." in dialog.preview.toPlainText()
    dialog.abbreviations.setText("Xyz.")
    qtbot.waitUntil(lambda: "3.  E voltou ." in dialog.preview.toPlainText())
    app.click("Split and open")
    assert len(list(read_file(tmp_path / "a.conllu"))) == 3
    app.do("split-again")
    [dialog] = app.dialogs()
    dialog.split.setCurrentText("Each line is a sentence")
    app.click("Split and open")
    assert len(list(read_file(tmp_path / "a.conllu"))) == 2


def test_conventions_are_offered_kept_and_withdrawn(app):
    assert "conventions" in app.notices()
    queued = len(app.review.items)
    app.click("Conventions…")
    [dialog] = app.dialogs()
    examples = len(dialog.examples.word_ids)
    app.click("Keep")
    assert examples >= 5 and len(app.review.items) == queued - examples
    dialog.list.setCurrentRow(0)
    app.click("Withdraw")
    assert len(app.review.items) == queued


def test_going_through_a_pattern_lists_its_words(app):
    app.do("conventions")
    examples = app.dialogs()[0].examples.word_ids
    app.click("Go through")
    assert not app.dialogs() and {item.word_id for item in app.review.items} == set(examples)


def test_escape_leaves_the_spot_check_and_queue_decisions_are_not_its_answers(app):
    queue = [item.word_id for item in app.review.items]
    app.do("spot-check")
    app.click("Draw a sample")
    assert app.review.in_spot_check and app.session.focus.candidates[0].probability is None
    app.press(Qt.Key.Key_Escape)
    assert not app.review.in_spot_check and [i.word_id for i in app.review.items] == queue
    app.press("1", "1")
    assert {item.state for item in spot_check.items(app.review.project)} == {"unseen"}


def test_the_end_of_a_narrowed_list_names_what_still_waits(app):
    queued = len(app.review.items)
    app.window.tabs.queue.show_words(["DET/SCONJ"])
    listed = len(app.review.items)
    app.press(*"1" * listed)
    assert f"hide more of the queue: {queued - listed} words" in app.notices()
    app.click("Show them")
    assert len(app.review.items) >= queued - listed and not app.review.is_finished


def test_conventions_are_offered_when_a_script_has_voted(launch, source, veredito):
    veredito("open", source, "--pre-annotate")
    app = launch()
    app.open(source)
    assert "conventions" in app.notices()


def test_changing_all_asks_first(app):
    app.do("conventions")
    examples = app.dialogs()[0].examples.word_ids
    app.click("Change all")
    assert not app.review.has_decisions
    app.click("Change all")
    assert {app.review.project.words.get(word).upos.state for word in examples} == {"corrected"}
