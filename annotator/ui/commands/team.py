"""Handing out, merging, agreement and adjudication."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import (
    QFileDialog,
    QWidget,
)

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.team import AgreementDialog, HandOutDialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import (
    Label,
    file_filter,
    table,
)
from annotator.workflow.project.access import PACKET_SUFFIX, PROJECT_SUFFIX
from annotator.workflow.schedule import JobKind
from annotator.workflow.team import agreement, packets, returning
from annotator.workflow.training.report import Table
from resources.text import tr


class TeamCommands:
    def __init__(self, parent: QWidget, session: Session, adjudicate: Callable[[], None]) -> None:
        self._parent = parent
        self._session = session
        self._adjudicate = adjudicate

    def hand_out(self) -> None:
        def start(request: packets.HandOut) -> None:
            self._session.jobs.start(
                JobKind.EXPORTING,
                tr("Handing out"),
                packets.hand_out,
                project,
                request,
                on_done=written,
            )

        def written(sizes_by_path: dict[Path, int]) -> None:
            sizes = ", ".join(
                f"{path.stem} ({tr('%n word(s)', None, words)})"
                for path, words in sizes_by_path.items()
            )
            self._session.notify(
                tr(
                    "Packets to send, in {parent}: {sizes}.",
                    parent=next(iter(sizes_by_path)).parent,
                    sizes=sizes,
                )
            )

        project = self._session.review.project.path
        dialog = HandOutDialog(self._parent, self._session.review)
        dialog.requested.connect(start)
        dialog.open()

    def merge(self) -> None:
        def merged(result: returning.MergeReport) -> None:
            if result.merged:
                self._session.notify(
                    tr("Merged. {names}.", names=". ".join(result.merged)),
                    tr("Adjudicate"),
                    self._adjudicate,
                )
            for refusal in result.refused:
                self._session.notify(tr("Not merged: {refusal}", refusal=refusal))

        project = self._session.review.project.path
        kinds = file_filter(tr("Packets and copies of the project"), PACKET_SUFFIX, PROJECT_SUFFIX)
        if chosen := QFileDialog.getOpenFileNames(
            self._parent, tr("Merge"), str(project.parent), kinds
        )[0]:
            self._session.jobs.start(
                JobKind.EXPORTING,
                tr("Merging"),
                returning.merge,
                project,
                [*map(Path, chosen)],
                on_done=merged,
            )

    def agreement(self) -> None:
        self._session.jobs.start(
            *(
                JobKind.REPORTING,
                tr("Agreement"),
                agreement.agreement,
                self._session.review.project.path,
                self._session.review.layer,
            ),
            on_done=lambda figures: AgreementDialog(self._parent, figures).open(),
        )

    def packets(self) -> None:
        def show(content: Table) -> None:
            dialog = Dialog(self._parent, tr("Packets"))
            note = tr("A packet's progress counts the decisions that have been merged.")
            dialog.offer_to_save([content])
            dialog.lay_out(Label(note, "dim"), table(content), size=(820, 360))
            dialog.open()

        path = self._session.review.project.path
        self._session.jobs.start(
            JobKind.REPORTING, tr("Packets"), packets.progress, path, on_done=show
        )
