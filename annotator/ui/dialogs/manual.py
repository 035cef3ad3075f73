"""The manual, which comes with the application."""

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QTextBrowser, QWidget

import resources
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import button
from resources.text import tr


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Manual"))
        self.page = QTextBrowser(openExternalLinks=True)
        self.page.setAccessibleName(tr("Manual"))
        self.page.document().setDocumentMargin(18)
        self.page.setSource(QUrl.fromLocalFile(resources.MANUAL / "index.md"))
        self.buttons.addButton(
            button(tr("Back"), self.page.backward), self.buttons.ButtonRole.ActionRole
        )
        self.lay_out(self.page, size=(1000, 700))
