"""Searching the project, and changing many words at once."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from annotator.corpus.patterns.syntax import is_pattern
from annotator.ui.dialogs.bulk_edit import BulkDialog
from annotator.ui.dialogs.editors import LineEditor
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, column, combo, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.schedule import JobKind
from annotator.workflow.search.concordance import By, Column, Hit, needs_indexing, search
from resources.text import marked, tr

_HELP = marked(
    "Words and tags, such as de [o] que, que/SCONJ or para [VERB]. Or a Grew-match pattern: "
    "V -[obj]-> N; N << V"
)


class ConcordancePanel(QWidget):
    finished_typing = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._hits: list[Hit] = []
        self._query: tuple[str, By] | None = None
        self.text = QLineEdit(placeholderText=tr("Search, then Enter"), clearButtonEnabled=True)
        self.text.setAccessibleName(tr("Search"))
        self.by = combo(tr("Search by"), ((tr(by), None) for by in By))
        self.by.setMinimumContentsLength(16)
        self.column = combo(tr("Count by"), ((tr(column), None) for column in Column))
        self.column.setMinimumContentsLength(9)
        self.column.activated.connect(self._search)
        self._save = button(tr("Save as a rule…"), self._save_rule)
        self.status = Label(tr(_HELP), "dim")
        self._edit = button(tr("Bulk edit…"), self.bulk_edit)
        self.list = WordList(session, tr("Hits"))
        counting = row(
            self.by, Label(tr("Count by"), wrap=False), self.column, None, self._save, self._edit
        )
        self.setLayout(column(self.text, counting, self.status, self.list, margin=6))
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
        def ask() -> None:
            if self._hits:
                dialog = BulkDialog(self, self._session, self._hits)
                dialog.accepted.connect(self.refresh)
                dialog.open()

        self._query = self.text.text(), list(By)[self.by.currentIndex()]
        self._run(keep_place=True, then=ask)  # values may have changed since

    def _save_rule(self) -> None:
        def save(name: str) -> None:
            self._session.jobs.stop(JobKind.VALIDATING)
            self._session.review.save_rule(name.strip() or pattern, pattern)

        pattern = self._query[0] if self._query else ""
        help_text = tr("Every match of this pattern will be listed under Problems. Name the rule:")
        LineEditor(self, tr("Save as a rule"), help_text, "", save)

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
            self.list.layer = self._session.review.layer
            self.list.select(self._session.review.word_id)

    def _reset(self) -> None:
        self._hits = []
        self._query = None
        self._is_stale = False
        self._edit.setEnabled(False)
        self._save.setEnabled(False)
        self.status.setText(tr(_HELP))

    def _search(self, *_: object) -> None:
        self._query = self.text.text(), list(By)[self.by.currentIndex()]
        self._run(keep_place=False)

    def _run(self, keep_place: bool, then: Callable[[], object] = lambda: None) -> None:
        review = self._session.review
        text, by = self._query or ("", By.FORM)
        documents = list(review.filter.documents)
        column = list(Column)[self.column.currentIndex()]
        self._is_stale = False
        self._session.jobs.stop(JobKind.SEARCHING)
        self._session.jobs.start(
            *(JobKind.SEARCHING, tr("Searching"), search),
            *(review.project.path, text, by, documents, column),
            on_done=partial(self._show, keep_place, then),
            on_failed=lambda failure: self._show_error(failure.text),
            in_thread=not needs_indexing(review.project, text, by, documents),
        )

    def _show_error(self, text: str) -> None:
        self._reset()
        self.list.empty()
        self.status.setText(f"⚠ {text}")

    def _show(self, keep_place: bool, then: Callable[[], object], hits: list[Hit]) -> None:
        text, by = self._query or ("", By.FORM)
        self._hits = hits
        self.list.layer = self._session.review.layer
        self.list.show_words([h.word_id for h in hits], [h.value or tr("none") for h in hits])
        self.status.setText(tr("%n hit(s)", None, len(hits)) if text else tr(_HELP))
        self._save.setEnabled(
            by == By.FORM and is_pattern(text) and not self._session.review.packet
        )
        self._edit.setEnabled(bool(self._hits))
        if self._hits and not keep_place:
            self.list.step(1)
            self.finished_typing.emit()
        else:
            self._follow()
        then()
