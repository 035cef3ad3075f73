"""Typing a cell's value, a word's tokens, or its text columns."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import QComboBox, QCompleter, QFormLayout, QPlainTextEdit, QWidget

from annotator.errors import VereditoError
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import Label, combo, line_edit
from annotator.workflow.review.typed_values import features_of, parse_features
from resources.text import tr


class Editor(Dialog):
    """Enter applies the edit. If that fails, the dialog stays open and says why."""

    def __init__(self, parent: QWidget, title: str, apply: Callable[[], object]) -> None:
        super().__init__(parent, title, tr("Apply"))
        self._apply = apply
        self.error = Label(tone="warning", bold=True)

    def accept(self) -> None:
        try:
            self._apply()
        except VereditoError as error:
            self.error.setText(f"⚠ {error}")
        else:
            super().accept()


class _Completer(QCompleter):
    """Says when its list takes an Enter, which the dialog then never sees."""

    entered = Signal()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_press = watched is not self.widget() and event.type() == QEvent.Type.KeyPress
        if is_press and cast(QKeyEvent, event).key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        return super().eventFilter(watched, event)


class LineEditor(Editor):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        help_text: str,
        text: str,
        apply: Callable[[str], object],
        completions: Callable[[str], Sequence[str]] | None = None,
    ) -> None:
        """`completions` returns the whole lines that may start with what has been typed."""
        super().__init__(parent, title, lambda: apply(self.field.text()))
        self.field = line_edit(title, text=text)
        self.lay_out(Label(help_text), self.field, self.error, size=(480, 0))
        if completions:
            model = QStringListModel(self)
            completer = _Completer(model, self)
            completer.entered.connect(self.accept, Qt.ConnectionType.QueuedConnection)
            self.field.setCompleter(completer)
            self.field.textEdited.connect(lambda typed: model.setStringList(completions(typed)))
        self.open()
        self.field.setFocus()
        self.field.selectAll()


class FeaturesEditor(Editor):
    """A list for each feature that the tag allows, and a line with them all."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        feats: str,
        allowed: Mapping[str, Sequence[str]],
        apply: Callable[[str], object],
    ) -> None:
        super().__init__(parent, title, lambda: apply(parse_features(self.field.text())))
        self.boxes: dict[str, QComboBox] = {}
        form = QFormLayout()
        for name, values in allowed.items():
            box = self.boxes[name] = combo(name, [("-", ""), *((value, value) for value in values)])
            box.activated.connect(partial(self._set, name))
            form.addRow(Label(name, wrap=False), box)
        self.field = line_edit(tr("Features"), text=feats)
        self.field.textEdited.connect(self._show)
        help_text = tr("Tab goes to the next feature, a letter picks a value, and - removes it.")
        self.lay_out(Label(help_text), form, self.field, self.error, size=(560, 0))
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            QShortcut(key, self).activated.connect(self.accept)
        self._show()
        self.open()
        next(iter(self.boxes.values()), self.field).setFocus()

    def _set(self, name: str, _: int) -> None:
        present = "|".join(map("=".join, features_of(self.field.text()).items()))
        self.field.setText(parse_features(f"{name}={self.boxes[name].currentData()}", present))

    def _show(self) -> None:
        present = features_of(self.field.text())
        for name, box in self.boxes.items():
            box.setCurrentIndex(max(0, box.findData(present.get(name, ""))))


class TextColumnsEditor(Editor):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        cells: Mapping[str, str],
        comments: str,
        apply: Callable[[dict[str, str], str], object],
    ) -> None:
        def save() -> None:
            typed = {column: field.text() for column, field in self.fields.items()}
            is_edited = self.comments.document().isModified()
            apply(
                typed,
                self.comments.document().toRawText().replace("\u2029", "\n")
                if is_edited
                else comments,
            )

        super().__init__(parent, title, save)
        self.fields = {column: line_edit(column, text=value) for column, value in cells.items()}
        self.comments = QPlainTextEdit(comments, tabChangesFocus=True)
        self.comments.setAccessibleName(tr("Comments"))
        form = QFormLayout()
        for column, field in self.fields.items():
            form.addRow(column, field)
        form.addRow(tr("Comments"), self.comments)
        self.lay_out(form, self.error, size=(680, 320))
        QShortcut("Ctrl+Return", self).activated.connect(self.accept)
        self.open()
        next(iter(self.fields.values()), self.comments).setFocus()
