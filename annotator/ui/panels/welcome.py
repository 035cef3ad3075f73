"""What is shown while nothing is open."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QLabel, QWidget

import resources
from annotator.ui import theme
from annotator.ui.widgets.controls import Label, button, column, row, tip, with_text_size
from resources.text import tr

_MAX_RECENT = 5


class Welcome(QWidget):
    def __init__(
        self, actions: Mapping[str, QAction], reopen: Callable[[list[Path]], None]
    ) -> None:
        super().__init__()
        self._reopen = reopen
        icon = QLabel()
        icon.setPixmap(QIcon(str(resources.ICON)).pixmap(64, 64))
        heading = row(icon, Label("Veredito", size=2.8, bold=True, wrap=False), None)
        heading.setSpacing(16)
        choices = row(
            button(tr("Open CoNLL-U or text…"), actions["open"].trigger),
            button(tr("Open a folder…"), actions["open-folder"].trigger),
            button(tr("Try the Portuguese sample"), actions["sample"].trigger),
        )
        self._recent = column()
        self._recent.setSpacing(0)
        self._recent_title = Label(tr("Recent"), bold=True)
        page = QWidget()
        with_text_size(page, lambda: page.setFixedWidth(36 * theme.line_height()))
        layout = column(
            heading,
            Label(tr("The engines vote. You give the verdict."), size=1.4),
            Label(
                tr(
                    "Open a CoNLL-U corpus or a plain text, or drop it here. Each decision is "
                    "saved as you make it, and your files are not changed until you export."
                ),
                "dim",
                1.1,
            ),
            choices,
            self._recent_title,
            self._recent,
        )
        layout.setSpacing(16)
        page.setLayout(layout)
        self.setLayout(column(None, row(None, page, None), None))

    def show_recent(self, recent: Sequence[list[Path]]) -> None:
        while (item := self._recent.takeAt(0)) and (old := item.widget()):
            old.deleteLater()
        self._recent_title.setVisible(bool(recent))
        for paths in recent[:_MAX_RECENT]:
            text = self.fontMetrics().elidedText(title_of(paths), Qt.TextElideMode.ElideMiddle, 500)
            entry = button(text, partial(self._reopen, paths))
            entry.setFlat(True)
            entry.setStyleSheet("text-align: left; padding: 5px")
            entry.setToolTip(tip("\n".join(map(str, paths[:20]))))
            self._recent.addWidget(entry)


def title_of(paths: list[Path]) -> str:
    more = " " + tr("and {count:,} more", count=len(paths) - 1) if len(paths) > 1 else ""
    return f"{paths[0].name}{more}  —  {paths[0].parent}"
