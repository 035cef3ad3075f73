"""Beside the current word: how it is tagged in the most similar places."""

from collections.abc import Iterator

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from annotator.store.repositories.search import Neighbours, Source
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, button, column
from annotator.ui.widgets.word_list import WordList, state_mark
from annotator.workflow.review.precedents import MAX_COMPARED, Precedents, precedents
from resources.text import marked, number, tr

_MARKS = {Source.REFERENCE: "★", Source.FILE: "○"}
_TITLES = {
    Source.DECIDED: marked("Decided"),
    Source.REFERENCE: marked("Reference"),
    Source.FILE: marked("The files' own, unreviewed"),
}


class PrecedentsPanel(QWidget):
    download_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._known: dict[int, Neighbours] = {}
        self.tally = Label(tone="dim")
        self.list = WordList(session, tr("Precedents"))
        self.tally.setMinimumWidth(1)
        self.download = button(tr("Add Porttinari as a reference…"), self.download_requested.emit)
        self.download.hide()
        self.setLayout(
            column(
                Label(tr("Precedents"), size=1.15, bold=True),
                self.tally,
                self.list,
                self.download,
                margin=8,
            )
        )
        self._soon = QTimer(self, singleShot=True, interval=40)  # after the next item is painted
        self._soon.timeout.connect(self._look)
        self._steps: Iterator[Precedents | None] = iter(())
        self._next_step = QTimer(self, interval=0)
        self._next_step.timeout.connect(self._step)
        self.list.picked.connect(self._picked)
        session.reloaded.connect(self._known.clear)
        for outdating in (session.moved, session.replaced, session.reloaded):
            outdating.connect(self._next_step.stop)
        session.moved.connect(self._soon.start)
        session.reloaded.connect(self._soon.start)

    def _picked(self, word_id: int) -> None:
        review = self._session.review
        if review.project.words.get(word_id).document_id in review.documents:  # not a reference
            self._session.pick(word_id)

    def _look(self) -> None:
        focus = self._session.focus
        if self._session.is_open and focus:
            self._steps = precedents(
                self._session.review.project, focus.word, self._known, layer=focus.layer
            )
            self.list.layer = focus.layer
            self._next_step.start()

    def _step(self) -> None:
        self._next_step.stop()
        if not self._session.is_open:  # the window is closing
            return
        self._session.pause_jobs(briefly=True)
        if found := next(self._steps):
            self._show(found)
        else:
            self._next_step.start()

    def _show(self, found: Precedents) -> None:
        self.list.mark = lambda line: _MARKS.get(found.similar[line.word.id]) or state_mark(line)
        self.list.show_words(list(found.similar))
        lines = [
            f"{_MARKS.get(source, '✓')} {tr(_TITLES[source])}: "
            + " · ".join(f"{tag[:60]} {number(count)}" for tag, count in tally.most_common(5))
            for source, tally in found.tallies.items()
        ]
        if found.is_partial and lines:
            lines.append(tr("At most {count:,} uses of each kind are counted.", count=MAX_COMPARED))
        self.tally.setText(
            "\n".join(lines)
            or tr("No other use of this word has a value from a person, a file or a reference.")
        )
        self.download.setVisible(self._session.review.could_use_reference)
