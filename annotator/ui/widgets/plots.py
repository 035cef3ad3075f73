"""Bar and line plots, in the theme's colours. Series differ in pattern as well as in colour."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from annotator.ui import theme
from annotator.workflow.training.report import Table
from resources.text import number, tr


class _Plot(QWidget):
    def __init__(self, title: str, legend: Sequence[str]) -> None:
        super().__init__()
        self._title = title
        self._legend = legend
        self.setAccessibleName(title)
        self.setMinimumSize(280, 170)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours(self.palette())
        line = self.fontMetrics().height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), self.palette().base())
            area = QRectF(self.rect()).adjusted(10, 8, -14, -8)
            painter.setFont(theme.scaled(self.font(), bold=True))
            painter.drawText(
                QRectF(area.x(), area.y(), area.width(), line), theme.LEFT, self._title
            )
            painter.setFont(self.font())
            area.setTop(area.top() + line + 4)
            x = area.left()
            for series, name in enumerate(self._legend):
                self._draw_key(painter, series, QRectF(x, area.top() + 4, 22, line - 8))
                painter.setPen(colours.dim)
                painter.drawText(QRectF(x + 27, area.top(), area.width(), line), theme.LEFT, name)
                x += 42 + self.fontMetrics().horizontalAdvance(name)
            area.setTop(area.top() + (line + 6 if self._legend else 2))
            self._draw(painter, area)

    def _draw_key(self, painter: QPainter, series: int, box: QRectF) -> None:
        raise NotImplementedError

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        raise NotImplementedError


class Bars(_Plot):
    """A row per label, with a bar for each of its one or two values, as far as rows fit."""

    def __init__(
        self,
        title: str,
        rows: Mapping[str, Sequence[float]],
        legend: Sequence[str] = (),
        form: str = ",.0f",
    ) -> None:
        super().__init__(title, legend)
        self.rows = rows
        self._form = form

    def table(self) -> Table:
        rows = [[label, *(number(v, self._form) for v in own)] for label, own in self.rows.items()]
        return Table(self._title, ["", *self._legend], rows)

    def _draw_key(self, painter: QPainter, series: int, box: QRectF) -> None:
        colours = theme.colours(self.palette())
        hatched = QBrush(colours.doubt, Qt.BrushStyle.Dense4Pattern)
        painter.fillRect(box, hatched if series else QBrush(colours.accent))

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours(self.palette())
        metrics = self.fontMetrics()
        height = metrics.height() + 5
        rows = list(self.rows.items())[: max(1, int(area.height() // height))]
        if not rows:
            painter.setPen(colours.dim)
            painter.drawText(area, theme.CENTRE, tr("Nothing yet"))
            return
        height = min(2 * height, int(area.height() // len(rows)))
        figures = [" / ".join(number(value, self._form) for value in values) for _, values in rows]
        indent = min(
            area.width() / 2.5, max(metrics.horizontalAdvance(name) for name, _ in rows) + 4
        )
        room = area.width() - indent - max(map(metrics.horizontalAdvance, figures)) - 16
        scale = room / (max(max(values) for _, values in rows) or 1)
        for place, ((name, values), figure) in enumerate(zip(rows, figures, strict=True)):
            top = area.top() + place * height
            left = area.left() + indent + 8
            painter.setPen(colours.text)
            name = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, int(indent))
            painter.drawText(QRectF(area.left(), top, indent, height), theme.RIGHT, name)
            thickness = 0.7 * height / len(values)
            for series, value in enumerate(values):
                bar = QRectF(
                    left, top + 0.15 * height + series * thickness, value * scale, thickness
                )
                self._draw_key(painter, series, bar)
            painter.setPen(colours.dim)
            painter.drawText(
                QRectF(left + max(values) * scale + 6, top, 200, height), theme.LEFT, figure
            )


class Lines(_Plot):
    """One or two series of (x, y) points. `x` and `y` are the axes' number formats."""

    def __init__(
        self, title: str, series: Mapping[str, Sequence[tuple[float, float]]], x: str, y: str
    ) -> None:
        self.series = {name: points for name, points in series.items() if points}
        super().__init__(title, list(self.series))
        self._x = x
        self._y = y

    def _pen(self, series: int) -> QPen:
        colours = theme.colours(self.palette())
        return QPen(colours.doubt, 2, Qt.PenStyle.DashLine) if series else QPen(colours.accent, 2)

    def _draw_key(self, painter: QPainter, series: int, box: QRectF) -> None:
        painter.setPen(self._pen(series))
        painter.drawLine(
            QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y())
        )

    def _draw(self, painter: QPainter, area: QRectF) -> None:
        colours = theme.colours(self.palette())
        line = self.fontMetrics().height()
        xs, ys = zip(*(point for points in self.series.values() for point in points), strict=True)
        wide = (max(xs) - min(xs)) or 1
        tall = (max(ys) - min(ys)) or 0.01
        area = area.adjusted(
            self.fontMetrics().horizontalAdvance("100.00% "), line / 2, -12, -line - 4
        )

        def place(x: float, y: float) -> QPointF:
            across = (x - min(xs)) / wide
            down = (max(ys) - y) / tall
            return QPointF(area.left() + across * area.width(), area.top() + down * area.height())

        for step in range(5):
            x = min(xs) + wide * step / 4
            y = max(ys) - tall * step / 4
            at = place(x, y)
            painter.setPen(colours.line)
            painter.drawLine(QPointF(area.left(), at.y()), QPointF(area.right(), at.y()))
            painter.setPen(colours.dim)
            painter.drawText(
                QRectF(0, at.y() - line / 2, area.left() - 6, line), theme.RIGHT, number(y, self._y)
            )
            painter.drawText(
                QRectF(at.x() - 40, area.bottom() + 4, 80, line), theme.CENTRE, number(x, self._x)
            )
        for series, points in enumerate(self.series.values()):
            painter.setPen(self._pen(series))
            painter.drawPolyline([place(*point) for point in points])
