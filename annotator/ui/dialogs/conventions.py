"""The patterns in which a corpus differs from the engines, with examples and an answer for each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QListWidget, QWidget
from shiboken6 import isValid

from annotator.store.repositories.conventions import Answer, Convention
from annotator.ui.dialogs.messages import Dialog, ask
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.review import conventions
from annotator.workflow.review.conventions import Pattern
from annotator.workflow.schedule import JobKind
from resources.text import tr

_MARKS: dict[str, str] = {Answer.KEPT: "✓ ", Answer.REVIEWED: "● "}


class ConventionsDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        patterns: list[Pattern],
        go_through: Callable[[Convention], object],
    ) -> None:
        super().__init__(parent, tr("Conventions"))
        self._session = session
        self._patterns = patterns
        self._go_through = go_through
        self._is_busy = False
        self.list = QListWidget()
        self.list.setSpacing(2)
        self.list.setAccessibleName(tr("Conventions"))
        self.examples = WordList(session, tr("Examples"))
        self._keep = button(tr("Keep as a convention"), partial(self._answer, Answer.KEPT))
        self._change = button("", self._ask_to_change)
        self._review = button(tr("Go through them"), partial(self._answer, Answer.REVIEWED))
        self._withdraw = button(tr("Withdraw"), partial(self._answer, Answer.OPEN))
        explanation = tr(
            "Your files differ from the engines in these systematic ways. The words of a kept "
            "convention leave the queue, and its exceptions are queued."
        )
        self.lay_out(
            Label(explanation),
            self.list,
            row(self._keep, self._change, self._review, self._withdraw, None),
            self.examples,
            size=(900, 640),
        )
        self.list.setMaximumHeight(self.height() // 3)
        self.list.currentRowChanged.connect(self._show_current)
        self._list(0)
        self.list.setFocus()

    def _list(self, current: int) -> None:
        self.list.clear()
        for pattern in self._patterns:
            mark = _MARKS.get(pattern.convention.answer, "")
            self.list.addItem(f"{mark}{pattern}  ({tr('%n word(s)', None, len(pattern.word_ids))})")
        self.list.setCurrentRow(min(current, len(self._patterns) - 1))
        self._show_current()

    def _show_current(self) -> None:
        index = self.list.currentRow()
        pattern = self._patterns[index] if 0 <= index < len(self._patterns) else None
        is_kept = bool(pattern and pattern.convention.answer == Answer.KEPT)
        for control in (self._keep, self._change, self._review, self._withdraw):
            control.setVisible(bool(pattern) and is_kept == (control is self._withdraw))
            control.setEnabled(not self._is_busy)
        if pattern is None:
            self.examples.empty()
            return
        text = tr("Change all to {tag}", tag=pattern.convention.vote)
        self._change.setText(text.replace("&", "&&"))
        groups = [tr("As the file has them")] * len(pattern.word_ids)
        groups += [tr("Exceptions")] * len(pattern.exceptions)
        self.examples.show_words([*pattern.word_ids, *pattern.exceptions], groups)

    def _answer(self, given: Answer) -> None:
        def answered(_: object) -> None:
            if given == Answer.REVIEWED:
                self._go_through(pattern.convention)
                self.close()
                return
            self._is_busy = False
            self._session.restart_queue()
            self._patterns[index] = pattern._replace(
                convention=pattern.convention._replace(answer=given)
            )
            self._list(index + (given == Answer.KEPT))

        session = self._session
        index = self.list.currentRow()
        pattern = self._patterns[index]
        arguments = session.review.project.path, pattern.convention, given, session.review.reviewer
        self._is_busy = JobKind.VOTING not in session.jobs.running
        session.jobs.start(
            JobKind.VOTING,
            tr("Applying conventions"),
            conventions.answer,
            *arguments,
            on_done=lambda result: answered(result) if isValid(self) else None,
        )
        self._show_current()

    def _ask_to_change(self) -> None:
        pattern = self._patterns[self.list.currentRow()]
        question = tr(
            "Change {words} from {old} to {new}? It is one undo step.",
            words=tr("%n word(s)", None, len(pattern.word_ids)),
            old=pattern.convention.value,
            new=pattern.convention.vote,
        )
        ask(self, question, {tr("Change all"): self._change_all})

    def _change_all(self) -> None:
        index = self.list.currentRow()
        pattern = self._patterns.pop(index)
        with self._session.changing(decided=True) as review:
            review.apply(
                conventions.changing_all(review.project, review.chooser, pattern, review.reviewer)
            )
        self._list(index)
