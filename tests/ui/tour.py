"""A visit to every view of the window, and all the text that each shows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMenu,
    QTabWidget,
    QWidget,
)

DIALOGS = (
    *("flag", "retag", "spot-check", "words", "reviewer", "bulk", "references", "audit"),
    *("configure", "train", "set-up", "hand-out", "agreement", "progress", "language"),
    *("shortcuts", "about", "porttinari"),
)
ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


def views(app, source, query):
    """Yields the window or a dialog in each state. `source` must be open and voted on."""
    tabs = app.window.tabs
    app.window.reviewing.confirm()
    app.window.reviewing.skip()
    app.window.reviewing.undo()
    app.look_up(query)
    app.do("inconsistencies")
    for index in range(tabs.count()):
        tabs.setCurrentIndex(index)
        QApplication.processEvents()
        yield app.window
    tabs.setCurrentIndex(0)
    for index in range(tabs.queue.order.count()):
        tabs.queue.order.setCurrentIndex(index)
        tabs.queue.order.activated.emit(index)
        yield app.window
    app.do("other-tag")
    yield QApplication.activePopupWidget()
    QApplication.activePopupWidget().close()
    picks = {"export": source.with_name("out.conllu"), "evaluate": source, "batch": source}
    for action in (*DIALOGS, *picks):
        app.do(action, picks.get(action))
        [dialog] = app.dialogs()
        yield dialog
        dialog.close()
    app.do("close")
    yield app.window


def widgets(view):
    return [view, *view.findChildren(QWidget)]


def texts(view):
    """Tooltips apart."""
    found = [action.text() for action in view.findChildren(QAction)]
    for widget in widgets(view):
        found += [widget.accessibleName(), widget.windowTitle()]
        if isinstance(widget, QLabel | QAbstractButton):
            found.append(widget.text())
        elif isinstance(widget, QLineEdit):
            found.append(widget.placeholderText())
        elif isinstance(widget, QMenu):
            found.append(widget.title())
        elif isinstance(widget, QComboBox):
            found += map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QTabWidget):
            found += map(widget.tabText, range(widget.count()))
        found += [text for role in ROLES for text in _cells(widget, role)]
    return [text for text in found if text]


def tooltips(view):
    found = [widget.toolTip() for widget in widgets(view)]
    found += [
        tip for widget in widgets(view) for tip in _cells(widget, Qt.ItemDataRole.ToolTipRole)
    ]
    return [text for text in found if text]


def _cells(widget, role):
    if not isinstance(widget, QAbstractItemView) or not hasattr(widget, "horizontalHeader"):
        return []
    model = widget.model()
    columns = range(widget.horizontalHeader().count())
    cells = [
        model.index(r, c).data(role) for r in range(min(40, model.rowCount())) for c in columns
    ]
    cells += [model.headerData(c, Qt.Orientation.Horizontal, role) for c in columns]
    return [cell for cell in cells if isinstance(cell, str)]
