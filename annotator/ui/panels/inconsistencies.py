"""Identical sequences of words that are tagged in different ways."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, as_list, button, column, row
from annotator.workflow.schedule import JobKind
from annotator.workflow.search.concordance import Inconsistency, inconsistencies
from resources.text import marked, number, tr

_MAX_SHOWN = 2_000
_HELP = marked("Finds the same three words with different tags on the middle one.")


class InconsistencyPanel(QWidget):
    chosen = Signal(str)  # a concordance query

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._found: list[Inconsistency] = []
        self.status = Label(tr(_HELP), "dim")
        self.table = QTableWidget(0, 2)
        as_list(self.table)
        self.table.setHorizontalHeaderLabels([tr("Words"), tr("Tags")])
        self.table.setColumnWidth(0, 220)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setAccessibleName(tr("Inconsistencies"))
        top = row(self.status, button(tr("Find"), self.find_all))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.table, margin=6))
        self.table.cellClicked.connect(lambda row, _: self.chosen.emit(self._found[row].query))
        session.replaced.connect(self._reset)

    def find_all(self) -> None:
        review = self._session.review
        arguments = review.project.path, list(review.filter.documents)
        self._session.jobs.start(
            JobKind.REPORTING,
            tr("Inconsistencies"),
            inconsistencies,
            *arguments,
            on_done=self._show,
        )

    def step(self, step: int) -> None:
        row = self.table.currentRow() + step
        if 0 <= row < len(self._found):
            self.table.selectRow(row)
            self.chosen.emit(self._found[row].query)

    def _reset(self) -> None:
        self._show([])
        self.status.setText(tr(_HELP))

    def _show(self, found: list[Inconsistency]) -> None:
        self._found = found[:_MAX_SHOWN]
        self.table.setRowCount(len(self._found))
        for line, entry in enumerate(self._found):
            tags = " · ".join(f"{tag} {number(count)}" for tag, count in entry.tags)
            for place, text in enumerate((entry.query, tags)):
                self.table.setItem(line, place, QTableWidgetItem(text))
        told = tr(
            "{sequences}. Pick one to see its lines.",
            sequences=tr("%n sequence(s)", None, len(found)),
        )
        if len(found) > _MAX_SHOWN:
            told += " " + tr("The first {max_shown:,} are listed.", max_shown=_MAX_SHOWN)
        self.status.setText(told)
