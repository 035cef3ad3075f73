"""Opening and exporting."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.corpus.files import SUFFIXES
from annotator.ui.dialogs import messages
from annotator.ui.dialogs.export import ExportDialog
from annotator.ui.dialogs.references import ReferencesDialog
from annotator.ui.dialogs.split_text import SplitTextDialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import conllu_filter, file_filter
from annotator.workflow import preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import backups, export, opening, text_documents
from annotator.workflow.project.access import PACKET_SUFFIX, PROJECT_SUFFIX
from annotator.workflow.project.merge import offers, restoring
from annotator.workflow.project.opening import Opened
from annotator.workflow.review import precedents, progress
from annotator.workflow.schedule import JobKind
from annotator.workflow.tagging.raw_text import SplitOptions
from annotator.workflow.training.treebank import Treebank
from resources.text import tr

_MAX_RECENT = 12
_MAX_NAMED = 8


class FileCommands:
    def __init__(
        self, parent: QWidget, session: Session, preview: Callable[[Path], object]
    ) -> None:
        """`preview` shows the start of a file while it is being opened."""
        self._parent = parent
        self._session = session
        self._preview = preview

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
        """Open files, after asking how to split any new plain text among them."""
        if texts := text_documents.texts_to_split(paths):
            self._ask_how_to_split(
                texts, SplitOptions(), lambda options: self._open(paths, then, options, False)
            )
        else:
            self._open(paths, then, None, False)

    def split_again(self) -> None:
        review = self._session.review
        documents = [review.documents[id_] for id_ in review.filter.documents]
        texts = {d.text_path: d for d in documents if d.text_path and d.text_path.is_file()}
        if texts:
            earlier = SplitOptions(*next(iter(texts.values())).text_options or ())
            self._ask_how_to_split(
                [*texts], earlier, lambda options: self._open([*texts], None, options, True)
            )
        else:
            self._session.notify(tr("None of these files was split from a plain text."))

    def _ask_how_to_split(
        self, texts: Sequence[Path], proposed: SplitOptions, then: Callable[[SplitOptions], None]
    ) -> None:
        project = self._session.review.project if self._session.is_open else None
        is_inside = project and texts[0].resolve().is_relative_to(project.folder)
        pack = text_documents.splitting_pack(project if is_inside else None, Monitor())
        dialog = SplitTextDialog(self._parent, texts, pack, proposed.split)
        dialog.chosen.connect(then)
        dialog.open()

    def _open(
        self,
        paths: Sequence[Path],
        then: Callable[[Opened], object] | None,
        splitting: SplitOptions | None,
        split_again: bool,
    ) -> None:
        session = self._session

        def opened(result: Opened) -> None:
            own = [str(path.resolve()) for path in paths if path.resolve() not in result.others]
            preferences.put_first("recent", own, _MAX_RECENT)
            session.open(result)
            if then:
                then(result)
            else:
                for failure in result.failures.values():
                    session.notify(tr("Not opened: {failure}", failure=failure))
            self._ask_after_opening(result)

        if not paths:
            return
        current = session.review.project.folder if session.is_open else None
        if current and any(path.resolve() in current.parents for path in paths):
            session.open(None)  # its project is about to be merged into another
        self._preview(paths[0])
        options = opening.OpenOptions(splitting, split_again)
        job = partial(opening.open_paths, held=session.project_path, options=options)
        session.jobs.start(JobKind.OPENING, tr("Opening"), job, list(paths), on_done=opened)
        session.jobs.stop(JobKind.RELOADING, JobKind.BACKING_UP)

    def offer_to_restore(self, project: Path, text: str) -> None:
        question = tr(
            "Restore it? Later decisions that can still be read are added, and the damaged "
            "file is kept."
        )
        restore = partial(self._restore, project)
        messages.ask(self._parent, f"{text}\n\n{question}", {tr("Restore"): restore})

    def _restore(self, project: Path) -> None:
        def reopen(message: str) -> None:
            self.open([project], lambda _: self._session.notify(message))

        self._session.open(None)
        self._session.jobs.stop(JobKind.BACKING_UP)
        self._session.jobs.start(
            JobKind.OPENING, tr("Restoring"), restoring.restore, project, on_done=reopen
        )

    def _ask_after_opening(self, opened: Opened) -> None:
        """Ask about earlier work that was found. Cancel leaves the question for the next time."""
        if opened.others:
            self._session.notify(
                tr(
                    "Not opened here, since they belong to another folder's project: {names}. To "
                    "work on them together, open a folder that holds them all.",
                    names=", ".join(path.name for path in opened.others[:_MAX_NAMED]),
                ),
                tr("Open them instead"),
                partial(self.open, opened.others),
            )
        if backup := opened.backup:
            question = tr(
                "A project that was here before has a backup of {backup}. Restore its decisions? "
                "Those made since then are kept.",
                backup=backup,
            )
            answers = {
                tr("Restore"): partial(self._restore, backup.project),
                tr("Do not ask again"): partial(backups.dismiss, opened.project, backup),
            }
            messages.ask(self._parent, question, dict(answers))
        elif opened.offers:
            self._ask_to_carry_over(opened.project, opened.offers)

    def _ask_to_carry_over(self, project: Path, pending: Sequence[offers.Offer]) -> None:
        def answer(accept: bool) -> None:
            arguments = project, [offer.document for offer in shown], accept
            title = tr("Carrying decisions over")
            self._session.jobs.start(
                JobKind.EXPORTING, title, offers.answer, *arguments, on_done=answered
            )

        def answered(_: object) -> None:
            if self._session.project_path == project:
                self._session.reload()
                self._session.restart_queue()
                if rest := pending[len(shown) :]:
                    self._ask_to_carry_over(project, rest)

        shown = pending[:_MAX_NAMED]
        question = "\n".join(
            [*map(str, shown), "", tr("Carry the earlier decisions and votes over?")]
        )
        answers = {
            tr("Carry over"): partial(answer, True),
            tr("Keep separate"): partial(answer, False),
        }
        messages.ask(self._parent, question, dict(answers))

    def export(self) -> None:
        review = self._session.review
        documents = [review.documents[id_] for id_ in review.filter.documents]
        title = tr("Export reviewed CoNLL-U")
        source = documents[0].path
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
        ids = [document.id for document in documents]
        output = Path(chosen)
        write = partial(
            self._session.jobs.start,
            *(JobKind.EXPORTING, tr("Exporting"), export.export, review.project.path, ids, output),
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
                *(
                    JobKind.EXPORTING,
                    tr("Exporting the log"),
                    progress.export_log,
                    project,
                    Path(chosen),
                ),
                on_done=lambda rows: self._session.notify(
                    tr(
                        "Written to {chosen}: {decisions}.",
                        chosen=chosen,
                        decisions=tr("%n decision(s)", None, rows),
                    )
                ),
            )

    def references(self) -> None:
        ReferencesDialog(self._parent, self._session).open()

    def add_porttinari(self) -> None:
        def start() -> None:
            session.jobs.start(
                JobKind.OPENING,
                tr("Adding references"),
                precedents.add_porttinari,
                session.review.project.path,
                Treebank(),
                on_done=lambda _: session.reload() if session.is_open else None,
            )

        session = self._session
        question = tr(
            "Download the Porttinari treebank (about 10 MB, CC BY 4.0) from Universal "
            "Dependencies, and show its tags among the precedents?"
        )
        messages.ask(self._parent, question, {tr("Download"): start})

    def _folder(self) -> str:
        recent = self.recent()
        return str(recent[0][0].parent) if recent else ""
