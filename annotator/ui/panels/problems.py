"""What validation has found, in the order of the text. A line goes once its sentence is mended."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from annotator.store.repositories.problems import Problem
from annotator.ui import theme
from annotator.ui.formatting import describe_problem
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, as_list, button, column, row, tip
from annotator.workflow.schedule import JobKind
from annotator.workflow.validation import findings
from resources.text import number, tr

_MAX_SHOWN = 1_000


class ProblemsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.problems: list[Problem] = []
        self._line = 0
        self.status = Label(bold=True)
        self.table = QTableWidget(0, 3)
        as_list(self.table)
        self.table.setHorizontalHeaderLabels([tr("Sentence"), tr("Word"), tr("Problem")])
        for place, width in enumerate((5, 6.5)):
            self.table.setColumnWidth(place, round(width * theme.line_height()))
        self.table.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table.setAccessibleName(tr("Problems"))
        top = row(self.status, button(tr("Check all again"), self._check_again))
        top.setStretch(0, 1)
        note = tr("⚠ makes the file invalid UD. ○ is advice: press I to ignore it on a word.")
        self.setLayout(column(top, self.table, Label(note, "dim", 0.92), margin=6))
        self.table.cellClicked.connect(lambda line, _: self._pick(line))
        session.validated.connect(self.refresh)
        session.moved.connect(self._follow)
        session.decided.connect(self.refresh)
        session.reloaded.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if self._session.is_open:
            if not (self._session.review.validates or self._session.review.packet):
                self._session.review.start_validating()
            self.refresh()

    def step(self, step: int) -> None:
        """Go to the next or previous problem; from one that is gone, to that in its place."""
        if self.problems:
            line = self._line + step * self._is_at_line()
            self._pick(max(0, min(line, len(self.problems) - 1)))

    def _is_at_line(self) -> bool:
        current = self.problems[self._line : self._line + 1]
        return any(problem.word_id == self._session.review.word_id for problem in current)

    def _follow(self) -> None:
        """Highlight a line only while its word is the one that keys act on."""
        if self._is_at_line():
            self.table.selectRow(self._line)
        else:
            self.table.clearSelection()

    def refresh(self) -> None:
        if not (self.isVisible() and self._session.is_open):
            return
        review = self._session.review
        self.problems = review.project.problems.all(review.filter.documents, _MAX_SHOWN)
        words = review.project.words.by_id(problem.word_id for problem in self.problems)
        self.table.setRowCount(len(self.problems))
        for at, (_, word_id, _, code, detail) in enumerate(self.problems):
            text = describe_problem(code, detail)
            cells = number(words[word_id].number or 0), words[word_id].form, text
            for place, cell in enumerate(cells):
                item = QTableWidgetItem(cell)
                item.setToolTip(tip(findings.message(code, detail)))
                self.table.setItem(at, place, item)
        self._follow()
        count = tr("%n problem(s)", None, len(self.problems))
        count += "+" * (len(self.problems) == _MAX_SHOWN)
        if review.project.problems.unchecked(review.filter.documents, 1):
            self.status.setText(f"{count} · " + tr("checking…"))
        else:
            self.status.setText(
                count if self.problems else "✓ " + tr("No problems: this is valid UD")
            )

    def _pick(self, line: int) -> None:
        self._line = line
        problem = self.problems[line]
        self._session.pick(problem.word_id, layer=findings.layer_of(problem.code))

    def _check_again(self) -> None:
        self._session.jobs.stop(JobKind.VALIDATING)
        self._session.review.start_validating(with_ignored=True)
        self.refresh()
