"""The gold files that a project consults for precedents."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from annotator.ui.dialogs import Dialog
from annotator.ui.session import OPENING, Session
from annotator.ui.widgets import CONLLU_FILTER, Label, button, row
from annotator.workflow.monitor import counted
from annotator.workflow.precedents import add_references


class ReferencesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Reference files")
        self._session = session
        self._documents = session.review.project.documents.all(reference=True)
        self.list = QListWidget()
        self.list.addItems(
            [f"{d.path}  ({counted(d.totals.words, 'word')})" for d in self._documents]
        )
        self.lay_out(
            Label("Their tags show as precedents. They are never queued, changed or exported."),
            self.list,
            row(button("Add gold files…", self.add), button("Remove", self.remove), None),
        )

    def add(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(
            self, "Add reference files", filter=CONLLU_FILTER
        )[0]:
            session, paths = self._session, [*map(Path, chosen)]
            session.jobs.start(
                *(OPENING, "Adding references", add_references, session.review.project.path, paths),
                on_done=lambda _: session.reload() if session.is_open else None,
            )
            self.close()

    def remove(self) -> None:
        if (index := self.list.currentRow()) >= 0:
            with self._session.changing() as review:
                review.project.documents.remove_reference(self._documents.pop(index).id)
            self.list.takeItem(index)
