"""A list of words in their lines, aligned on the word. Only the visible rows are ever read."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from annotator.store.records import SETTLED, Layer, State
from annotator.ui import theme
from annotator.ui.formatting import percent, short_value
from annotator.ui.session import Session
from annotator.ui.widgets.controls import as_list, is_right_to_left, tip
from annotator.workflow.search import concordance
from annotator.workflow.search.concordance import Line
from resources.text import number, tr

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

_PAGE = 32


class _Model(QAbstractListModel):
    """A row is a word's id, or the title of the group that follows."""

    def __init__(self, session: Session, parent: "WordList") -> None:
        super().__init__(parent)
        self._session = session
        self._view = parent
        self.rows: list[int | str] = []
        self.layers: list[str] = []  # one for each row, if they differ
        self.lines: dict[int, Line] = {}

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def line(self, row: int) -> Line | str:
        entry = self.rows[row]
        if isinstance(entry, str) or not self._session.is_open:
            return str(entry)
        if entry not in self.lines:
            if len(self.lines) > 100 * _PAGE:
                self.lines.clear()
            ids = [word for word in self.rows[row : row + _PAGE] if isinstance(word, int)]
            found = concordance.lines(self._session.review.project, ids)
            self.lines |= dict(zip(ids, found, strict=True))
        return self.lines[entry]._replace(
            layer=self.layers[row] if self.layers else self._view.layer
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        line = self.line(index.row())
        if not isinstance(line, str):
            line = (
                f"{line.left} [{line.word.form}] {line.right}\n"
                f"{short_value(line.word, line.layer) or '_'}, {tr(line.cell.state)}"
            )
        return tip(line) if role == Qt.ItemDataRole.ToolTipRole else line


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "WordList", model: _Model) -> None:
        super().__init__(view)
        self._view = view
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line = self._model.line(index.row())
        colours = theme.colours(self._view.palette())
        font = self._view.font()
        box = option.rect.adjusted(6, 0, -6, 0)
        metrics = QFontMetrics(font)
        bold = theme.scaled(font, bold=True)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.selected)
            painter.fillRect(QRect(option.rect.x(), box.y(), 3, box.height()), colours.accent)

        def write(
            text: str, left: int, right: int, colour: Any, align: Qt.AlignmentFlag = theme.LEFT
        ) -> None:
            painter.setPen(colour)
            painter.drawText(QRect(left, box.y(), max(0, right - left), box.height()), align, text)

        if isinstance(line, str):
            painter.setFont(bold)
            write(line, box.left(), box.right(), colours.accent)
            painter.drawLine(box.bottomLeft(), box.bottomRight())
            painter.restore()
            return
        word = line.word
        cell = line.cell
        left = box.left() + metrics.height() + 2
        painter.setFont(font)
        mark = self._view.mark(line)
        write(
            mark, box.left(), left, colours.text if mark in "☐☑★○" else colours.of_state(cell.state)
        )
        if self._view.shows_risk:
            risk = "" if cell.risk is None or cell.verdict in SETTLED else percent(cell.risk)
            write(
                risk,
                left,
                left := left + metrics.horizontalAdvance("100%"),
                colours.dim,
                theme.RIGHT,
            )
        is_narrow = line.layer == Layer.UPOS and not self._model.layers
        right = box.right() - metrics.horizontalAdvance("CCONJ " if is_narrow else "ccomp:speech")
        value = short_value(word, line.layer) or "_" * (line.layer == Layer.FEATS)
        value = metrics.elidedText(value, Qt.TextElideMode.ElideRight, box.right() - right)
        write(value, right, box.right(), colours.dim, theme.RIGHT)
        left = left + 8
        right = right - 6
        form = QFontMetrics(bold).elidedText(
            word.form, Qt.TextElideMode.ElideRight, (right - left) // 3
        )
        start = left + int(0.44 * (right - left))
        stop = start + QFontMetrics(bold).horizontalAdvance(form) + 1
        before = (line.left, Qt.TextElideMode.ElideLeft)
        after = (line.right, Qt.TextElideMode.ElideRight)
        isolate = "\u2066"
        if is_right_to_left(line.left + word.form + line.right):
            before, after, isolate = after, before, "\u2067"
        for (text, mode), (a, b), align in (
            (before, (left, start - 6), theme.RIGHT),
            (after, (stop + 5, right), theme.LEFT),
        ):
            write(
                f"{isolate}{metrics.elidedText(text, mode, b - a)}\u2069", a, b, colours.text, align
            )
        bold.setUnderline(
            self._view.shows_risk and bool(word.ambiguous) and line.layer == Layer.UPOS
        )
        painter.setFont(bold)
        write(form, start, stop, colours.accent)
        painter.restore()


class WordList(QTableView):
    """A list of words that never takes the focus, which stays with the sentence."""

    picked = Signal(int)

    def __init__(self, session: Session, name: str, shows_risk: bool = False) -> None:
        super().__init__()
        self._session = session
        self.shows_risk = shows_risk
        self.layer: str = Layer.UPOS  # whose values and states are shown
        self.mark: Callable[[Line], str] = state_mark
        self._model = _Model(session, self)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model))
        as_list(self)
        self.horizontalHeader().hide()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda index: self._emit(index.row()))
        session.decided.connect(self._update_words)
        session.reloaded.connect(self.reread)
        session.replaced.connect(self.empty)

    @property
    def word_ids(self) -> list[int]:
        return [entry for entry in self._model.rows if isinstance(entry, int)]

    def show_words(
        self, ids: Sequence[int], groups: Sequence[str] | None = None, layers: Sequence[str] = ()
    ) -> None:
        """List the words. `groups` has each one's group; a group's words must be together.

        Without groups, each may have a layer of its own.
        """
        rows: list[int | str] = [] if groups else list(ids)
        sizes = Counter(groups)
        previous = None
        for word, group in zip(ids, groups or (), strict=False):
            if group != previous:
                rows.append(f"{group}  ({number(sizes[group])})")
            rows.append(word)
            previous = group
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.layers = list(layers)
        self._model.lines = {}
        self._model.endResetModel()

    def empty(self) -> None:
        self.show_words([])

    def _update_words(self) -> None:
        """Read the listed words again after a decision, keeping their context."""
        lines = self._model.lines
        if not (lines and self.isVisible()):
            self.reread()
            return
        recent = self._session.review.project.words.by_id(list(lines)[-2 * _PAGE :])
        kept = {id_ for id_, word in recent.items() if word == lines[id_].word}
        self._model.lines = {
            id_: lines[id_]._replace(word=recent[id_]) for id_ in lines if id_ in recent
        }
        first = max(0, self.rowAt(0))
        shown = self._model.rows[first : first + self.height() // self.rowHeight(first) + 2]
        for row, entry in enumerate(shown, first):
            if entry not in kept or self.mark is not state_mark:
                self.update(self._model.index(row))

    def reread(self) -> None:
        self._model.lines = {}
        self.viewport().update()

    def select(self, word_id: int | None) -> None:
        current = self.currentIndex().row()
        rows = self._model.rows
        if word_id is not None and rows[current : current + 1] != [word_id] and word_id in rows:
            self.select_row(rows.index(word_id))

    def select_row(self, row: int) -> None:
        """Select a row, and keep it near the top, so that what is coming can be seen."""
        if row != self.currentIndex().row():
            self.setCurrentIndex(self._model.index(row))
            self.scrollTo(self._model.index(max(row - 3, 0)), self.ScrollHint.PositionAtTop)

    @property
    def current_layer(self) -> str:
        layers = self._model.layers
        return layers[self.currentIndex().row()] if layers else self.layer

    def step(self, step: int) -> None:
        row = self.currentIndex().row() + step
        while 0 <= row < len(self._model.rows):
            if isinstance(entry := self._model.rows[row], int):
                self.select(entry)
                self._emit(row)
                return
            row += step

    def _emit(self, row: int) -> None:
        if isinstance(entry := self._model.rows[row], int):
            self.picked.emit(entry)


def state_mark(line: Line) -> str:
    cell = line.cell
    return theme.STATE_MARKS[State(cell.state)] if cell.queue or cell.state != State.UNSEEN else " "
