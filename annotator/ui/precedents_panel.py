"""Beside the word in hand: how it was decided in the most similar places."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from annotator.store.search import Surroundings
from annotator.ui.session import Session
from annotator.ui.widgets import Label, column
from annotator.ui.word_list import WordList
from annotator.workflow.precedents import precedents
from resources.text import number, tr


class PrecedentsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._known: dict[int, Surroundings] = {}
        self.tally, self.list = Label(tone="dim"), WordList(session, tr("Precedents"))
        self.tally.setMinimumWidth(1)
        self.setLayout(
            column(Label(tr("Precedents"), size=1.15, bold=True), self.tally, self.list, margin=8)
        )
        self._soon = QTimer(self, singleShot=True, interval=40)  # after the next item is painted
        self._soon.timeout.connect(self._show)
        self.list.picked.connect(self._picked)
        session.reloaded.connect(self._known.clear)
        session.moved.connect(self._soon.start)

    def _picked(self, word_id: int) -> None:
        review = self._session.review
        if review.project.words.get(word_id).document_id in review.documents:  # not a reference
            self._session.pick(word_id)

    def _show(self) -> None:
        focus = self._session.focus
        if not self._session.is_open or focus is None:
            return
        found = precedents(self._session.review.project, focus.word, self._known)
        self.list.show_words(found.similar)
        self.tally.setText(
            " · ".join(f"{tag} {number(count)}" for tag, count in found.tally.most_common(5))
            or tr(
                "None yet. Your decisions on this word will show here, as will gold files "
                "added under File ▸ Reference files."
            )
        )
