"""Handing out, merging, agreement and adjudication."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFileDialog,
    QFormLayout,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from annotator.store.records import SETTLED
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.report import shaded
from annotator.ui.session import EXPORTING, REPORTING, Session
from annotator.ui.widgets.controls import (
    Label,
    PathField,
    column,
    combo,
    file_filter,
    line_edit,
    table,
)
from annotator.workflow.project.locate import PACKET_SUFFIX
from annotator.workflow.review.review import Review
from annotator.workflow.team import agreement, packets
from resources.text import counted, tr


class TeamCommands:
    def __init__(self, parent: QWidget, session: Session, adjudicate: Callable[[], None]) -> None:
        self._parent, self._session, self._adjudicate = parent, session, adjudicate

    def hand_out(self) -> None:
        def start(request: packets.HandOut) -> None:
            self._session.jobs.start(
                EXPORTING, tr("Handing out"), packets.hand_out, project, request, on_done=written
            )

        def written(packets: dict[Path, int]) -> None:
            sizes = ", ".join(
                f"{path.stem} ({counted(words, tr('word|words'))})"
                for path, words in packets.items()
            )
            self._session.tell(
                tr(
                    "Packets to send, in {parent}: {sizes}.",
                    parent=next(iter(packets)).parent,
                    sizes=sizes,
                )
            )

        project, dialog = (
            self._session.review.project.path,
            HandOutDialog(self._parent, self._session.review),
        )
        dialog.requested.connect(start)
        dialog.open()

    def merge(self) -> None:
        def merged(result: tuple[list[str], list[str]]) -> None:
            if result[0]:
                self._session.tell(
                    tr("Merged. {names}.", names=". ".join(result[0])),
                    tr("Adjudicate"),
                    self._adjudicate,
                )
            for refusal in result[1]:
                self._session.tell(tr("Not merged: {refusal}", refusal=refusal))

        project, kinds = (
            self._session.review.project.path,
            file_filter(tr("Packets"), PACKET_SUFFIX),
        )
        if chosen := QFileDialog.getOpenFileNames(
            self._parent, tr("Merge packets"), str(project.parent), kinds
        )[0]:
            self._session.jobs.start(
                EXPORTING,
                tr("Merging"),
                packets.merge,
                project,
                [*map(Path, chosen)],
                on_done=merged,
            )

    def agreement(self) -> None:
        self._session.jobs.start(
            *(REPORTING, tr("Agreement"), agreement.agreement, self._session.review.project.path),
            on_done=lambda figures: AgreementDialog(self._parent, figures).open(),
        )


class HandOutDialog(Dialog):
    requested = Signal(packets.HandOut)

    def __init__(self, parent: QWidget, review: Review) -> None:
        super().__init__(parent, tr("Hand out work"), tr("Write packets"))
        self._review = review
        self.names = line_edit(tr("Annotators"), tr("Their names, parted by commas"))
        self.split = combo(tr("Split"), ((tr("By file"), False), (tr("By word"), True)))
        self.overlap, self.readers = (
            QSpinBox(maximum=100, value=20, suffix="%"),
            QSpinBox(minimum=2, suffix=" " + tr("people")),
        )
        self.overlap.setAccessibleName(tr("Overlap"))
        self.readers.setAccessibleName(tr("Overlap read by"))
        self.blind = QCheckBox(tr("Blind: no votes, and no column that gives the tag away"))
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
        left = counted(
            sum(item.state not in SETTLED for item in review.project.queue.items(review.filter)),
            tr("word|words"),
        )
        self.lay_out(
            Label(tr("To share out: {left} left in the queue, as it is filtered now.", left=left)),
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
        self.heading, self.tabs = Label(str(figures), bold=True), QTabWidget()
        titles = {
            "people": tr("People"),
            "words": tr("Words"),
            "tags": tr("Tags"),
            "confusion": tr("Confusion"),
        }
        for name, content in figures.tables.items():
            page, view = QWidget(), table(content)
            view = shaded(view, diagonal=False) if name == "confusion" else view
            page.setLayout(column(Label(content.title, "dim"), view, margin=8))
            self.tabs.addTab(page, titles[name])
        self.lay_out(self.heading, self.tabs, size=(760, 520))
