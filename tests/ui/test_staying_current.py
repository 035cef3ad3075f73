"""What the window shows follows the files and the decisions."""

from PySide6.QtCore import Qt

from tests import toy


def test_an_outside_edit_is_noticed_and_its_new_words_are_voted_on(app, source, qtbot):
    words = app.review.totals().words
    toy.write(source, source.read_text("utf-8") + toy.plain("a ponte se abriu ."))

    def is_voted():
        app.window.background.poll()
        return not app.session.jobs.running and app.review.totals().voted == words + 5

    qtbot.waitUntil(is_voted, timeout=60_000)
    assert [word.tag for word in toy.stored_words(app.review)[-5:-3]] == ["DET", "NOUN"]


def test_the_concordance_follows_a_bulk_edit_and_its_undoing(app, qtbot):
    concordance = app.window.tabs.concordance
    app.look_up("que/DET")
    hits = list(concordance.list.word_ids)
    app.press("b", modifier=Qt.KeyboardModifier.ControlModifier)
    app.dialogs()[0].target.setCurrentText("X")
    app.click("Apply")
    assert hits and concordance.list.word_ids == []
    app.press("z", modifier=Qt.KeyboardModifier.ControlModifier)
    assert concordance.list.word_ids == hits


def test_a_blind_packet_gets_no_votes_from_a_batch(app, launch, source, veredito):
    packets = source.with_name("packets")
    veredito("hand-out", app.review.project.path, "-o", packets, "--to", "one", "--blind")
    annotator = launch()
    annotator.do("batch", picks=packets / "one.veredito-packet")
    assert "not pre-annotated" in annotator.notices()
    assert annotator.review.items and annotator.word.upos.vote is None
