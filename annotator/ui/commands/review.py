"""Deciding, and the tools around it."""

import dataclasses
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from annotator.store.records import Decision
from annotator.ui.dialogs import messages
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.dialogs.progress import ProgressDialog
from annotator.ui.panels.side_tabs import SideTabs
from annotator.ui.session import BACKING_UP, LEARNING, REPORTING, VOTING, Session
from annotator.ui.widgets.controls import Label, line_edit
from annotator.ui.widgets.tag_menu import TagMenu
from annotator.workflow import packs, preferences
from annotator.workflow.review import estimate, progress
from annotator.workflow.review.review import Review
from annotator.workflow.tagging import learning
from engines.text.forms import key
from resources.text import counted, tr


class ReviewCommands:
    def __init__(self, parent: QWidget, session: Session, tabs: SideTabs) -> None:
        self._parent, self._session, self._tabs = parent, session, tabs
        self._learns = True
        self._unlearned = 0
        session.jobs.ended.connect(self._job_ended)
        session.replaced.connect(self._catch_up)
        session.decided.connect(self._count_decision)

    # Deciding

    def confirm(self) -> None:
        focus, review = self._session.focus, self._session.review
        if focus and focus.word.tag in review.chooser.tags:
            self.choose(focus.word.tag or "")
        elif focus:
            self.other_tag()  # there is no valid tag to confirm

    def candidate(self, number: int) -> None:
        focus = self._session.focus
        if focus and number < len(focus.candidates):
            self.choose(focus.candidates[number].tag)

    def choose(self, tag: str) -> None:
        self._decide(lambda review: review.choose(tag))

    def skip(self) -> None:
        self._decide(Review.skip)

    def other_tag(self) -> None:
        focus, chooser = self._session.focus, self._session.review.chooser
        if focus:
            choices = (chooser.choice(focus.word, focus.sentence, tag) for tag in chooser.tags)
            TagMenu(self._parent, choices, self.choose)

    def flag(self) -> None:
        if self._session.focus:
            dialog, note = (
                Dialog(self._parent, tr("Flag"), tr("Flag")),
                line_edit(tr("Note"), tr("A note, if you like")),
            )
            word = self._session.focus.word
            dialog.lay_out(
                Label(
                    tr(
                        "Flag “{form}” for a second look. Its tag stays as it is.",
                        form=word.form[:40],
                    )
                ),
                note,
            )
            dialog.accepted.connect(lambda: self._session.pick(word.id))  # votes may have come in
            dialog.accepted.connect(
                lambda: self._decide(lambda review: review.flag(note.text().strip()))
            )
            dialog.open()
            note.setFocus()

    def _decide(self, decide: Callable[[Review], None]) -> None:
        """In the concordance, the next word is the next hit; elsewhere it is the queue's."""
        was_finished, word = self._session.review.is_finished, self._session.review.word_id
        in_concordance = self._tabs.currentWidget() is self._tabs.concordance
        with self._session.changing(decided=True) as review:
            decide(review)
            if in_concordance and word:
                review.pick(word)
        if in_concordance:
            self._tabs.step(1)
        elif review.is_finished and not was_finished:
            self._session.queue_finished.emit()

    def undo(self) -> None:
        self._reverse(Review.undo)

    def redo(self) -> None:
        self._reverse(Review.redo)

    def _reverse(self, reverse: Callable[[Review], list[Decision]]) -> None:
        with self._session.changing(decided=True) as review:
            decisions = reverse(review)
        if len(decisions) > 1:
            words = counted(len(decisions), tr("word|words"))
            self._session.tell(
                tr("Undone: one step on {words}.", words=words)
                if reverse is Review.undo
                else tr("Redone: one step on {words}.", words=words)
            )
        if decisions and review.project.settings.get("learned"):
            self._unlearned = learning.EVERY  # what was undone is unlearned at once
            self._learn_if_due()

    def retag(self) -> None:
        def apply() -> None:
            with self._session.changing(decided=True) as review:
                review.retag()

        if count := len(self._session.review.retaggable()):
            question = tr(
                "The vote differs from the file on {words}. Give them the vote's tags? Your "
                "decisions stay, and one undo brings the old tags back.",
                words=counted(count, tr("unreviewed word|unreviewed words")),
            )
            messages.ask(self._parent, question, {tr("Retag"): apply})
        else:
            self._session.tell(tr("No unreviewed word has a tag that the vote differs from."))

    def update_morphology(self, on: bool) -> None:
        with self._session.changing() as review:
            review.update_morphology = review.chooser.update_morphology = on

    # Tools

    def set_learning(self, on: bool) -> None:
        self._learns = on

    def _catch_up(self) -> None:
        behind = self._session.is_open and learning.is_behind(self._session.review.project)
        self._unlearned = learning.EVERY if behind else 0
        self._learn_if_due()

    def _count_decision(self) -> None:
        if not self._session.review.filter.spot_check:
            self._unlearned += 1
            self._learn_if_due()

    def _job_ended(self, lane: str) -> None:
        if (
            lane == VOTING
            and self._session.is_open
            and self._session.review.project.settings.get("learned")
        ):
            self._unlearned = learning.EVERY  # new votes have not been amended yet
        self._learn_if_due()

    def _learn_if_due(self) -> None:
        session = self._session
        due = self._learns and self._unlearned >= learning.EVERY and session.is_open
        idle = not session.jobs.running.keys() & {VOTING, LEARNING, BACKING_UP}
        if due and idle and session.review.pack and not session.review.packet:
            self._unlearned = 0
            session.jobs.start(
                LEARNING, tr("Learning"), learning.learn, session.review.project.path
            )

    def spot_check(self) -> None:
        def show(draw: bool) -> None:
            with self._session.changing() as review:
                if draw:
                    review.project.samples.draw(review.filter.documents, estimate.SAMPLE_SIZE)
                review.set_filter(dataclasses.replace(review.filter, states=(), spot_check=True))
            self._tabs.setCurrentWidget(self._tabs.queue)

        review = self._session.review
        answers = {tr("Draw a sample"): partial(show, True)}
        if review.project.settings.get("sampled") == sorted(review.filter.documents):
            answers = {tr("Go on with the last sample"): partial(show, False)} | answers
        question = tr(
            "A spot check measures how many errors are left. You judge, in order, up to "
            "{size} unreviewed words drawn at random. From {least} answers on, "
            "the status bar shows the error rate. Nothing is learned from these answers.",
            size=estimate.SAMPLE_SIZE,
            least=estimate.LEAST_ANSWERS,
        )
        messages.ask(self._parent, question, dict(answers))

    def progress(self) -> None:
        review = self._session.review
        self._session.jobs.start(
            *(
                REPORTING,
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
                packs.edit_ambiguous(review.project, words - {""})
                review.set_filter(review.filter)

        dialog = Dialog(self._parent, tr("Ambiguous words"), tr("Save"))
        editor = QPlainTextEdit()
        editor.setAccessibleName(tr("Ambiguous words"))
        editor.setTabChangesFocus(True)
        editor.setPlainText("\n".join(self._session.review.project.settings.get("ambiguous")))
        dialog.lay_out(
            Label(tr("The words of this project's queue, one a line.")), editor, size=(380, 520)
        )
        dialog.accepted.connect(save)
        dialog.open()

    def rename(self) -> None:
        def save() -> None:
            if name := field.text().strip():
                preferences.put("reviewer", name)
                if self._session.is_open and not self._session.review.packet:
                    with self._session.changing() as review:
                        review.reviewer = name

        dialog, field = (
            Dialog(self._parent, tr("Reviewer"), tr("Save")),
            line_edit(tr("Reviewer"), text=preferences.reviewer()),
        )
        dialog.lay_out(
            Label(tr("Decisions are logged under this name, and undo takes back only its own.")),
            field,
        )
        dialog.accepted.connect(save)
        dialog.open()
        field.setFocus()
        field.selectAll()
