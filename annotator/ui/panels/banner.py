"""Notices above the work. They stay until dismissed, and never take the keyboard."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from annotator.ui import theme
from annotator.ui.session import Notice
from annotator.ui.widgets.controls import Label, button, row
from annotator.workflow.schedule import JobKind
from resources.text import tr


class Banner(QWidget):
    """Shows the latest notice; dismissing it shows the one before."""

    def __init__(self) -> None:
        super().__init__()
        self.notices: list[Notice] = []
        self._text = Label()
        self._act = button("", self._accept)
        self._dismiss = button(tr("Dismiss"), self._pop)
        self._dismiss_all = button(tr("Dismiss all"), self.clear)
        layout = row(self._text, self._act, self._dismiss, self._dismiss_all)
        layout.setStretch(0, 1)
        layout.setContentsMargins(12, 6, 10, 6)
        self.setLayout(layout)
        self.hide()

    def add(self, notice: Notice) -> None:
        self.notices = [*(n for n in self.notices if n.text != notice.text), notice]
        self._update()

    def withdraw(self, kind: JobKind) -> None:
        """Remove the notices that a job's start makes stale: all of them, for opening."""
        self.notices = [n for n in self.notices if kind not in (n.until, JobKind.OPENING)]
        self._update()

    def clear(self) -> None:
        self.notices = []
        self._update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours(self.palette()).doubt_fill)

    def _accept(self) -> None:
        if action := self._pop().action:
            action()

    def _pop(self) -> Notice:
        notice = self.notices.pop()
        self._update()
        return notice

    def _update(self) -> None:
        self.setVisible(bool(self.notices))
        if self.notices:
            notice = self.notices[-1]
            others = len(self.notices) - 1
            self._text.setText(notice.text)
            self._act.setText(notice.verb)
            self._act.setVisible(bool(notice.verb))
            self._dismiss.setText(
                tr("Next ({others} more)", others=others) if others else tr("Dismiss")
            )
            self._dismiss_all.setVisible(others > 1)
