"""Asking how to hand work out, and showing agreement."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.report import shade_counts
from annotator.ui.widgets.controls import (
    CheckBox,
    Label,
    PathField,
    column,
    combo,
    line_edit,
    table,
)
from annotator.workflow.review.review import Review
from annotator.workflow.team import agreement, packets
from resources.text import tr


class HandOutDialog(Dialog):
    requested = Signal(packets.HandOut)

    def __init__(self, parent: QWidget, review: Review) -> None:
        super().__init__(parent, tr("Hand out work"), tr("Write packets"))
        self._review = review
        self.names = line_edit(tr("Annotators"), tr("Their names, separated by commas"))
        self.split = combo(tr("Split"), ((tr("By file"), False), (tr("By word"), True)))
        self.overlap = QSpinBox(maximum=100, value=20, suffix="%")
        self.readers = QSpinBox(minimum=2, suffix=" " + tr("people"))
        self.overlap.setAccessibleName(tr("Overlap"))
        self.readers.setAccessibleName(tr("Overlap read by"))
        self.blind = CheckBox(tr("Blind: no votes, and no other column"))
        self.folder = PathField(tr("Folder"), folder=True)
        self.folder.edit.setText(str(review.project.path.parent / tr("packets")))
        form = QFormLayout()
        for label, field in (
            (tr("Annotators"), self.names),
            (tr("Split"), self.split),
            (tr("Overlap"), self.overlap),
            (tr("Overlap read by"), self.readers),
            ("", self.blind),
            (tr("Folder"), self.folder),
        ):
            form.addRow(label, field)
        left = tr("%n word(s)", None, len(packets.cells_to_share(review.project, review.filter)))
        self.lay_out(
            Label(
                tr("To hand out: {left} left in the queue, with its current filters.", left=left)
            ),
            form,
        )
        self.accepted.connect(self._request)

    def _request(self) -> None:
        self.requested.emit(
            packets.HandOut(
                [name.strip() for name in self.names.text().split(",") if name.strip()],
                self.folder.path() or self._review.project.path.parent,
                self._review.filter,
                self.split.currentData(),
                self.overlap.value() / 100,
                self.readers.value(),
                self.blind.isChecked(),
            )
        )


class AgreementDialog(Dialog):
    def __init__(self, parent: QWidget, figures: agreement.Agreement) -> None:
        super().__init__(parent, tr("Agreement"))
        self.heading = Label(str(figures), bold=True)
        self.tabs = QTabWidget()
        titles = {
            "people": tr("People"),
            "words": tr("Words"),
            "tags": tr("Pairs of values"),
            "confusion": tr("Confusion"),
        }
        for name, content in figures.tables.items():
            page = QWidget()
            view = table(content)
            if name == "confusion":
                shade_counts(view, diagonal=False)
            page.setLayout(column(Label(content.title, "dim"), view, margin=8))
            self.tabs.addTab(page, titles[name])
        self.offer_to_save(list(figures.tables.values()), [str(figures)])
        self.lay_out(self.heading, self.tabs, size=(760, 520))
