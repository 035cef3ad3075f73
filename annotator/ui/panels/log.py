"""The review log, the latest decision first. A click jumps to its word."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QDateTime, QLocale, Qt
from PySide6.QtWidgets import QTableView

from annotator.store.records import Decision
from annotator.ui import theme
from annotator.ui.formatting import author, describe_decision
from annotator.ui.session import Session
from annotator.ui.widgets.controls import as_list, tip, with_text_size
from annotator.ui.widgets.word_list import ROOT, Index
from resources.text import marked, tr

_HEAD = {  # widths, in characters
    marked("When"): 11,
    marked("Who"): 7,
    marked("Word"): 8,
    marked("Action"): 9,
    marked("Change"): 11,
}
_PAGE = 40
_WHEN = "dd MMM HH:mm"


class _Model(QAbstractTableModel):
    def __init__(self, session: Session, parent: QTableView) -> None:
        super().__init__(parent)
        self._session = session
        self._count = 0
        self._rows: dict[int, tuple[Decision, list[str]]] = {}

    def reload(self) -> None:
        self.beginResetModel()
        self._count = self._session.review.project.log.count() if self._session.is_open else 0
        self._rows = {}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._count

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(_HEAD)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        wanted = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return tr(list(_HEAD)[section]) if wanted else None

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._session.is_open:
            return None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip("\n".join(self.entry(index.row())[1]))
        return (
            self.entry(index.row())[1][index.column()]
            if role == Qt.ItemDataRole.DisplayRole
            else None
        )

    def entry(self, row: int) -> tuple[Decision, list[str]]:
        """Return a row's decision and its cells."""
        number = self._count - row
        project = self._session.review.project
        if number not in self._rows:
            page = project.log.between(number - _PAGE, number)
            words = project.words.by_id([decision.word_id for decision in page])
            for d in page:
                parts = [describe_decision(d), d.note]
                when = QLocale().toString(
                    QDateTime.fromString(d.at, Qt.DateFormat.ISODate).toLocalTime(), _WHEN
                )
                cells = [
                    when,
                    author(d),
                    words[d.word_id].form,
                    tr(d.action),
                    "; ".join(filter(None, parts)),
                ]
                self._rows[d.id] = d, cells
        return self._rows[number]


class LogPanel(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._model = _Model(session, self)
        self.setModel(self._model)
        as_list(self)
        self.setAccessibleName(tr("Log"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        with_text_size(self, self._fit_columns)
        self.clicked.connect(lambda index: self._jump(index.row()))
        session.replaced.connect(self._model.reload)
        session.reloaded.connect(self._model.reload)
        session.decided.connect(self._model.reload)

    def step(self, step: int) -> None:
        row = self.currentIndex().row() + step
        if 0 <= row < self._model.rowCount():
            self.selectRow(row)
            self._jump(row)

    def _fit_columns(self) -> None:
        for place, width in enumerate(_HEAD.values()):
            self.setColumnWidth(place, width * theme.line_height() // 2)

    def _jump(self, row: int) -> None:
        decision, _ = self._model.entry(row)
        self._session.pick(decision.word_id, follow=True, layer=decision.layer)
