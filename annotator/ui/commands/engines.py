"""Running and training engines."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.store.records import Layer
from annotator.ui.dialogs import messages
from annotator.ui.dialogs.engines import EnginesDialog
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.report import ReportDialog
from annotator.ui.dialogs.train import SetUpDialog, TrainDialog
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, conllu_filter, table
from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project.opening import Opened
from annotator.workflow.schedule import JobKind
from annotator.workflow.tagging import audit
from annotator.workflow.tagging.preannotate import FileResult, preannotate
from annotator.workflow.training import bertimbau, evaluate, report, train
from engines.errors import EngineError
from engines.packs.pack import Pack
from engines.voting.ensemble import missing_encoders
from resources import atomic
from resources.text import number, tr


class EngineCommands:
    def __init__(self, parent: QWidget, session: Session, voted: Callable[[], object]) -> None:
        """`voted` is called when the engines have finished voting."""
        self._voted = voted
        self._parent = parent
        self._session = session

    # Voting

    def preannotate(self) -> None:
        self._vote(tr("Pre-annotating"), preannotate, self._report_results)

    def add_layer(self, layer: Layer) -> None:
        try:
            with self._session.changing(listed=True) as review:
                review.add_layer(layer)
        except EngineError as error:
            self._session.notify(str(error))
        else:
            self._session.jobs.stop(JobKind.VOTING)
            self.preannotate()

    def batch(self, opened: Opened) -> None:
        if self._session.review.packet:
            self._session.notify(
                tr("A packet is not pre-annotated: it holds what the lead chose to send.")
            )
            return

        def show(results: list[FileResult]) -> None:
            self._show_results(opened.failures, results)
            self._voted()

        self._vote(tr("Batch pre-annotating"), preannotate, show)

    def audit(self) -> None:
        question = tr(
            "Audit adds to the pack's vote that of engines trained on these files, each part "
            "being judged by the others. It changes no tag, and takes some minutes for every "
            "50,000 words."
        )
        run = partial(self._vote, tr("Auditing"), audit.audit, self._audited)
        messages.ask(self._parent, question, {tr("Audit"): run})

    def _vote(
        self, title: str, function: Callable[..., object], then: Callable[..., object]
    ) -> None:
        review = self._session.review
        arguments = review.project.path, list(review.filter.documents)
        self._with_consent(
            packs.pack_of(review.project),
            packs.choice_of(review.project),
            lambda choice: self._session.jobs.start(
                JobKind.VOTING, title, function, *arguments, choice, on_done=then
            ),
        )

    def _with_consent(
        self, pack: Pack, choice: EngineChoice, go: Callable[[EngineChoice], None]
    ) -> None:
        """Call `go`, after asking whether a missing encoder may be downloaded."""
        offline = dataclasses.replace(choice, may_download=False)
        missing = missing_encoders(pack, choice.engines or pack.manifest.engines)
        if not missing:
            go(offline)
            return
        names = ", ".join(
            f"{encoder.name} ({packs.megabytes(encoder.size)})" for encoder in missing
        )
        messages.ask(
            self._parent,
            tr(
                "The most accurate engines need {names}, which is downloaded once. Without it the "
                "light engines vote alone, and make about a third more errors.",
                names=names,
            ),
            {tr("Download"): partial(go, choice), tr("Light engines only"): partial(go, offline)},
        )

    def _report_results(self, results: list[FileResult]) -> None:
        if len(results) > 1 and any(result.error or result.notices for result in results):
            self._show_results({}, results)
        elif results:
            for notice in results[0].notices:
                self._session.notify(notice)
            if results[0].error:
                self._session.notify(results[0].error, tr("Train a pack…"), self.train)
        self._session.restart_queue()
        self._voted()

    def _audited(self, summary: str) -> None:
        with self._session.changing() as review:
            review.set_filter(dataclasses.replace(review.filter, ambiguous_only=False))
        self._session.notify(summary)

    def _show_results(self, failures: Mapping[Path, str], results: list[FileResult]) -> None:
        name = self._session.review.project.name_of
        results = [FileResult(path, error=error) for path, error in failures.items()] + results
        rows = [
            [
                name(r.path),
                number(r.totals.words),
                number(r.totals.queued),
                (
                    tr("Failed: {error}", error=r.error)
                    if r.error
                    else " ".join([tr("Ready."), *r.notices])
                ).replace(str(r.path), r.path.name),
            ]
            for r in sorted(results, key=lambda result: not result.error)
        ]
        failed = sum(bool(result.error) for result in results)
        dialog = Dialog(self._parent, tr("Results by file"))
        dialog.lay_out(
            Label(
                tr(
                    "Files ready for review: {ready:,}. Failed: {failed:,}.",
                    ready=len(rows) - failed,
                    failed=failed,
                ),
                bold=True,
            ),
            table(
                report.Table(
                    tr("Results"), [tr("File"), tr("Words"), tr("Queued"), tr("Result")], rows
                ),
                figures=False,
            ),
            size=(900, 420),
        )
        dialog.open()
        self._session.restart_queue()

    # Packs

    def configure(self) -> None:
        project = self._session.review.project
        dialog = EnginesDialog(self._parent, packs.pack_of(project), packs.choice_of(project))
        dialog.chosen.connect(partial(packs.save_choice, project))
        dialog.open()

    def choose_pack(self) -> None:
        start = str(preferences.home() / "packs")
        if folder := QFileDialog.getExistingDirectory(
            self._parent, tr("Choose a pack's folder"), start
        ):
            self.use(Pack.open(Path(folder)))

    def use(self, pack: Pack, by_name: bool = True) -> None:
        if not self._session.is_open:
            return
        self._session.jobs.stop(JobKind.VOTING)
        with self._session.changing(listed=True) as review:
            review.use_pack(pack, by_name)
        self._session.notify(
            tr("This project now uses “{pack}”.", pack=pack.manifest.name),
            tr("Pre-annotate"),
            self.preannotate,
            JobKind.VOTING,
        )

    def train(self) -> None:
        def start(request: train.Request) -> None:
            scratch = atomic.scratch_for(request.output)
            self._session.jobs.start(
                JobKind.TRAINING,
                tr("Training a pack"),
                train.train,
                request,
                on_done=trained,
                scratch=scratch,
            )

        def trained(pack: Pack) -> None:
            self._offer(
                pack, tr("The pack in {folder} is ready.", folder=pack.folder), by_name=True
            )

        dialog = TrainDialog(self._parent)
        dialog.requested.connect(start)
        dialog.open()

    def set_up(self) -> None:
        dialog = SetUpDialog(self._parent)
        dialog.requested.connect(self.start_set_up)
        dialog.open()

    def start_set_up(self, request: bertimbau.Request) -> None:
        def finished(outcome: bertimbau.Outcome) -> None:
            if outcome.rejection:
                self._session.notify(str(outcome))
            else:
                self._offer(outcome.pack, str(outcome), by_name=False)

        self._session.jobs.start(
            *(JobKind.TRAINING, tr("Setting up BERTimbau"), bertimbau.set_up, request),
            on_done=finished,
            scratch=bertimbau.staging_dir(),
        )

    def _offer(self, pack: Pack, text: str, by_name: bool) -> None:
        text += " " + tr(
            "Its vote tags {score}% of its dev words right.",
            score=report.percent(pack.manifest.scores.all),
        )
        verb = tr("Use it in this project") if self._session.is_open else ""
        self._session.notify(text, verb, partial(self.use, pack, by_name))

    def evaluate(self) -> None:
        gold = QFileDialog.getOpenFileNames(
            self._parent, tr("Evaluate on gold files"), filter=conllu_filter()
        )[0]
        if not gold:
            return
        project = self._session.review.project if self._session.is_open else None
        pack = packs.pack_of(project) if project else packs.open_pack(None, Monitor())

        def start(choice: EngineChoice) -> None:
            request = evaluate.Request([*map(Path, gold)], pack.folder, choice)
            self._session.jobs.start(
                *(JobKind.REPORTING, tr("Evaluating"), evaluate.evaluate, request),
                on_done=lambda figures: ReportDialog(self._parent, figures).open(),
            )

        self._with_consent(pack, packs.choice_of(project) if project else EngineChoice(), start)
