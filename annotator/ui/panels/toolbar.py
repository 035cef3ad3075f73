"""The commonest actions, and each layer's queue with its count."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

import resources
from annotator.store.records import Layer
from annotator.ui import theme
from annotator.ui.formatting import LAYER_TITLES
from annotator.ui.session import Session
from resources.text import marked, number, tr

_ACTIONS = {
    "open": marked("Open"),
    "preannotate": marked("Pre-annotate"),
    "export": marked("Export"),
    "undo": "",
    "redo": "",
}
_AFTER_LAYERS = ("search", "problems", "dark")
_ICON_PIXELS = 96


class ToolBar(QToolBar):
    def __init__(
        self,
        session: Session,
        actions: Mapping[str, QAction],
        show_layer: Callable[[Layer | None], object],
    ) -> None:
        super().__init__(movable=False)
        self._session = session
        self._icons: dict[str, QToolButton] = {}
        self.layers: dict[Layer | None, QToolButton] = {}
        self.setAccessibleName(tr("Toolbar"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        for name, text in _ACTIONS.items():
            self._add(name, actions[name], tr(text))
        self.addSeparator()
        for key, layer in enumerate((*Layer, None), 1):
            button = self.layers[layer] = self._button(partial(show_layer, layer))
            button.setCheckable(True)
            button.setToolTip(f"Ctrl+{key}")
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(space)
        for name in _AFTER_LAYERS:
            self._add(name, actions[name], "")
        self._paint_icons()
        session.replaced.connect(self.show_layers)
        session.moved.connect(self.show_layers)

    def show_layers(self) -> None:
        review = self._session.review if self._session.is_open else None
        for layer, button in self.layers.items():
            title = tr(LAYER_TITLES[layer]) if layer else tr("All layers")
            is_on = review and (layer in review.layers if layer else len(review.layers) > 1)
            if review and layer:
                title = f"{title}  {number(review.queued(layer))}" if is_on else f"+ {title}"
            button.setText(title)
            button.setEnabled(bool(is_on or (review and layer and not review.packet)))
            button.setChecked(bool(review and review.filter.layer == layer))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange):
            self._paint_icons()
        super().changeEvent(event)

    def _button(self, run: Callable[[], object]) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: run())
        self.addWidget(button)
        return button

    def _add(self, name: str, action: QAction, text: str) -> None:
        button = self._icons[name] = self._button(action.trigger)
        title = action.text().replace("&", "").rstrip("…")
        keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
        button.setText(text)
        button.setAccessibleName(title)
        button.setToolTip(f"{title} ({keys})" if keys else title)
        if text:
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        action.enabledChanged.connect(button.setEnabled)

    def _paint_icons(self) -> None:
        colour = self.palette().text().color().name()
        side = theme.line_height() + 3
        for name, button in self._icons.items():
            drawing = (resources.ICONS / f"{name}.svg").read_text("utf-8")
            sized = drawing.replace(
                "<svg ", f'<svg width="{_ICON_PIXELS}" height="{_ICON_PIXELS}" '
            )
            picture = QPixmap()
            picture.loadFromData(sized.replace("currentColor", colour).encode())
            button.setIcon(QIcon(picture))
            button.setIconSize(QSize(side, side))
