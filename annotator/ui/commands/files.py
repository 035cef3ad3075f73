"""Opening and exporting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from annotator.corpus.files import SUFFIXES
from annotator.ui.dialogs import messages
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.references import ReferencesDialog
from annotator.ui.session import BACKING_UP, EXPORTING, OPENING, Session
from annotator.ui.widgets.controls import Label, button, conllu_filter, file_filter
from annotator.ui.widgets.word_list import WordList
from annotator.workflow import preferences
from annotator.workflow.project import backups, export, opening
from annotator.workflow.project.locate import PACKET_SUFFIX, PROJECT_SUFFIX
from annotator.workflow.project.opening import Opened
from annotator.workflow.review import progress
from resources.text import counted, tr

_MOST_RECENT = 12


class FileCommands:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def recent(self) -> list[list[Path]]:
        return [[Path(path) for path in paths] for paths in preferences.get("recent", [])]

    def pick_files(self) -> list[Path]:
        suffixes = (*SUFFIXES, ".txt", PROJECT_SUFFIX, PACKET_SUFFIX)
        kinds = file_filter(tr("CoNLL-U, text, project or packet"), *suffixes)
        return [
            *map(
                Path,
                QFileDialog.getOpenFileNames(self._parent, tr("Open"), self._folder(), kinds)[0],
            )
        ]

    def pick_folder(self) -> list[Path]:
        folder = QFileDialog.getExistingDirectory(self._parent, tr("Open a folder"), self._folder())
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
                    self._session.tell(tr("Not opened: {failure}", failure=failure))

        if paths:
            self._session.opening.emit(paths[0])
            job = partial(opening.open_paths, held=self._session.project_path)
            self._session.jobs.start(OPENING, tr("Opening"), job, list(paths), on_done=opened)

    def offer_to_restore(self, project: Path, text: str) -> None:
        def restore() -> None:
            if self._session.project_path == project:
                self._session.open(None)
            self._session.jobs.stop(BACKING_UP)
            self._session.jobs.start(
                OPENING, tr("Restoring"), backups.restore, project, on_done=reopen
            )

        def reopen(told: str) -> None:
            self.open([project], lambda _: self._session.tell(told))

        question = tr(
            "Restore it? Later decisions that can still be read are added, and the damaged "
            "file is kept."
        )
        messages.ask(self._parent, f"{text}\n\n{question}", {tr("Restore"): restore})

    def export(self) -> None:
        review = self._session.review
        documents = [review.documents[id_] for id_ in review.filter.documents]
        title, source = tr("Export reviewed CoNLL-U"), documents[0].path
        if len(documents) == 1:
            proposed = source.with_name(f"{source.stem}.reviewed{source.suffix}")
            unasked = QFileDialog.Option.DontConfirmOverwrite  # it is asked below, for any number
            chosen = QFileDialog.getSaveFileName(
                self._parent, title, str(proposed), conllu_filter(), options=unasked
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
            *(EXPORTING, tr("Exporting"), export.export, review.project.path, ids, output),
            on_done=lambda summary: ExportDialog(self._parent, self._session, summary).open(),
        )
        existing = [path for path in export.destinations(documents, output) if path.exists()]
        if not existing:
            write()
            return
        what = (
            existing[0].name
            if len(existing) == 1
            else tr("{count:,} files in {output}", count=len(existing), output=output)
        )
        if {document.path for document in documents} & set(existing):
            what = tr("{what}, your source", what=what)
        messages.ask(
            self._parent, tr("Replace {what}?", what=what), {tr("Replace"): write}, risky=True
        )

    def export_log(self) -> None:
        project = self._session.review.project.path
        proposed = str(project.with_name("decisions.csv"))
        if chosen := QFileDialog.getSaveFileName(
            self._parent, tr("Export the log"), proposed, file_filter("CSV", ".csv")
        )[0]:
            self._session.jobs.start(
                *(EXPORTING, tr("Exporting the log"), progress.export_log, project, Path(chosen)),
                on_done=lambda rows: self._session.tell(
                    tr(
                        "Written to {chosen}: {decisions}.",
                        chosen=chosen,
                        decisions=counted(rows, tr("decision|decisions")),
                    )
                ),
            )

    def references(self) -> None:
        ReferencesDialog(self._parent, self._session).open()

    def _folder(self) -> str:
        recent = self.recent()
        return str(recent[0][0].parent) if recent else ""


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, summary: export.Summary) -> None:
        super().__init__(parent, tr("Exported"))
        files = summary.files
        where = (
            str(files[0])
            if len(files) == 1
            else tr("{count:,} files, such as {files}", count=len(files), files=files[0])
        )
        self.text = Label("\n".join(summary.lines()))
        parts: list[QWidget] = [Label(tr("Written: {where}", where=where), bold=True), self.text]
        if summary.tree_edits:
            edits = sorted(summary.tree_edits, key=lambda edit: edit.fault)
            self.edits = WordList(session, tr("Words that need a tree edit"))
            self.edits.show_words([edit.word_id for edit in edits], [edit.fault for edit in edits])
            self.edits.picked.connect(session.pick)
            text = "\n".join(map(str, summary.tree_edits))
            copy = button(
                tr("Copy with files and lines"), lambda: QApplication.clipboard().setText(text)
            )
            self.buttons.addButton(copy, self.buttons.ButtonRole.ActionRole)
            parts += [
                Label(
                    tr("To edit in the tree: {words}", words=counted(len(edits), tr("word|words"))),
                    "warning",
                    bold=True,
                ),
                self.edits,
            ]
        self.lay_out(*parts, size=(720, 520 if summary.tree_edits else 0))
