"""Messages and questions. None blocks: an answer comes back through a callback."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLayout,
    QMessageBox,
    QWidget,
)

from annotator.ui import theme
from annotator.ui.widgets.controls import button, column, file_filter
from annotator.workflow.training import report
from annotator.workflow.training.report import Table
from resources.text import tr

_USUAL_LINE = 17  # pixels; dialogs grow with larger text


class Dialog(QDialog):
    """Its parts above a row of buttons. With a `verb`, it accepts or cancels; else it closes."""

    def __init__(self, parent: QWidget, title: str, verb: str | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        standard = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(standard.Ok | standard.Cancel if verb else standard.Close)
        for each in self.buttons.buttons():
            each.setIcon(QIcon())
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.main_button = self.buttons.button(standard.Ok if verb else standard.Close)
        if verb:
            self.main_button.setText(verb)

    def offer_to_save(self, tables: Sequence[Table], heading: Sequence[str] = ()) -> None:
        def save() -> None:
            name = f"{self.windowTitle()}.csv"
            if path := QFileDialog.getSaveFileName(
                self, tr("Save"), name, file_filter("CSV", ".csv")
            )[0]:
                report.save(Path(path), heading, tables)

        self.buttons.addButton(button(tr("Save…"), save), self.buttons.ButtonRole.ActionRole)

    def lay_out(self, *parts: QWidget | QLayout | None, size: tuple[int, int] = (560, 0)) -> None:
        layout = column(*parts, self.buttons, margin=14)
        layout.setSpacing(10)
        self.setLayout(layout)
        room = self.screen().availableSize()
        scale = max(1, theme.line_height() / _USUAL_LINE)
        width = min(round(scale * size[0]), room.width() - 40)
        height = max(
            round(scale * size[1]), layout.totalHeightForWidth(width), layout.minimumSize().height()
        )
        self.resize(width, min(height, room.height() - 60))


def error(parent: QWidget, text: str, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text)
    close = box.addButton(QMessageBox.StandardButton.Close)
    close.setIcon(QIcon())
    box.setDefaultButton(close)
    if details:
        box.setDetailedText(details)
        copy = box.addButton(tr("Copy details and close"), QMessageBox.ButtonRole.AcceptRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
    box.open()


def is_showing(parent: QWidget, start: str) -> bool:
    boxes = parent.findChildren(QMessageBox)
    return any(box.isVisible() and box.text().startswith(start) for box in boxes)


def ask(
    parent: QWidget,
    text: str,
    answers: dict[str, Callable[[], object]],
    risky: bool = False,
) -> None:
    """Ask a question. Enter gives the first answer, unless the question is `risky`."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    buttons = [box.addButton(label, QMessageBox.ButtonRole.AcceptRole) for label in answers]
    refuse = box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole)
    box.setDefaultButton(refuse if risky else buttons[0])
    actions = dict(zip(buttons, answers.values(), strict=True))
    box.finished.connect(lambda: actions.get(box.clickedButton(), lambda: None)())  # type: ignore[call-overload]
    box.open()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Veredito", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box
