"""Deciding, and the tools around it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from annotator.store.records import Action, Decision, Layer
from annotator.store.repositories.conventions import Answer
from annotator.ui.commands.editing import EditCommands
from annotator.ui.dialogs import messages
from annotator.ui.dialogs.conventions import ConventionsDialog
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.progress import ProgressDialog
from annotator.ui.dialogs.rules import RulesDialog
from annotator.ui.panels.side_tabs import SideTabs
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, line_edit
from annotator.workflow import preferences
from annotator.workflow.review import bulk, conventions, progress, spot_check
from annotator.workflow.review.conventions import Pattern
from annotator.workflow.review.review import Review
from annotator.workflow.schedule import JobKind
from engines.text.forms import key
from resources.text import marked, tr


class ReviewCommands:
    def __init__(
        self, parent: QWidget, session: Session, tabs: SideTabs, finished: Callable[[], object]
    ) -> None:
        """`finished` is called when a decision leaves nothing waiting in the queue."""
        self._parent = parent
        self._session = session
        self._tabs = tabs
        self._finished = finished
        self.editing = EditCommands(parent, session, self.choose)

    # Deciding

    def confirm(self) -> None:
        if focus := self._session.focus:
            value = focus.cell.value or "_" * (focus.layer == Layer.FEATS)
            if value == "_" or any(choice.value == value for choice in focus.candidates):
                self.choose(value)
            else:
                self.editing.edit()  # there is no valid value to confirm

    def candidate(self, number: int) -> None:
        focus = self._session.focus
        if focus and number < len(focus.candidates):
            self.choose(focus.candidates[number].value)

    def choose(self, value: str, layer: Layer | None = None) -> None:
        self._decide(lambda review, hits: review.choose(value, hits, layer))

    def accept_sentence(self) -> None:
        self._decide(Review.accept_sentence)

    def skip(self) -> None:
        self._decide(Review.skip)

    def ignore_problems(self) -> None:
        if self._session.focus:
            with self._session.changing(decided=True) as review:
                review.ignore_problems()

    def rules(self) -> None:
        RulesDialog(self._parent, self._session).open()

    def flag(self) -> None:
        if self._session.focus:
            dialog = Dialog(self._parent, tr("Flag"), tr("Flag"))
            note = line_edit(tr("Note"), tr("Optional note"))
            word = self._session.focus.word
            dialog.lay_out(
                Label(
                    tr(
                        "Flag “{form}” for a second look. Its value stays as it is.",
                        form=word.form[:40],
                    )
                ),
                note,
            )
            dialog.accepted.connect(lambda: self._session.pick(word.id))  # votes may have come in
            dialog.accepted.connect(
                lambda: self._decide(lambda review, hits: review.flag(note.text().strip(), hits))
            )
            dialog.open()
            note.setFocus()

    def _decide(self, decide: Callable[[Review, Sequence[int] | None], None]) -> None:
        was_finished = self._session.review.is_finished
        hits = self._tabs.hits_in_use()
        with self._session.changing(decided=True) as review:
            decide(review, hits)
        if hits is None and review.is_finished and not was_finished:
            self._finished()

    def undo(self) -> None:
        self._reverse(Review.undo)

    def redo(self) -> None:
        self._reverse(Review.redo)

    def _reverse(self, reverse: Callable[[Review], list[Decision]]) -> None:
        with self._session.changing(decided=True) as review:
            decisions = reverse(review)
        if decisions:
            self._tabs.concordance.refresh()
        is_revision = decisions and decisions[0].action == Action.REVISE
        if (count := len({decision.word_id for decision in decisions})) > 1 and not is_revision:
            words = tr("%n word(s)", None, count)
            self._session.notify(
                tr("Undone: one step on {words}.", words=words)
                if reverse is Review.undo
                else tr("Redone: one step on {words}.", words=words)
            )

    def retag(self) -> None:
        question = marked(
            "The vote differs from the file on {words}. Give them the vote's tags? Your "
            "decisions stay, and one undo brings the old tags back."
        )
        nothing = tr("No unreviewed word has a tag that the vote differs from.")
        self._ask_for_step(bulk.retagging, question, {tr("Retag"): bulk.retagging}, nothing)

    def settle_outside_edits(self) -> None:
        question = marked(
            "Edits made outside Veredito contradict the decisions on {words}. The edits stand for "
            "now, and those words are flagged. Either answer can be undone."
        )
        answers = {
            tr("Put the decisions back"): bulk.reinstating,
            tr("Keep the edits"): bulk.accepting,
        }
        self._ask_for_step(
            bulk.reinstating, question, answers, tr("No outside edit contradicts a decision.")
        )

    def _ask_for_step(
        self, affected: bulk.Step, question: str, answers: Mapping[str, bulk.Step], nothing: str
    ) -> None:
        """Ask which step to make on the `affected` words, or say that there are none."""

        def apply(step: bulk.Step) -> None:
            with self._session.changing(decided=True) as review:
                review.apply(step(review.project, review.filter.documents))
            self._tabs.concordance.refresh()

        review = self._session.review
        if count := bulk.count_words(affected(review.project, review.filter.documents)):
            text = tr(question, words=tr("%n word(s)", None, count))
            messages.ask(
                self._parent, text, {verb: partial(apply, step) for verb, step in answers.items()}
            )
        else:
            self._session.notify(nothing)

    def update_morphology(self, on: bool) -> None:
        with self._session.changing() as review:
            review.set_update_morphology(on)

    # Tools

    def set_learning(self, on: bool) -> None:
        self._session.scheduler.learns = on

    def conventions(self) -> None:
        def show(patterns: list[Pattern]) -> None:
            if patterns:
                dialog = ConventionsDialog(
                    self._parent, self._session, patterns, self._tabs.go_through
                )
                dialog.open()
            else:
                self._session.notify(tr("The files differ from the vote in no systematic way."))

        self._find_conventions(show)

    def offer_conventions(self) -> None:
        """Point out any patterns that have not been asked about."""

        def notify(patterns: list[Pattern]) -> None:
            new = [p for p in patterns if p.convention.answer == Answer.OPEN]
            if words := sum(len(pattern.word_ids) for pattern in new):
                text = tr(
                    "The files may have their own conventions. {patterns} could settle {words}.",
                    patterns=tr("%n answer(s)", None, len(new)),
                    words=tr("%n queued word(s)", None, words),
                )
                self._session.notify(text, tr("Conventions…"), self.conventions, JobKind.REPORTING)

        if JobKind.REPORTING not in self._session.jobs.running:
            self._find_conventions(notify)

    def _find_conventions(self, then: Callable[[list[Pattern]], None]) -> None:
        review = self._session.review
        arguments = review.project.path, list(review.filter.documents)
        title = tr("Looking for conventions")
        self._session.jobs.start(
            JobKind.REPORTING, title, conventions.find, *arguments, on_done=then
        )

    def spot_check(self) -> None:
        def show(_: object = None) -> None:
            with session.changing() as review:
                review.start_spot_check()
            self._tabs.setCurrentWidget(self._tabs.queue)

        def draw() -> None:
            session.jobs.stop(JobKind.LEARNING)
            arguments = review.project.path, list(review.filter.documents), review.layer
            title = tr("Drawing a sample")
            session.jobs.start(JobKind.VOTING, title, spot_check.draw, *arguments, on_done=show)

        session = self._session
        review = session.review
        answers: dict[str, Callable[[], object]] = {}
        is_same_layer = spot_check.layer_of(review.project) == review.layer
        if is_same_layer and spot_check.is_current(review.project, review.filter.documents):
            answers[tr("Continue the last sample")] = show
        answers[tr("Draw a sample")] = draw
        question = tr(
            "A spot check measures how many errors are left. You judge {size} unreviewed words, "
            "drawn at random, without seeing their risks or votes. From the first {count} answers "
            "on, the status bar shows the estimate. Nothing is learned from these answers.",
            size=spot_check.SAMPLE_SIZE,
            count=spot_check.MIN_ANSWERS,
        )
        messages.ask(self._parent, question, answers)

    def progress(self) -> None:
        review = self._session.review
        self._session.jobs.start(
            *(
                JobKind.REPORTING,
                tr("Progress"),
                progress.progress,
                review.project.path,
                list(review.filter.documents),
            ),
            on_done=lambda figures: ProgressDialog(self._parent, figures).open(),
        )

    def edit_words(self) -> None:
        def save() -> None:
            with self._session.changing() as review:
                words = {key(line.strip()) for line in editor.toPlainText().split("\n")}
                review.set_ambiguous(words - {""})

        dialog = Dialog(self._parent, tr("Ambiguous words"), tr("Save"))
        editor = QPlainTextEdit()
        editor.setAccessibleName(tr("Ambiguous words"))
        editor.setTabChangesFocus(True)
        editor.setPlainText("\n".join(self._session.review.project.settings().ambiguous))
        dialog.lay_out(
            Label(tr("The words of this project's queue, one a line.")), editor, size=(380, 520)
        )
        dialog.accepted.connect(save)
        dialog.open()

    def rename(self) -> None:
        def save() -> None:
            if name := field.text().strip():
                preferences.put("reviewer", name)
                if self._session.is_open:
                    with self._session.changing() as review:
                        review.rename_reviewer(name)

        dialog = Dialog(self._parent, tr("Reviewer"), tr("Save"))
        field = line_edit(tr("Reviewer"), text=preferences.reviewer())
        dialog.lay_out(
            Label(tr("Decisions are logged under this name, and undo affects only those.")),
            field,
        )
        dialog.accepted.connect(save)
        dialog.open()
        field.setFocus()
        field.selectAll()
