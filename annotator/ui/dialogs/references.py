"""The gold files that a project consults for precedents."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, conllu_filter, row
from annotator.workflow.review.precedents import add_references
from annotator.workflow.schedule import JobKind
from resources.text import tr


class ReferencesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Reference files"))
        self._session = session
        self._documents = session.review.project.documents.all(reference=True)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Reference files"))
        self.list.addItems(
            [f"{d.path}  ({tr('%n word(s)', None, d.totals.words)})" for d in self._documents]
        )
        self.lay_out(
            Label(tr("Their tags show as precedents. They are never queued, changed or exported.")),
            self.list,
            row(button(tr("Add gold files…"), self.add), button(tr("Remove"), self.remove), None),
        )

    def add(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(
            self, tr("Add reference files"), filter=conllu_filter()
        )[0]:
            session = self._session
            paths = [*map(Path, chosen)]
            session.jobs.start(
                *(
                    JobKind.OPENING,
                    tr("Adding references"),
                    add_references,
                    session.review.project.path,
                    paths,
                ),
                on_done=lambda _: session.reload() if session.is_open else None,
            )
            self.close()

    def remove(self) -> None:
        if (index := self.list.currentRow()) >= 0:
            with self._session.changing() as review:
                review.remove_reference(self._documents.pop(index).id)
            self.list.takeItem(index)
