"""Small widgets. Text given to them is shown as text, never read as markup."""

import html
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QStyle,
    QStyleOptionButton,
    QTableView,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from annotator.corpus.files import SUFFIXES
from annotator.ui import theme
from annotator.workflow.training.report import Table
from resources.text import tr


class _FontWatcher(QObject):
    def __init__(self, widget: QWidget, fit: Callable[[], object]) -> None:
        super().__init__(widget)
        self._fit = fit
        cast(QApplication, QApplication.instance()).fontChanged.connect(self.refit)

    @Slot()
    def refit(self) -> None:
        self._fit()


def with_text_size(widget: QWidget, fit: Callable[[], object]) -> None:
    """Call `fit` now, and whenever the application's font changes while the widget lives."""
    _FontWatcher(widget, fit).refit()


class Label(QLabel):
    """A plain-text label. `tone` names one of the theme's colours."""

    def __init__(
        self,
        text: str = "",
        tone: str = "text",
        size: float = 1,
        bold: bool = False,
        wrap: bool = True,
    ) -> None:
        super().__init__()
        self._tone = tone
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if size != 1 or bold:
            with_text_size(
                self, lambda: self.setFont(theme.scaled(QApplication.font(), size, bold))
            )

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._tone != "text":
            palette = self.palette()
            colour = getattr(theme.colours(palette), self._tone)
            if palette.color(self.foregroundRole()) != colour:
                own = QPalette()
                own.setColor(self.foregroundRole(), colour)
                self.setPalette(own)
        return super().event(event)

    def show_text(self, text: str) -> None:
        """Set the text, and hide the label if it is empty."""
        self.setText(text)
        self.setVisible(bool(text))


class PathField(QWidget):
    def __init__(self, name: str, placeholder: str = "", folder: bool = False) -> None:
        super().__init__()
        self.edit = line_edit(name, placeholder)
        self._folder = folder
        self.setLayout(row(self.edit, button(tr("Browse…"), self._browse)))

    def path(self) -> Path | None:
        text = self.edit.text().strip()
        return Path(text).expanduser() if text else None

    def _browse(self) -> None:
        if self._folder:
            chosen = QFileDialog.getExistingDirectory(self)
        else:
            chosen = QFileDialog.getOpenFileName(self, filter=conllu_filter())[0]
        if chosen:
            self.edit.setText(chosen)


def file_filter(kind: str, *suffixes: str) -> str:
    return f"{kind} ({' '.join(f'*{suffix}' for suffix in suffixes)});;" + tr("All files") + " (*)"


def conllu_filter() -> str:
    return file_filter("CoNLL-U", *SUFFIXES)


def button(text: str, action: Callable[[], object]) -> QPushButton:
    result = QPushButton(text.replace("&", "&&"), autoDefault=False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the sentence
    result.clicked.connect(lambda: action())
    return result


def line_edit(name: str, placeholder: str = "", text: str = "") -> QLineEdit:
    result = QLineEdit(text, placeholderText=placeholder)
    result.setAccessibleName(name)
    return result


def combo(name: str, entries: Iterable[tuple[str, object]] = ()) -> QComboBox:
    result = QComboBox()
    result.setAccessibleName(name)
    result.setToolTip(name)
    result.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    result.setMinimumContentsLength(6)
    for text, value in entries:
        result.addItem(text, value)
    return result


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """Return a horizontal layout of the parts. None is a stretch."""
    return _filled(QHBoxLayout(), parts, 0)


def column(*parts: QWidget | QLayout | None, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin)


def _filled(
    layout: QBoxLayout, parts: Iterable[QWidget | QLayout | None], margin: int
) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def as_list(view: QTableView) -> None:
    """Make a table read-only, with one whole row selected at a time."""
    view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
    view.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
    view.setShowGrid(False)
    view.setWordWrap(False)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    rows = view.verticalHeader()
    with_text_size(view, lambda: rows.setDefaultSectionSize(theme.line_height() + 9))
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    view.horizontalHeader().setHighlightSections(False)


def table(content: Table, figures: bool = True) -> QTableWidget:
    """Return a table widget. With `figures`, the columns after the first are right-aligned."""
    view = QTableWidget(len(content.rows), len(content.head))
    as_list(view)
    view.setAccessibleName(content.title)
    view.setAlternatingRowColors(True)
    view.setHorizontalHeaderLabels(content.head)
    for number, cells in enumerate(content.rows):
        for place, text in enumerate(cells):
            item = QTableWidgetItem(text)
            if place and figures:
                item.setTextAlignment(theme.RIGHT)
            else:
                item.setToolTip(tip(text))
            view.setItem(number, place, item)
    if figures:
        view.horizontalHeader().setDefaultAlignment(theme.RIGHT)
        view.horizontalHeader().setStretchLastSection(False)
    else:
        view.setWordWrap(True)
        view.horizontalHeader().sectionResized.connect(view.resizeRowsToContents)
    for place in range(view.columnCount() - (not figures)):
        view.resizeColumnToContents(place)
        view.setColumnWidth(place, view.columnWidth(place) + 14)
    return view


def tip(text: str) -> str:
    """Escape a text for a tooltip, which Qt always reads as markup."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def is_right_to_left(text: str) -> bool:
    kinds = [unicodedata.bidirectional(char) for char in text[:200]]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


class CheckBox(QCheckBox):
    """Outlined in a colour that shows on a dark window too."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if theme.is_dark(self.palette()):
            option = QStyleOptionButton()
            self.initStyleOption(option)
            box = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxIndicator, option, self)
            with QPainter(self) as painter:
                painter.setPen(theme.colours(self.palette()).dim)
                painter.drawRect(box.adjusted(0, 0, -1, -1))
