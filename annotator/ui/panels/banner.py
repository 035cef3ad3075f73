"""The latest notice, over a corner of the work. It moves nothing, and never takes the keyboard."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from annotator.ui import theme
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.session import Notice
from annotator.ui.widgets.controls import Label, button, column, row
from annotator.workflow.schedule import JobKind
from resources.text import tr

_MARGIN = 10
_WIDTH = 24  # in lines' heights
_MAX_CHARACTERS = 600
_READING_MS = 15_000


class Banner(QWidget):
    """A new notice replaces the one shown. The earlier ones can be listed."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.notices: list[Notice] = []  # since the last was dismissed
        self._history: list[str] = []
        self._shown = QElapsedTimer()
        self._text = Label()
        self._act = button("", self.accept)
        self._earlier = button("", self.show_all)
        buttons = row(self._earlier, None, self._act, button(tr("Dismiss"), self.clear))
        self.setLayout(column(self._text, buttons, margin=_MARGIN))
        parent.installEventFilter(self)
        self.hide()

    def add(self, notice: Notice) -> None:
        self.notices = [*(n for n in self.notices if n.text != notice.text), notice]
        self._history.append(notice.text)
        self._shown.start()
        self._update()

    def expire(self) -> None:
        """Remove the notices that offer nothing, once there has been time to read them."""
        if self.notices and self._shown.hasExpired(_READING_MS):
            self.notices = [notice for notice in self.notices if notice.action]
            self._update()

    def withdraw(self, kind: JobKind) -> None:
        """Remove the notices that a job's start makes stale: all of them, for opening."""
        self.notices = [n for n in self.notices if kind not in (n.until, JobKind.OPENING)]
        self._update()

    def clear(self) -> None:
        self.notices = []
        self._update()

    def accept(self) -> None:
        action = self.notices[-1].action if self.notices else None
        self.clear()
        if action:
            action()

    def show_all(self) -> None:
        text = QPlainTextEdit("\n\n".join(reversed(self._history)), readOnly=True)
        text.setAccessibleName(tr("Notices"))
        dialog = Dialog(self.window(), tr("Notices"))
        dialog.lay_out(text, size=(640, 400))
        dialog.open()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours(self.palette())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours.doubt)
            painter.setBrush(colours.doubt_fill)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 6, 6)

    def _update(self) -> None:
        self.setVisible(bool(self.notices))
        if self.notices:
            notice = self.notices[-1]
            is_long = len(notice.text) > _MAX_CHARACTERS
            self._text.setText(notice.text[:_MAX_CHARACTERS] + "…" * is_long)
            self._act.setText(notice.verb)
            self._act.setVisible(bool(notice.verb))
            self._earlier.setText(tr("{count} notices…", count=len(self.notices)))
            self._earlier.setVisible(len(self.notices) > 1 or is_long)
            self._place()
            self.raise_()

    def _place(self) -> None:
        if (parent := self.parentWidget()) and (layout := self.layout()):
            width = max(_WIDTH * theme.line_height(), layout.minimumSize().width())
            height = layout.totalHeightForWidth(width)
            corner = parent.rect().bottomRight()
            self.setGeometry(
                corner.x() - width - _MARGIN, corner.y() - height - _MARGIN, width, height
            )
