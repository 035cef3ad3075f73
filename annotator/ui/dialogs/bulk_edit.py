"""Giving many words one tag: a preview in which exceptions are unticked."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from annotator.ui.dialogs.messages import Dialog
from annotator.ui.formatting import describe_changes
from annotator.ui.session import Session
from annotator.ui.widgets.controls import Label, combo, row
from annotator.ui.widgets.word_list import WordList
from annotator.workflow.review.concordance import Hit, Line
from resources.text import number, tr


class BulkDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, hits: list[Hit]) -> None:
        super().__init__(parent, tr("Bulk edit"), tr("Apply"))
        self._session = session
        self._hits = hits
        self._unchecked: set[int] = set()
        counts = Counter(hit.tag for hit in hits).most_common()
        self._sources = [tag for tag, _ in counts]
        sources = [(tag or tr("no tag")) + f" ({number(count)})" for tag, count in counts]
        self.source = combo(
            tr("Present tag"), ((text, None) for text in [tr("any other tag"), *sources])
        )
        self.target = combo(tr("New tag"), ((tag, None) for tag in session.review.chooser.tags))
        self.target.setCurrentText(counts[0][0] or "")
        for box in (self.source, self.target):
            box.setMinimumContentsLength(13)
            box.currentIndexChanged.connect(self._preview)
        self.list = WordList(session, tr("Preview"))
        self.list.mark = self._tick
        self.list.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.list.picked.connect(self.toggle)
        space = QShortcut(Qt.Key.Key_Space, self.list, context=Qt.ShortcutContext.WidgetShortcut)
        space.activated.connect(lambda: self.list.clicked.emit(self.list.currentIndex()))
        self.lay_out(
            row(
                Label(tr("Change the hits with"), wrap=False),
                self.source,
                Label(tr("to"), wrap=False),
                self.target,
                None,
            ),
            Label(
                tr("Click a line, or press Space on it, to leave it out. It is all one undo step."),
                "dim",
            ),
            self.list,
            size=(900, 560),
        )
        self.accepted.connect(self._apply)
        self._preview()

    def toggle(self, word_id: int) -> None:
        self._unchecked ^= {word_id}
        self.list.viewport().update()
        self._count()

    def _checked(self) -> list[int]:
        return [word for word in self.list.word_ids if word not in self._unchecked]

    def _tick(self, line: Line) -> str:
        return "☐" if line.word.id in self._unchecked else "☑"

    def _preview(self) -> None:
        """List the hits, grouped by what would happen to them, with objections first."""
        tag = self.target.currentText()
        index = self.source.currentIndex()
        ids = [
            h.word_id
            for h in self._hits
            if (h.tag == self._sources[index - 1] if index else h.tag != tag)
        ]
        groups: dict[str, list[int]] = {}
        for word, choice in self._session.review.preview(ids, tag):
            parts = [choice.objection and f"⚠ {choice.objection}", f"{word.tag or '_'} → {tag}"]
            parts += [describe_changes(choice), word.upos.chosen and tr("already reviewed")]
            groups.setdefault("; ".join(filter(None, parts)), []).append(word.id)
        titles = sorted(groups, key=lambda title: not title.startswith("⚠"))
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
            review.choose_for_all(self._checked(), self.target.currentText())
