"""A sentence's words over their values, with the arcs of its tree."""

from functools import cache

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPolygon,
)
from PySide6.QtWidgets import QToolTip, QWidget

from annotator.store import arcs
from annotator.store.cell import Cell, Word
from annotator.store.records import SETTLED, Layer, State
from annotator.ui import theme
from annotator.ui.formatting import percent, problem_mark, short_value
from annotator.ui.widgets.controls import is_right_to_left, tip
from annotator.ui.widgets.sentence_layout import PlacedArc, Size, lay_out
from annotator.workflow.review.focus import Focus
from resources.text import tr

_REACH = 150  # words drawn on each side of the current one
_MAX_VALUE_WIDTH = 9  # in lines' heights


class SentenceWords(QWidget):
    picked = Signal(int, str)  # a word's id, and the layer if its arc was clicked
    dragged = Signal(int, int)  # a word's id, and the ID of the word that it was dropped on

    def __init__(self) -> None:
        super().__init__()
        self.zoom = 1.7
        self.room = QSize(600, 200)
        self.boxes: list[tuple[QRect, Word]] = []
        self.arcs: list[PlacedArc] = []
        self._focus: Focus | None = None
        self._ambiguous_only = False
        self._shows_tree = False
        self._arcs: dict[int, arcs.Arc] = {}  # by position
        self._drag: tuple[Word, QPoint, QPoint] | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_focus(self, focus: Focus | None, ambiguous_only: bool, shows_tree: bool) -> None:
        self._focus = focus
        self._ambiguous_only = ambiguous_only
        self._shows_tree = shows_tree
        words = focus.words if focus and shows_tree else []
        ids = arcs.ids_by_uid(word.uid for word in words)
        found = ((word.position, arcs.decode(word.value(Layer.TREE), ids)) for word in words)
        self._arcs = {position: arc for position, arc in found if arc}
        self.setAccessibleName(" ".join(focus.sentence.forms[:_REACH]) if focus else "")
        self.arrange()

    def arrange(self) -> None:
        """Lay the words out, in a smaller size if the sentence would be cut off."""
        for zoom in (self.zoom, max(1, 0.75 * self.zoom)):
            self._form_font = theme.scaled(self.font(), zoom)
            self._tag_font = theme.scaled(self.font(), max(0.8, zoom / 2))
            self.boxes, self.arcs = self._lay_out(self._focus) if self._focus else ([], [])
            height = self.boxes[-1][0].bottom() + 4 if self.boxes else 0
            if height <= self.room.height():
                break
        self.setFixedHeight(height)
        self.update()

    def _lay_out(self, focus: Focus) -> tuple[list[tuple[QRect, Word]], list[PlacedArc]]:
        forms = QFontMetrics(self._form_font)
        small = QFontMetrics(self._tag_font)
        first = max(0, focus.word.position - 1 - _REACH)
        words = focus.words[first : focus.word.position + _REACH]
        least = small.horizontalAdvance("✎ CCONJ")  # so that deciding a tag never moves a word
        width_below = cache(lambda line: small.horizontalAdvance(f"● {line}"))
        widths = []
        for word in words:
            lines = [*self._lines(word, focus.layer)[1:], self._arcs.get(word.position, (0, ""))[1]]
            below = min(max(map(width_below, lines)), _MAX_VALUE_WIDTH * small.height())
            widths.append(
                min(max(forms.horizontalAdvance(word.form), least, below) + 12, self.room.width())
            )
        heads = {
            at - 1 - first: head - 1 - first if head else None
            for at, (head, _) in self._arcs.items()
        }
        height = forms.height() + len(self._lines(focus.word, focus.layer)) * small.height() + 6
        height += (small.height() + 2) * bool(focus.sentence.ranges)  # for contractions' own forms
        size = Size(self.room.width(), height, 8, small.height() + 1)
        layout = lay_out(widths, heads, size, is_right_to_left(" ".join(w.form for w in words)))
        self._ranges_height = (small.height() + 2) * bool(focus.sentence.ranges)
        boxes = (box.adjusted(0, 0, 0, -self._ranges_height) for box in layout.boxes)
        return list(zip(boxes, words, strict=True)), layout.arcs

    def _lines(self, word: Word, layer: Layer) -> list[str]:
        """Return what stands under a word: its tag, and its lemma, features or ID."""
        if layer in (Layer.LEMMA, Layer.FEATS):
            return [word.tag or "·", short_value(word, layer) or "·"]
        return [word.tag or "·", *[str(word.position)] * (layer == Layer.TREE)]

    def _is_waiting(self, cell: Cell) -> bool:
        is_listed = cell.is_listed(self._ambiguous_only and cell.layer == Layer.UPOS)
        return (is_listed or cell.state != State.UNSEEN) and cell.state not in SETTLED

    def _mark(self, cell: Cell) -> str:
        is_marked = self._is_waiting(cell) or cell.state != State.UNSEEN
        return f"{theme.STATE_MARKS[State(cell.state)]} " if is_marked else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        if (focus := self._focus) is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, word in self.boxes:
                if box.intersects(event.rect()):
                    self._paint_word(painter, box, word, focus)
            self._paint_ranges(painter, focus)
            painter.setFont(self._tag_font)
            top, bottom = event.rect().top(), event.rect().bottom()
            margin = painter.fontMetrics().height()
            shown = [
                (arc, self._arc_pen(arc, focus))
                for arc in self.arcs
                if arc.label.y() - margin < bottom and top < arc.points[-1].y() + margin
            ]
            for paint in (self._paint_arc, self._paint_label):
                for arc, pen in shown:
                    paint(painter, arc, pen)
            if self._drag and self._drag[1] != self._drag[2]:
                painter.setPen(QPen(theme.colours(self.palette()).accent, 2, Qt.PenStyle.DashLine))
                painter.drawLine(*self._drag[1:])

    def _paint_word(self, painter: QPainter, box: QRect, word: Word, focus: Focus) -> None:
        colours = theme.colours(self.palette())
        cell = word.cell(focus.layer)
        is_current = word.id == focus.word.id
        is_head = (
            focus.layer == Layer.TREE
            and self._arcs.get(focus.word.position, (0,))[0] == word.position
        )
        painter.setPen(QPen(colours.accent, 1.5) if is_head else Qt.PenStyle.NoPen)
        fill = colours.doubt_fill if self._is_waiting(cell) else QColor(Qt.GlobalColor.transparent)
        painter.setBrush(colours.accent if is_current else fill)
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 6, 6)

        def write(text: str, line: QRect, colour: QColor) -> None:
            painter.setPen(colours.on_accent if is_current else colour)
            elided = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideMiddle, box.width()
            )
            painter.drawText(line, theme.CENTRE, elided)

        painter.setFont(self._form_font)
        line = QRect(box.x(), box.y() + 2, box.width(), painter.fontMetrics().height())
        write(word.form, line, colours.text)
        painter.setFont(self._tag_font)
        for layer, text in zip(
            (Layer.UPOS, focus.layer), self._lines(word, focus.layer), strict=False
        ):
            line = QRect(line.x(), line.bottom() + 1, line.width(), painter.fontMetrics().height())
            mark = self._mark(cell) if layer == focus.layer != Layer.TREE else ""
            write(mark + text, line, colours.of_state(cell.state) if mark else colours.dim)
        if codes := [problem.code for problem in focus.problems if problem.word_id == word.id]:
            write(
                problem_mark(codes),
                QRect(box.right() - line.height(), box.y(), line.height(), line.height()),
                colours.warning,
            )

    def _paint_ranges(self, painter: QPainter, focus: Focus) -> None:
        """Draw the surface form of each contraction under its words."""
        boxes = {word.position: box for box, word in self.boxes}
        colours = theme.colours(self.palette())
        painter.setFont(self._tag_font)
        for span in focus.sentence.ranges:
            if first := boxes.get(span.first):
                last = boxes.get(span.last, first)
                under = first.united(last) if last.y() == first.y() else first
                y = under.bottom() + 2
                painter.setPen(QPen(colours.line, 1.5))
                painter.drawLine(under.left() + 10, y, under.right() - 10, y)
                painter.setPen(colours.dim)
                painter.drawText(
                    QRect(under.x(), y, under.width(), self._ranges_height), theme.CENTRE, span.form
                )

    def _arc_pen(self, arc: PlacedArc, focus: Focus) -> QPen:
        """Return a thick pen for the current arc, and a dashed one for a doubtful arc."""
        colours = theme.colours(self.palette())
        word = self.boxes[arc.word][1]
        cell = word.cell(Layer.TREE)
        pen = QPen(colours.of_state(cell.state) if self._mark(cell) else colours.dim, 1.1)
        if word.id == focus.word.id:
            pen = QPen(colours.accent, 2.2)
        if self._is_waiting(cell):
            pen.setStyle(Qt.PenStyle.DashLine)
        return pen

    def _paint_arc(self, painter: QPainter, arc: PlacedArc, pen: QPen) -> None:
        path = QPainterPath(arc.points[0])
        if len(arc.points) == 4:
            start, first, second, _ = arc.points
            radius = min(7, abs(second.x() - first.x()) // 2)
            across = QPoint(radius if second.x() > start.x() else -radius, 0)
            path.lineTo(first + QPoint(0, radius))
            path.quadTo(first, first + across)
            path.lineTo(second - across)
            path.quadTo(second, second + QPoint(0, radius))
        end = arc.points[-1]
        path.lineTo(end)
        painter.strokePath(path, pen)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(pen.color())
        painter.drawPolygon(
            QPolygon([end + QPoint(0, 3), end + QPoint(-4, -4), end + QPoint(4, -4)])
        )

    def _label(self, arc: PlacedArc) -> tuple[QRect, str]:
        """Return an arc's label and its box. One whose head is in another row names that head."""
        word = self.boxes[arc.word][1]
        head, relation = self._arcs[word.position]
        text = self._mark(word.cell(Layer.TREE)) + relation[:20]
        if head and len(arc.points) == 2:
            text += f" {'↑' if head < word.position else '↓'}{head}"
        metrics = QFontMetrics(self._tag_font)
        box = QRect(0, 0, metrics.horizontalAdvance(text) + 4, metrics.height() - 2)
        box.moveCenter(arc.label)
        box.moveLeft(max(0, min(box.left(), self.room.width() - box.width())))
        return box, text

    def _paint_label(self, painter: QPainter, arc: PlacedArc, pen: QPen) -> None:
        box, text = self._label(arc)
        painter.fillRect(box, self.palette().base())
        painter.setPen(pen.color())
        painter.drawText(box.adjusted(0, -2, 0, 2), theme.CENTRE, text)

    def _word_at(self, point: QPoint) -> Word | None:
        return next((word for box, word in self.boxes if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if word := self._word_at(point):
            self._drag = (word, point, point) if self._shows_tree else None
            self.picked.emit(word.id, "")
        elif arc := next((arc for arc in self.arcs if self._label(arc)[0].contains(point)), None):
            self.picked.emit(self.boxes[arc.word][1].id, Layer.TREE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = *self._drag[:2], event.position().toPoint()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        self.update()
        point = event.position().toPoint()
        head = self._word_at(point)
        if drag and head and head.id != drag[0].id and (point - drag[1]).manhattanLength() > 10:
            self.dragged.emit(drag[0].id, head.position)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            word = self._word_at(event.pos())
            text = _summary(word, self._focus.layer) if word and self._focus else ""
            QToolTip.showText(event.globalPos(), tip(text), self)
            return True
        if event.type() == QEvent.Type.FontChange:
            self.arrange()
        return super().event(event)


def _summary(word: Word, layer: Layer) -> str:
    cell = word.cell(layer)
    summary = f"{word.form[:100]}: {tr(cell.state)}"
    if cell.risk is not None and not cell.verdict:
        summary += ", " + tr("risk {risk}", risk=percent(cell.risk))
    return "\n".join([summary, *(value for value in (word.lemma, word.feats) if value != "_")])
