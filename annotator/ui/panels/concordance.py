"""Searching the project, and changing many words at once."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.errors import VereditoError
from annotator.ui.dialogs.bulk_edit import BulkDialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, column, combo, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.review.concordance import By, Hit, search
from resources.text import marked, tr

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
        session.reloaded.connect(self.refresh)
        session.moved.connect(self._follow)
        self._reset()

    def look_up(self, text: str) -> None:
        self.text.setText(text)
        self.by.setCurrentIndex(0)
        self._search()

    @property
    def hit_ids(self) -> list[int]:
        return [hit.word_id for hit in self._hits]

    def step(self, step: int) -> None:
        self.list.step(step)

    def bulk_edit(self) -> None:
        self._search(keep_place=True)  # tags may have changed since
        if self._hits:
            dialog = BulkDialog(self, self._session, self._hits)
            dialog.accepted.connect(self.refresh)
            dialog.open()

    def refresh(self) -> None:
        """Search again, now or when the panel is next shown, after many words have changed."""
        self._is_stale = self._query is not None
        if self._is_stale and self.isVisible():
            self._run(keep_place=True)

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale and self._session.is_open:
            self._run(keep_place=True)

    def _follow(self) -> None:
        if self.isVisible():
            self.list.select(self._session.review.word_id)

    def _reset(self) -> None:
        self._hits = []
        self._query: tuple[str, By] | None = None
        self._is_stale = False
        self._edit.setEnabled(False)
        self.status.setText(tr(_HELP))

    def _search(self, *_: object, keep_place: bool = False) -> None:
        self._query = self.text.text(), list(By)[self.by.currentIndex()]
        self._run(keep_place)

    def _run(self, keep_place: bool) -> None:
        review = self._session.review
        text, by = self._query or ("", By.FORM)
        self._is_stale = False
        try:
            self._hits = search(review.project, text, by, review.filter.documents)
        except VereditoError as error:
            self.status.setText(str(error))
            return
        self.list.show_words(
            [h.word_id for h in self._hits], [h.tag or tr("no tag") for h in self._hits]
        )
        self.status.setText(tr("%n hit(s)", None, len(self._hits)) if text else tr(_HELP))
        self._edit.setEnabled(bool(self._hits))
        if self._hits and not keep_place:
            self.list.step(1)
            self.finished_typing.emit()
        else:
            self._follow()
