"""Identical sequences of words that are tagged in different ways."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from annotator.ui.session import REPORTING, Session
from annotator.ui.widgets import Label, as_list, button, column, row
from annotator.workflow.concordance import Inconsistency, inconsistencies
from annotator.workflow.monitor import counted

_MOST_SHOWN = 2_000
_HELP = "Finds the same three words with different tags on the middle one."


class InconsistencyPanel(QWidget):
    chosen = Signal(str)  # a concordance query

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._found: list[Inconsistency] = []
        self.status = Label(_HELP, "dim")
        self.table = QTableWidget(0, 2)
        as_list(self.table)
        self.table.setHorizontalHeaderLabels(["Words", "Tags"])
        self.table.setColumnWidth(0, 220)
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setAccessibleName("Inconsistencies")
        top = row(self.status, button("Find", self.find_all))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.table, margin=6))
        self.table.cellClicked.connect(lambda row, _: self.chosen.emit(self._found[row].query))
        session.replaced.connect(self._reset)

    def find_all(self) -> None:
        review = self._session.review
        arguments = review.project.path, list(review.filter.documents)
        self._session.jobs.start(
            REPORTING, "Inconsistencies", inconsistencies, *arguments, on_done=self._show
        )

    def step(self, step: int) -> None:
        row = self.table.currentRow() + step
        if 0 <= row < len(self._found):
            self.table.selectRow(row)
            self.chosen.emit(self._found[row].query)

    def _reset(self) -> None:
        self._show([])
        self.status.setText(_HELP)

    def _show(self, found: list[Inconsistency]) -> None:
        self._found = found[:_MOST_SHOWN]
        self.table.setRowCount(len(self._found))
        for number, entry in enumerate(self._found):
            tags = " · ".join(f"{tag} {count:,}" for tag, count in entry.tags)
            for place, text in enumerate((entry.query, tags)):
                self.table.setItem(number, place, QTableWidgetItem(text))
        cut = f" (the first {_MOST_SHOWN:,} are listed)" if len(found) > _MOST_SHOWN else ""
        self.status.setText(f"{counted(len(found), 'sequence')}{cut}. Pick one to see its lines.")
