"""Every tag of the tag set, a letter each."""

import string
from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from annotator.corpus.ud import UPOS
from annotator.workflow.review.candidates import Choice
from resources.text import tr

_LETTERS = dict(zip(UPOS, "JPBACDINMTROUSYVX", strict=True))


class TagMenu(QMenu):
    def __init__(
        self, parent: QWidget, choices: Iterable[Choice], choose: Callable[[str], None]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        spare = (c for c in string.digits + string.ascii_uppercase if c not in _LETTERS.values())
        self._by_letter: dict[str, QAction] = {}  # not mnemonics, which macOS lacks
        for choice in choices:
            tag = choice.value
            warning = choice.objection and f"⚠ {choice.objection}"
            remarks = "; ".join(filter(None, (tr(UPOS.get(tag, "")), *choice.changes, warning)))
            text = f"{tag}   {remarks}".replace("&", "&&")
            letter = _LETTERS.get(tag) or next(spare, "")
            self._by_letter[letter] = self.addAction(f"{letter}   {text}", partial(choose, tag))
        corner = parent.mapToGlobal(parent.rect().bottomLeft())
        self.popup(corner + QPoint(8, -self.sizeHint().height() - 8))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() and (action := self._by_letter.get(event.text().upper())):
            self.close()
            action.trigger()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        """Take the keys from the window's shortcuts, so that S is SCONJ and not Skip."""
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)
