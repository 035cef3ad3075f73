"""Giving many words one value: a preview in which exceptions are unticked."""

from collections import Counter

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from annotator.errors import VereditoError
from annotator.store.records import Layer
from annotator.ui.dialogs.messages import Dialog
from annotator.ui.formatting import LAYER_NAMES, plain_value
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, combo, line_edit, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.search.concordance import Hit, Line
from resources.text import marked, number, tr

_HINTS = {
    Layer.LEMMA: marked("The new lemma"),
    Layer.FEATS: marked("Number=Plur sets a feature, and Case= removes one"),
    Layer.TREE: marked("The new relation; heads stay"),
}


class BulkDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, hits: list[Hit]) -> None:
        super().__init__(parent, tr("Bulk edit"), tr("Apply"))
        self._session = session
        self._hits = hits
        self._unchecked: set[int] = set()
        counts = Counter(hit.value for hit in hits).most_common()
        self._groups = [value for value, _ in counts]
        groups = [f"{value or '_'} ({number(count)})" for value, count in counts]
        self.source = combo(tr("Hits"), ((text, None) for text in [tr("all hits"), *groups]))
        self.layer = combo(tr("Layer"), ((tr(LAYER_NAMES[layer]), None) for layer in Layer))
        self.layer.setCurrentIndex(list(Layer).index(session.review.layer))
        self.target = combo(tr("New tag"), ((tag, None) for tag in session.review.chooser.tags))
        self.target.setCurrentText(counts[0][0] or "")
        self.text = line_edit(tr("New value"))
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self._preview)
        self.text.textChanged.connect(self._typed)
        for box in (self.source, self.layer, self.target):
            box.setMinimumContentsLength(11)
            box.currentIndexChanged.connect(self._preview)
        self._note = Label(tone="dim")
        self.list = WordList(session, tr("Preview"))
        self.list.mark = self._tick
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.list.picked.connect(self.toggle)
        space = QShortcut(Qt.Key.Key_Space, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self.list.clicked.emit(self.list.currentIndex()))
        top = row(
            Label(tr("Give"), wrap=False), self.source, self.layer, self.target, self.text, None
        )
        top.setStretch(4, 100)
        self.lay_out(top, self._note, self.list, size=(900, 560))
        self.accepted.connect(self._apply)
        self._preview()
        (self.target if session.review.layer == Layer.UPOS else self.text).setFocus()

    def toggle(self, word_id: int) -> None:
        self._unchecked ^= {word_id}
        self.list.viewport().update()
        self._count()

    def _edit(self) -> tuple[str, Layer]:
        layer = list(Layer)[self.layer.currentIndex()]
        return self.target.currentText() if layer == Layer.UPOS else self.text.text().strip(), layer

    def _typed(self) -> None:
        self.main_button.setEnabled(False)  # until the preview shows what it would do
        self._typing.start()

    def _checked(self) -> list[int]:
        return [word for word in self.list.word_ids if word not in self._unchecked]

    def _tick(self, line: Line) -> str:
        return "☐" if line.word.id in self._unchecked else "☑"

    def _preview(self) -> None:
        """List the hits, grouped by what would happen to them, with objections first."""
        text, layer = self._edit()
        self.target.setVisible(layer == Layer.UPOS)
        self.text.setVisible(layer != Layer.UPOS)
        self.text.setPlaceholderText(tr(_HINTS.get(layer, "")))
        self._note.setText(
            tr("Click a line, or press Space on it, to leave it out. It is all one undo step.")
        )
        index = self.source.currentIndex()
        ids = [
            h.word_id
            for h in self._hits
            if text and (not index or h.value == self._groups[index - 1])
        ]
        groups: dict[str, list[int]] = {}
        try:
            for word, choice in self._session.review.preview(ids, text, layer):
                if index or choice.value != word.value(layer):
                    old, new = (
                        plain_value(value, layer) or "_"
                        for value in (word.value(layer), choice.value)
                    )
                    parts = [
                        choice.objection and f"⚠ {choice.objection}",
                        f"{old} → {new}",
                        *choice.changes,
                    ]
                    parts.append(word.cell(layer).verdict and tr("already reviewed"))
                    groups.setdefault("; ".join(filter(None, parts)), []).append(word.id)
        except VereditoError as error:
            self._note.setText(f"⚠ {error}")
        titles = sorted(groups, key=lambda title: not title.startswith("⚠"))
        self.list.layer = layer
        self.list.show_words(
            [w for t in titles for w in groups[t]], [t for t in titles for _ in groups[t]]
        )
        self._count()

    def _count(self) -> None:
        count = len(self._checked())
        self.main_button.setText(tr("Apply to {words}", words=tr("%n word(s)", None, count)))
        self.main_button.setEnabled(count > 0)

    def _apply(self) -> None:
        with self._session.changing(decided=True) as review:
            review.choose_for_all(self._checked(), *self._edit())
