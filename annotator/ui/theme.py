"""Colours and marks. Every state has a mark of its own, so colour is never the only signal."""

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QGuiApplication, QPalette

from annotator.store.records import State

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

STATE_MARKS = {
    State.UNSEEN: "●",
    State.CONFIRMED: "✓",
    State.CORRECTED: "✎",
    State.CONFLICT: "≠",
    State.SKIPPED: "↷",
    State.FLAGGED: "⚑",
}


class Colours(NamedTuple):
    text: QColor
    dim: QColor
    accent: QColor
    on_accent: QColor
    selected: QColor
    doubt: QColor
    doubt_fill: QColor
    settled: QColor
    warning: QColor
    line: QColor

    def of_state(self, state: str) -> QColor:
        special = {State.CONFIRMED: self.settled, State.CORRECTED: self.settled}
        special |= {State.FLAGGED: self.warning, State.CONFLICT: self.warning}
        return (special | {State.SKIPPED: self.dim}).get(State(state), self.doubt)


_LIGHT = "#565b64 #1b5e9e #ffffff #d9e8f7 #8f5b01 #ffeec2 #1065c0 #800a1e #d5d9de"
_DARK = "#c4c7cb #7db8f2 #0d1b2a #27405a #fbcd63 #54431a #85c0fc #fd9b93 #464c54"


def colours(palette: QPalette) -> Colours:
    return _scheme(is_dark(palette), palette.text().color().rgba())


@cache
def _scheme(dark: bool, text: int) -> Colours:
    return Colours(QColor.fromRgba(text), *map(QColor, (_DARK if dark else _LIGHT).split()))


def palette_for(dark: bool) -> QPalette:
    window, base, text = (
        ("#2b2e33", "#1d1f23", "#eceef1") if dark else ("#efefef", "#ffffff", "#000000")
    )
    palette = QPalette(QColor(window), QColor(window))
    palette.setColor(QPalette.ColorRole.Base, QColor(base))
    palette.setColor(QPalette.ColorRole.AlternateBase, QColor(window))
    own = _scheme(dark, QColor(text).rgba())
    roles = QPalette.ColorRole
    for role in (roles.Text, roles.WindowText, roles.ButtonText):
        palette.setColor(role, own.text)
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#888888"))
    accents = {
        roles.Highlight: own.accent,
        roles.Link: own.accent,
        roles.HighlightedText: own.on_accent,
    }
    for role, colour in (accents | {roles.PlaceholderText: own.dim}).items():
        palette.setColor(role, colour)
    return palette


def is_dark(palette: QPalette) -> bool:
    return palette.base().color().lightness() < 128


def line_height() -> int:
    return QFontMetrics(QGuiApplication.font()).height()


def scaled(font: QFont, factor: float = 1, bold: bool = False) -> QFont:
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    result.setBold(bold)
    return result
