"""Opening and exporting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from annotator.ui import dialogs
from annotator.ui.dialogs import Dialog
from annotator.ui.references_dialog import ReferencesDialog
from annotator.ui.session import EXPORTING, OPENING, Session
from annotator.ui.widgets import CONLLU_FILTER, Label, button
from annotator.ui.word_list import WordList
from annotator.workflow import export, opening, preferences, progress
from annotator.workflow.locate import PACKET_SUFFIX, PROJECT_SUFFIX
from annotator.workflow.monitor import counted
from annotator.workflow.opening import Opened

_MOST_RECENT = 12


class FileCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def recent(self) -> list[list[Path]]:
        return [[Path(path) for path in paths] for paths in preferences.get("recent", [])]

    def pick_files(self) -> list[Path]:
        kinds = CONLLU_FILTER.replace(
            "CoNLL-U (",
            f"CoNLL-U, text, project or packet (*{PROJECT_SUFFIX} *{PACKET_SUFFIX} *.txt ",
        )
        return [
            *map(Path, QFileDialog.getOpenFileNames(self._parent, "Open", self._folder(), kinds)[0])
        ]

    def pick_folder(self) -> list[Path]:
        folder = QFileDialog.getExistingDirectory(self._parent, "Open a folder", self._folder())
        return [Path(folder)] if folder else []

    def open_sample(self) -> None:
        self.open([opening.sample()])

    def open(self, paths: Sequence[Path], then: Callable[[Opened], object] | None = None) -> None:
        def opened(result: Opened) -> None:
            preferences.put_first("recent", [str(path.resolve()) for path in paths], _MOST_RECENT)
            self._session.open(result)
            if then:
                then(result)
            else:
                for failure in result.failures.values():
                    self._session.tell(f"Not opened: {failure}")

        if paths:
            self._session.opening.emit(paths[0])
            self._session.jobs.start(
                OPENING, "Opening", opening.open_paths, list(paths), on_done=opened
            )

    def export(self) -> None:
        review = self._session.review
        documents = [review.documents[id_] for id_ in review.filter.documents]
        title, source = "Export reviewed CoNLL-U", documents[0].path
        if len(documents) == 1:
            proposed = source.with_name(f"{source.stem}.reviewed{source.suffix}")
            unasked = QFileDialog.Option.DontConfirmOverwrite  # it is asked below, for any number
            chosen = QFileDialog.getSaveFileName(
                self._parent, title, str(proposed), CONLLU_FILTER, options=unasked
            )[0]
        else:
            chosen = QFileDialog.getExistingDirectory(
                self._parent, title, str(source.parent.parent)
            )
        if not chosen:
            return
        ids, output = [document.id for document in documents], Path(chosen)
        write = partial(
            self._session.jobs.start,
            *(EXPORTING, "Exporting", export.export, review.project.path, ids, output),
            on_done=lambda summary: ExportDialog(self._parent, self._session, summary).open(),
        )
        existing = [path for path in export.destinations(documents, output) if path.exists()]
        if not existing:
            write()
            return
        what = existing[0].name if len(existing) == 1 else f"{len(existing):,} files in {output}"
        if {document.path for document in documents} & set(existing):
            what += ", your source"
        dialogs.ask(self._parent, f"Replace {what}?", {"Replace": write}, risky=True)

    def export_log(self) -> None:
        project = self._session.review.project.path
        proposed = str(project.with_name("decisions.csv"))
        if chosen := QFileDialog.getSaveFileName(
            self._parent, "Export the log", proposed, "CSV (*.csv)"
        )[0]:
            self._session.jobs.start(
                *(EXPORTING, "Exporting the log", progress.export_log, project, Path(chosen)),
                on_done=lambda rows: self._session.tell(
                    f"{counted(rows, 'decision')} written to {chosen}."
                ),
            )

    def references(self) -> None:
        ReferencesDialog(self._parent, self._session).open()

    def _folder(self) -> str:
        recent = self.recent()
        return str(recent[0][0].parent) if recent else ""


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, summary: export.Summary) -> None:
        super().__init__(parent, "Exported")
        files = summary.files
        where = str(files[0]) if len(files) == 1 else f"{len(files):,} files, such as {files[0]}"
        self.text = Label("\n".join(summary.lines()))
        parts: list[QWidget] = [Label(f"Written: {where}", bold=True), self.text]
        if summary.tree_edits:
            edits = sorted(summary.tree_edits, key=lambda edit: edit.fault)
            self.edits = WordList(session, "Words that need a tree edit")
            self.edits.show_words([edit.word_id for edit in edits], [edit.fault for edit in edits])
            self.edits.picked.connect(session.pick)
            text = "\n".join(map(str, summary.tree_edits))
            copy = button(
                "Copy with files and lines", lambda: QApplication.clipboard().setText(text)
            )
            self.buttons.addButton(copy, self.buttons.ButtonRole.ActionRole)
            parts += [
                Label(f"To edit in the tree: {counted(len(edits), 'word')}", "warning", bold=True),
                self.edits,
            ]
        self.lay_out(*parts, size=(720, 520 if summary.tree_edits else 0))
