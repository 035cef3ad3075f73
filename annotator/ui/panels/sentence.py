"""The current sentence between its dimmed neighbours, with its place and its problems."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPalette, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from annotator.store.records import Layer
from annotator.ui.formatting import problem_mark
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, column, row
from annotator.ui.widgets.sentence_words import SentenceWords
from resources.text import tr

_CONTEXT_CHARACTERS = 170
_MARGIN = 12


class SentenceView(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._place = Label(tone="dim", size=0.9)
        self._before = Label(tone="dim", size=1.1)
        self._after = Label(tone="dim", size=1.1)
        self.words = SentenceWords()
        self.problems = Label(tone="warning", size=0.9, bold=True, wrap=False)
        top = row(self._place, self.problems)
        top.setStretch(0, 1)
        page = QWidget()
        page.setLayout(column(top, self._before, self.words, self._after, None, margin=_MARGIN))
        page.setBackgroundRole(QPalette.ColorRole.Base)
        self.setWidget(page)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(tr("Sentence"))
        for label in (self._place, self._before, self._after):
            label.setMinimumWidth(1)
        self.words.picked.connect(lambda word, layer: session.pick(word, layer=layer or None))
        self.verticalScrollBar().rangeChanged.connect(self._reveal)
        session.moved.connect(self._show)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Lay the words out again, leaving space for a scroll bar whether or not one shows."""
        super().resizeEvent(event)
        across = 2 * _MARGIN + self.verticalScrollBar().sizeHint().width()
        room = self.size() - QSize(across, 4 * self.fontMetrics().height())
        if room != self.words.room:
            self.words.room = room
            self.words.arrange()

    def zoom(self, factor: float) -> None:
        self.words.zoom = min(4, max(1, self.words.zoom * factor))
        self.words.arrange()

    def _show(self) -> None:
        focus = self._session.focus
        review = self._session.review
        shows_tree = Layer.TREE in (review.layer, *review.layers)
        self.words.show_focus(focus, review.filter.ambiguous_only, shows_tree)
        codes = [problem.code for problem in focus.problems] if focus else []
        count = tr("%n problem(s)", None, len(codes))
        self.problems.setText(f"{problem_mark(codes)} {count}" if codes else "")
        place = tr("There are no words here.")
        if focus:
            parts = (
                focus.path.name,
                tr("sentence {number:,}", number=focus.word.number),
                focus.sentence.sent_id,
            )
            place = " · ".join(filter(None, parts))[:200]
        self._place.setText(place)
        before, after = (
            s.text() if s else "" for s in ((focus.before, focus.after) if focus else (None, None))
        )
        cut = _CONTEXT_CHARACTERS
        self._before.setText(before if len(before) <= cut else f"…{before[-cut:]}")
        self._after.setText(after if len(after) <= cut else f"{after[:cut]}…")
        self.verticalScrollBar().setValue(0)
        self._reveal()

    def _reveal(self) -> None:
        focus = self._session.focus
        for box, word in self.words.boxes:
            if focus and word.id == focus.word.id:
                self.ensureVisible(
                    0,
                    self.words.y() + box.center().y(),
                    0,
                    box.height() * (5 if self.words.arcs else 3) // 2,
                )
