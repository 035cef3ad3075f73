"""The current sentence: each word over its tag, wrapped, between its dimmed neighbours."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from annotator.corpus.sentence import Sentence
from annotator.store.cell import Word
from annotator.store.records import SETTLED, State
from annotator.ui import theme
from annotator.ui.formatting import percent
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, column, is_right_to_left, tip
from annotator.workflow.review.review import Focus
from resources.text import tr

_REACH = 150  # words drawn on each side of the current one
_CONTEXT_CHARACTERS = 170
_MARGIN = 12


class _Words(QWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.zoom = 1.7
        self.room = QSize(600, 200)
        self.boxes: list[tuple[QRect, Word]] = []
        self._focus: Focus | None = None
        self._ambiguous_only = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_focus(self, focus: Focus | None, ambiguous_only: bool) -> None:
        self._focus = focus
        self._ambiguous_only = ambiguous_only
        self.setAccessibleName(" ".join(focus.sentence.forms[:_REACH]) if focus else "")
        self.arrange()

    def arrange(self) -> None:
        """Lay the words out, in a smaller size if the sentence would be cut off."""
        for zoom in (self.zoom, max(1, 0.75 * self.zoom)):
            self._form_font = theme.scaled(self.font(), zoom)
            self._tag_font = theme.scaled(self.font(), max(0.8, zoom / 2))
            self.boxes = list(self._boxes(self._focus)) if self._focus else []
            height = self.boxes[-1][0].bottom() + 4 if self.boxes else 0
            if height <= self.room.height():
                break
        self.setFixedHeight(height)
        self.update()

    def _boxes(self, focus: Focus) -> Iterator[tuple[QRect, Word]]:
        forms = QFontMetrics(self._form_font)
        tags = QFontMetrics(self._tag_font)
        at = focus.word.position - 1
        line = self.room.width()
        words = focus.words[max(0, at - _REACH) : at + _REACH]
        mirrored = is_right_to_left(" ".join(word.form for word in words))
        gap = tags.height() if focus.sentence.ranges else 6  # for contractions' surface forms
        height = forms.height() + tags.height() + 6
        least = tags.horizontalAdvance("✎CCONJ")  # so that deciding never moves a word
        x = 0
        y = gap
        for word in words:
            width = min(max(forms.horizontalAdvance(word.form), least) + 12, line)
            if x and x + width > line:
                x = 0
                y = y + height + gap
            yield QRect(line - x - width if mirrored else x, y, width, height), word
            x += width + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._focus is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, word in self.boxes:
                self._paint_word(painter, box, word, word.id == self._focus.word.id)
            self._paint_ranges(painter, self._focus.sentence)

    def _paint_word(self, painter: QPainter, box: QRect, word: Word, is_current: bool) -> None:
        colours = theme.colours(self.palette())
        state = word.upos.state
        waiting = (
            word.upos.is_listed(self._ambiguous_only) or state != State.UNSEEN
        ) and state not in SETTLED
        if is_current or waiting:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.accent if is_current else colours.doubt_fill)
            painter.drawRoundedRect(box, 6, 6)
        split = QFontMetrics(self._form_font).height() + 2
        painter.setFont(self._form_font)
        painter.setPen(colours.on_accent if is_current else colours.text)
        form = painter.fontMetrics().elidedText(
            word.form, Qt.TextElideMode.ElideMiddle, box.width()
        )
        painter.drawText(QRect(box.x(), box.y() + 2, box.width(), split), theme.CENTRE, form)
        marked = waiting or state != State.UNSEEN
        label = (f"{theme.STATE_MARKS[State(state)]} " if marked else "") + (word.tag or "·")
        painter.setFont(self._tag_font)
        if not is_current:
            painter.setPen(colours.of_state(state) if marked else colours.dim)
        label = painter.fontMetrics().elidedText(label, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box.adjusted(0, split, 0, -2), theme.CENTRE, label)

    def _paint_ranges(self, painter: QPainter, sentence: Sentence) -> None:
        """Draw the surface form of each contraction over its words."""
        boxes = {word.position: box for box, word in self.boxes}
        colours = theme.colours(self.palette())
        painter.setFont(self._tag_font)
        for span in sentence.ranges:
            if first := boxes.get(span.first):
                last = boxes.get(span.last, first)
                over = first.united(last) if last.y() == first.y() else first
                painter.setPen(QPen(colours.line, 1.5))
                painter.drawLine(
                    over.left() + 10, over.top() - 1, over.right() - 10, over.top() - 1
                )
                painter.setPen(colours.dim)
                height = painter.fontMetrics().height()
                painter.drawText(
                    QRect(over.x(), over.y() - height, over.width(), height),
                    theme.CENTRE,
                    span.form,
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, word in self.boxes:
            if box.contains(event.position().toPoint()):
                self.picked.emit(word.id)
                return

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            word = next((word for box, word in self.boxes if box.contains(event.pos())), None)
            QToolTip.showText(event.globalPos(), tip(_summary(word)) if word else "", self)
            return True
        if event.type() == QEvent.Type.FontChange:
            self.arrange()
        return super().event(event)


class SentenceView(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self._place = Label(tone="dim", size=0.9)
        self._before = Label(tone="dim", size=1.1)
        self._after = Label(tone="dim", size=1.1)
        self.words = _Words()
        page = QWidget()
        page.setLayout(
            column(self._place, self._before, self.words, self._after, None, margin=_MARGIN)
        )
        page.setBackgroundRole(QPalette.ColorRole.Base)
        self.setWidget(page)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(tr("Sentence"))
        for label in (self._place, self._before, self._after):
            label.setMinimumWidth(1)
        self.words.picked.connect(session.pick)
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
        self.words.show_focus(focus, self._session.review.filter.ambiguous_only)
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
                self.ensureVisible(0, self.words.y() + box.center().y(), 0, box.height() * 3 // 2)


def _summary(word: Word) -> str:
    cell = word.upos
    summary = f"{word.form[:100]}: {tr(cell.state)}"
    if cell.risk is not None and not cell.verdict:
        summary += ", " + tr("risk {risk}", risk=percent(cell.risk))
    return "\n".join([summary, *(value for value in (word.lemma, word.feats) if value != "_")])
