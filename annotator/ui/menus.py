"""The table of actions, as menus and as a sheet of shortcuts."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.widgets.controls import row, table
from annotator.workflow.training.report import Table
from resources.text import tr

_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Scope(Enum):
    ALWAYS = auto()
    LEAD = auto()  # needs a project that is not a packet
    PROJECT = auto()  # needs an open project or packet
    SENTENCE = auto()  # and its key works only while no text field has the keyboard
    DECISION = auto()  # and holding its key down does not repeat it
    REVISION = auto()  # and it needs a project that is not a packet


class Entry(NamedTuple):
    id: str
    title: str
    run: Callable[..., Any]
    keys: str = ""  # alternatives, separated by "; "
    scope: Scope = Scope.PROJECT
    checked: bool | None = None  # for a switch, whose `run` is told its state
    in_menu: bool = True


class Menus:
    def __init__(
        self, window: QMainWindow, entries: Mapping[str, Sequence[Entry | None]], sentence: QWidget
    ) -> None:
        """Build the menus. Single keys work only while the focus is within `sentence`."""
        self._window = window
        self._entries = [entry for group in entries.values() for entry in group if entry]
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        for title, group in entries.items():
            menu = self.menus[title] = window.menuBar().addMenu(title)
            for entry in group:
                if entry is None:
                    menu.addSeparator()
                    continue
                action = self.actions[entry.id] = _action(entry, window)
                if entry.in_menu:
                    menu.addAction(action)
                if entry.scope in (Scope.SENTENCE, Scope.DECISION, Scope.REVISION):
                    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                    sentence.addAction(action)

    def enable(self, is_open: bool, is_packet: bool) -> None:
        for entry in self._entries:
            usable = is_open and not (is_packet and entry.scope in (Scope.LEAD, Scope.REVISION))
            self.actions[entry.id].setEnabled(usable or entry.scope == Scope.ALWAYS)

    def show_shortcuts(self) -> None:
        rows = [[tr("1 to 9"), tr("Choose that candidate")]]
        for entry in self._entries:
            if entry.keys and entry.in_menu:
                keys = self.actions[entry.id].shortcuts()
                names = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
                rows.append([", ".join(names), entry.title.replace("&", "").rstrip("…")])
        half = (len(rows) + 1) // 2
        halves = (
            table(Table(tr("Shortcuts"), [tr("Keys"), tr("Action")], part), False)
            for part in (rows[:half], rows[half:])
        )
        dialog = Dialog(self._window, tr("Shortcuts"))
        dialog.lay_out(row(*halves), size=(1000, 700))
        dialog.open()


def _action(entry: Entry, parent: QWidget) -> QAction:
    action = QAction(entry.title, parent)
    action.setShortcuts(QKeySequence.listFromString(entry.keys) if entry.keys else [])
    # macOS would guess by the title, and take “Configurar o BERTimbau” for the preferences.
    action.setMenuRole(_ROLES.get(entry.id, QAction.MenuRole.NoRole))
    action.setAutoRepeat(entry.scope == Scope.SENTENCE)
    if entry.checked is None:
        action.triggered.connect(lambda: entry.run())
    else:
        action.setCheckable(True)
        action.setChecked(entry.checked)
        action.toggled.connect(lambda on: entry.run(on))
    return action
