"""Searching the project, and changing many words at once."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.errors import VereditoError
from annotator.ui.dialogs.bulk_edit import BulkDialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, column, combo, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.review.concordance import By, Hit, search
from resources.text import counted, marked, tr

_HELP = marked("A word, or a sequence such as de [o] que. Add a tag to narrow it: que/SCONJ.")


class ConcordancePanel(QWidget):
    finished_typing = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._hits: list[Hit] = []
        self.text = QLineEdit(placeholderText=tr("Search, then Enter"), clearButtonEnabled=True)
        self.text.setAccessibleName(tr("Search"))
        self.by = combo(tr("Search by"), ((tr(by), None) for by in By))
        self.by.setMinimumContentsLength(14)
        self.status = Label(tr(_HELP), "dim")
        self._edit = button(tr("Bulk edit…"), self.bulk_edit)
        self.list = WordList(session, tr("Hits"))
        outcome = row(self.status, self._edit)
        outcome.setStretch(0, 1)
        self.setLayout(column(row(self.text, self.by), outcome, self.list, margin=6))
        self.text.returnPressed.connect(self._search)
        self.by.activated.connect(self._search)
        self.list.picked.connect(session.pick)
        session.replaced.connect(self._reset)
        self._reset()

    def look_up(self, text: str) -> None:
        self.text.setText(text)
        self.by.setCurrentIndex(0)
        self._search()

    def step(self, step: int) -> None:
        self.list.step(step)

    def bulk_edit(self) -> None:
        self._search(keep_place=True)  # tags may have changed since
        if self._hits:
            dialog = BulkDialog(self, self._session, self._hits)
            dialog.accepted.connect(lambda: self._search(keep_place=True))
            dialog.open()

    def _reset(self) -> None:
        self._hits = []
        self._edit.setEnabled(False)
        self.status.setText(tr(_HELP))

    def _search(self, *_: object, keep_place: bool = False) -> None:
        review, by = self._session.review, list(By)[self.by.currentIndex()]
        try:
            self._hits = search(review.project, self.text.text(), by, review.filter.documents)
        except VereditoError as error:
            self.status.setText(str(error))
            return
        self.list.show_words(
            [h.word_id for h in self._hits], [h.tag or tr("no tag") for h in self._hits]
        )
        self.status.setText(
            counted(len(self._hits), tr("hit|hits")) if self.text.text() else tr(_HELP)
        )
        self._edit.setEnabled(bool(self._hits))
        if self._hits and not keep_place:
            self.list.step(1)
            self.finished_typing.emit()
